import type { Side } from "@generated/shell";

export const SIDES: readonly Side[] = ["a", "b"];

/** A side's token: round for A and square for B, so that they differ by more than colour. */
export function SideMark({ side }: { side: Side }) {
  return <span class="side-mark" data-side={side} aria-hidden="true" />;
}
