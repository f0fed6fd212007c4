/** The list that is being built, and how it stands to the stored one. */

import type { Draft } from "@generated/armies";
import type { Limits, Selection, StoredList } from "@generated/shell";
import { newId } from "../../kit/newId";
import { NO_LIMITS, openList, sheetOf } from "../../shared/lists/lists";

export interface Open {
  id: string;
  /** The stored revision that saving replaces, which is 0 before the first save. */
  revision: number;
  draft: Draft;
  limits: Limits;
  /** Its `contents` at that revision. */
  saved: string | null;
  /** What reading its file brought up, which the list itself does not hold. */
  notes: string[];
}

/** All that saving stores, in a form that can be compared. */
export function contents({ draft, limits }: Pick<Open, "draft" | "limits">): string {
  return JSON.stringify([draft, limits.points, limits.event?.name, limits.event?.text]);
}

export function unsaved(draft: Draft, notes: string[] = [], limits = NO_LIMITS): Open {
  return { id: newId(), revision: 0, draft, limits, saved: null, notes };
}

export async function openStored(game: string, list: StoredList, rules: Selection): Promise<Open> {
  const { id, revision, text, limits } = list;
  const { draft } = sheetOf(await openList(game, { text }, rules));
  return { id, revision, draft, limits, saved: contents({ draft, limits }), notes: [] };
}
