import type { Thrown } from "@generated/shell";
import css from "./Dice.module.css";

/** The cells of a three-by-three grid that hold a pip, for each face from 1. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** The faces that came up, best first if they are counted as successes, then any re-rolled. */
export function Dice({ thrown: { faces, need, rerolled = [] } }: { thrown: Thrown }) {
  const shown = need === null ? faces : faces.toSorted((a, b) => b - a);
  const needing = need === null ? "" : `, needing ${need} or more`;
  const after = rerolled.length > 0 ? `, after re-rolling ${rerolled.join(", ")}` : "";
  const label = `Rolled ${shown.join(", ")}${needing}${after}`;
  return (
    <span class={css.dice} role="img" aria-label={label} title={label}>
      {[...shown, ...rerolled].map((face, index) => (
        <svg
          key={index}
          viewBox="-2 -2 4 4"
          aria-hidden="true"
          class={css.die}
          data-hit={index >= shown.length ? "rerolled" : need === null ? undefined : face >= need}
        >
          {[...(PIPS[face - 1] ?? "")].map(Number).map((cell) => (
            <circle key={cell} cx={(cell % 3) - 1} cy={Math.floor(cell / 3) - 1} r="0.42" />
          ))}
        </svg>
      ))}
    </span>
  );
}
