import type { Side } from "@generated/shell";
import type { ComponentChildren } from "preact";
import { SIDES, SideMark } from "../../kit/sides";
import { useBoardProps } from "./BoardFrame";
import css from "./ScoreBar.module.css";

interface Props {
  summary(side: Side): ComponentChildren;
  /** List items, shown when that side's summary is opened. */
  details(side: Side): ComponentChildren;
}

/** How each side stands, above the board. */
export function ScoreBar({ summary, details }: Props) {
  const { brief } = useBoardProps();
  return (
    <div class={css.scores}>
      {SIDES.map((side) => (
        <details key={side} name="scores" data-side={side}>
          <summary>
            <SideMark side={side} /> <span class={css.name}>{brief.sides[side]}</span>{" "}
            {summary(side)}
          </summary>
          <ul>{details(side)}</ul>
        </details>
      ))}
    </div>
  );
}
