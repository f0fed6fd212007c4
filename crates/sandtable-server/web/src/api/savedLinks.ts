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

/** This browser's own seat in a game: the first that it opened, not a link that it tried later. */
export function savedSeat(id: string): SavedLink | undefined {
  return savedLinks().findLast((link) => link.id === id && link.side);
}

/** A link that replaces another to the same seat keeps its place. */
export function saveLink(link: SavedLink): void {
  const saved = savedLinks();
  const at = saved.findIndex(({ id, side }) => id === link.id && side === link.side);
  saveLocal("links", at < 0 ? [link, ...saved] : saved.with(at, link));
}

export function forgetLink({ key }: SavedLink): void {
  const others = savedLinks().filter((link) => link.key !== key);
  saveLocal("links", others);
}

export function isYourMove({ finished, awaits }: SavedGame, side?: Side | null): boolean {
  return !finished && !!side && (awaits ?? side) === side;
}
