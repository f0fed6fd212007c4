import type { Side } from "@generated/shell";

export const SIDES: readonly Side[] = ["a", "b"];

/** A side's token: round for A and square for B, so that they differ by more than colour. */
export function SideMark({ side }: { side: Side }) {
  return <span class="side-mark" data-side={side} aria-hidden="true" />;
}

/** A side's force, with its player's name if they have given one. */
export const seatName = (player: string, force: string) =>
  player ? `${player} (${force})` : force;
