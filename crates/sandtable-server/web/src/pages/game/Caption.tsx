import type { Passage } from "@generated/shell";
import { useLayoutEffect, useRef } from "preact/hooks";
import css from "./Caption.module.css";
import { Dice } from "./Dice";

const MOST_LINES = 4;
/** Where the style sheet can put a caption, the most natural first. */
const SPOTS = ["bottom", "top", "left", "right"];

/** Moves `caption` to the first spot where it hides the fewest of the board's pieces. */
function keepClear(caption: HTMLElement) {
  const pieces = caption.parentElement?.querySelectorAll("svg [data-unit]") ?? [];
  const boxes = [...pieces].map((piece) => piece.getBoundingClientRect());
  const hidden = SPOTS.map((spot) => {
    caption.dataset.spot = spot;
    const { left, right, top, bottom } = caption.getBoundingClientRect();
    const overlaps = (box: DOMRect) =>
      box.left < right && box.right > left && box.top < bottom && box.bottom > top;
    return boxes.filter(overlaps).length;
  });
  caption.dataset.spot = SPOTS[hidden.indexOf(Math.min(...hidden))];
}

/** What has just happened, over the board. The report has it all, and reads it out. */
export function Caption({ passage: { number, lines } }: { passage: Passage }) {
  const dice = lines.find((line) => line.dice)?.dice;
  const caption = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (caption.current) keepClear(caption.current);
  }, [lines]);
  return (
    <div
      key={number}
      ref={caption}
      class={css.caption}
      data-testid="caption"
      data-side={lines.find((line) => line.side)?.side}
    >
      {dice && <Dice thrown={dice} />}
      {lines.slice(0, MOST_LINES).map(({ text, tone }, index) => (
        <p key={index} data-tone={tone}>
          {text}
        </p>
      ))}
    </div>
  );
}
