import "./kit.css";
import type { Side } from "@generated/shell";

export const SIDES: readonly Side[] = ["a", "b"];

const colours = (side: Side) => ({
  main: `var(--side-${side})`,
  light: `var(--side-${side}-light)`,
  dark: `var(--side-${side}-dark)`,
});

/**
 * Olive for side A and field grey for side B, as CSS values. Below any element with `data-side`,
 * style sheets have the same as `--side`, `--side-light` and `--side-dark`.
 */
export const SIDE_COLOURS = { a: colours("a"), b: colours("b") };

/** A side's token: round for A and square for B, so that they differ by more than colour. */
export function SideMark({ side }: { side: Side }) {
  return <span class="side-mark" data-side={side} aria-hidden="true" />;
}
