import type { Passage } from "@generated/shell";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dice } from "../../kit/Dice";
import css from "./Caption.module.css";

const MOST_LINES = 4;
/** Where the style sheet can put a caption, the most natural first. */
const SPOTS = ["bottom", "top", "left", "right"];

/** Moves `caption` to the first spot where it hides least of the action, and then of the pieces. */
function keepClear(caption: HTMLElement) {
  const boxes = (selector: string) =>
    [...(caption.parentElement?.querySelectorAll(selector) ?? [])].map((it) =>
      it.getBoundingClientRect(),
    );
  const pieces = boxes("svg [data-unit]");
  const action = boxes("[data-cues] > *");
  const hidden = SPOTS.map((spot) => {
    caption.dataset.spot = spot;
    const { left, right, top, bottom } = caption.getBoundingClientRect();
    const overlaps = (box: DOMRect) =>
      box.left < right && box.right > left && box.top < bottom && box.bottom > top;
    return action.filter(overlaps).length * (pieces.length + 1) + pieces.filter(overlaps).length;
  });
  caption.dataset.spot = SPOTS[hidden.indexOf(Math.min(...hidden))];
}

/** What has just happened, over the board. The report has it all, and reads it out. */
export function Caption({ passage }: { passage: Passage }) {
  const { number, lines } = passage;
  const caption = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // By the next frame the camera has gone to the action.
    const frame = requestAnimationFrame(() => caption.current && keepClear(caption.current));
    return () => cancelAnimationFrame(frame);
  }, [lines]);
  return (
    <div
      key={number}
      ref={caption}
      class={css.caption}
      data-testid="caption"
      data-side={lines.find((line) => line.side)?.side}
    >
      <Lines passage={passage} />
    </div>
  );
}

/** A phone's caption has only the score bar's height, so the panel gives the rest. */
export function FullCaption({ passage }: { passage: Passage }) {
  return (
    <div class={css.full} aria-hidden="true">
      <Lines passage={passage} />
    </div>
  );
}

function Lines({ passage: { lines } }: { passage: Passage }) {
  const dice = lines.find((line) => line.dice)?.dice;
  return (
    <>
      {" "}
      {dice && <Dice thrown={dice} />}
      {lines.slice(0, MOST_LINES).map(({ text, tone }, index) => (
        <p key={index} data-tone={tone}>
          {text}
        </p>
      ))}
    </>
  );
}
