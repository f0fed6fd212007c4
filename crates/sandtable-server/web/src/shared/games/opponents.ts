import type { Bot, Seating, Side } from "@generated/shell";

export interface Opponent {
  name: string;
  about: string;
  /** Null is a second person. */
  bot: Bot | null;
}

/** The boxes that can be ticked for a new game. */
export interface Terms {
  hand_over: boolean;
  table_dice: boolean;
  no_hints: boolean;
}

export const NO_TERMS: Terms = { hand_over: false, table_dice: false, no_hints: false };

export const USUAL_OPPONENT: Opponent = {
  name: "Computer",
  about: "It plays sensibly by rules of thumb, and moves at once.",
  bot: "quick",
};
export const FRIEND: Opponent = { name: "Two players", about: "Both at this screen.", bot: null };
export const REMOTE: Opponent = {
  name: "A friend, by link",
  about: "Each on their own device, live or over days. You get a link to send them.",
  bot: null,
};
export const OPPONENTS: Opponent[] = [
  {
    name: "Easy computer",
    about: "It plays sensibly, but seldom finds the best move.",
    bot: "easy",
  },
  USUAL_OPPONENT,
  {
    name: "Strong computer",
    about: "It looks ahead, and takes up to about two seconds over a decision.",
    bot: "strong",
  },
  FRIEND,
  REMOTE,
];

export function seating(opponent: Opponent, side: Side, terms: Terms): Seating {
  const { bot } = opponent;
  const seat = (at: Side) => (bot && at !== side ? { computer: bot } : "person");
  return {
    seats: { a: seat("a"), b: seat("b") },
    remote: opponent === REMOTE,
    ...(opponent === REMOTE && { host: side }),
    hand_over: terms.hand_over && opponent === FRIEND,
    table_dice: terms.table_dice,
    no_hints: terms.no_hints && !bot,
  };
}
