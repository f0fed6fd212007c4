/** Reading lists through the server, and passing one from page to page. */

import type { Sheet } from "@generated/armies";
import type {
  GameInfo,
  Limits,
  ListFile,
  ListTerms,
  OpenedList,
  Selection,
} from "@generated/shell";
import { api } from "../../api/client";
import { handover } from "../../kit/handover";

export const NO_LIMITS: Limits = { points: null, event: null };

type Terms = Partial<Omit<ListTerms, "rules">>;

export function openList(game: string, file: ListFile, rules: Selection, given: Terms = {}) {
  const terms = { rules, nation: null, points: null, event: null, ...given };
  return api.openList(game, { file, terms });
}

export const sheetOf = (list: OpenedList) => list.sheet as unknown as Sheet;

/** The id of a saved list for Armies to open. */
export const listForArmies = handover<string>();

let pending: string | null = null;

/** Leaves a list for the start page to put in a custom battle. */
export function setPendingList(text: string): void {
  pending = text;
}

/** The answers to `game`'s form that field the list which was handed over, if one was. */
export function takePendingList(game: GameInfo): Record<string, string> | null {
  const field = game.form.find(({ control }) => control === "list");
  if (!field || pending === null) return null;
  const answers = { [field.key]: pending };
  if (field.shown_for) answers[field.shown_for[0]] = field.shown_for[1][0] ?? "";
  pending = null;
  return answers;
}
