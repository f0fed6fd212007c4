/** The links to remote games that this browser has opened. There are no accounts but this. */

import type { SavedGame, Side } from "@generated/shell";
import { loadLocal, saveLocal } from "../kit/storage";

export interface SavedLink {
  id: string;
  key: string;
  /** Null is a spectator's. */
  side: Side | null;
  /** The server at which it was opened, which alone can say that it is dead. */
  server?: string;
}

/** The newest first. */
export function savedLinks(): SavedLink[] {
  return loadLocal<SavedLink[]>("links") ?? [];
}

/** This browser's seat in a game, if it has one. */
export function savedSeat(id: string): SavedLink | undefined {
  return savedLinks().find((link) => link.id === id && link.side);
}

export function saveLink(link: SavedLink): void {
  const others = savedLinks().filter(({ id, side }) => id !== link.id || side !== link.side);
  saveLocal("links", [link, ...others]);
}

export function forgetLink({ key }: SavedLink): void {
  const others = savedLinks().filter((link) => link.key !== key);
  saveLocal("links", others);
}

export function isYourMove({ finished, awaits }: SavedGame, side?: Side | null): boolean {
  return !finished && !!side && (awaits ?? side) === side;
}
