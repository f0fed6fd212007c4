/** The links to remote games that this browser has opened. There are no accounts but this. */

import type { SavedGame, Side } from "@generated/shell";
import { recall, remember } from "../storage";

export interface HeldLink {
  id: string;
  key: string;
  /** Null is a spectator's. */
  side: Side | null;
  /** The server at which it was opened, which alone can say that it is dead. */
  server?: string;
}

/** The newest first. */
export function heldLinks(): HeldLink[] {
  return recall<HeldLink[]>("links") ?? [];
}

/** This browser's seat in a game, if it has one. */
export function heldSeat(id: string): HeldLink | undefined {
  return heldLinks().find((link) => link.id === id && link.side);
}

export function holdLink(link: HeldLink): void {
  const others = heldLinks().filter(({ id, side }) => id !== link.id || side !== link.side);
  remember("links", [link, ...others]);
}

export function dropLink({ key }: HeldLink): void {
  const others = heldLinks().filter((link) => link.key !== key);
  remember("links", others);
}

export function isYourMove({ finished, awaits }: SavedGame, side?: Side | null): boolean {
  return !finished && !!side && (awaits ?? side) === side;
}
