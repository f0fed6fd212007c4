/** Reading lists through the server, and passing one from page to page. */

import type { Sheet } from "@generated/armies";
import type { GameInfo, ListFile, ListTerms, OpenedList, Selection } from "@generated/shell";
import { api } from "../shell/api";

type Terms = Partial<Omit<ListTerms, "rules">>;

export function openList(game: string, file: ListFile, rules: Selection, given: Terms = {}) {
  const terms = { rules, nation: null, points: null, event: null, ...given };
  return api.openList(game, { file, terms });
}

export const sheetOf = (list: OpenedList) => list.sheet as unknown as Sheet;

let handed: string | null = null;

/** Leaves a list for the start page to put in a custom battle. */
export function handOver(text: string): void {
  handed = text;
}

/** The answers to `game`'s form that field the list which was handed over, if one was. */
export function takeHanded(game: GameInfo): Record<string, string> | null {
  const field = game.form.find(({ control }) => control === "list");
  if (!field || handed === null) return null;
  const answers = { [field.key]: handed };
  if (field.shown_for) answers[field.shown_for[0]] = field.shown_for[1][0] ?? "";
  handed = null;
  return answers;
}
