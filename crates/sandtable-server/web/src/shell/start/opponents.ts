import type { Bot, Seating, Side } from "@generated/shell";

export interface Opponent {
  name: string;
  /** Null is a second person at the same screen. */
  bot: Bot | null;
}

export const USUAL_OPPONENT: Opponent = { name: "Computer", bot: "quick" };
export const FRIEND: Opponent = { name: "Two players", bot: null };
export const OPPONENTS = [
  { name: "Easy computer", bot: "random" } as const,
  USUAL_OPPONENT,
  FRIEND,
];

export function seating({ bot }: Opponent, side: Side, handOver: boolean): Seating {
  const seat = (at: Side) => (bot && at !== side ? { computer: bot } : "person");
  return { seats: { a: seat("a"), b: seat("b") }, hand_over: handOver && !bot };
}
