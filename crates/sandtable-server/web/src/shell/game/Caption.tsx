import type { Passage } from "@generated/shell";
import { Dice } from "./Dice";

const MOST_LINES = 4;

/** What has just happened, over the board. The report has it all, and reads it out. */
export function Caption({ passage: { number, lines } }: { passage: Passage }) {
  const dice = lines.find((line) => line.dice)?.dice;
  return (
    <div key={number} class="caption" data-side={lines.find((line) => line.side)?.side}>
      {dice && <Dice thrown={dice} />}
      {lines.slice(0, MOST_LINES).map(({ text, tone }, index) => (
        <p key={index} data-tone={tone}>
          {text}
        </p>
      ))}
    </div>
  );
}
