/** Reading lists through the server, and passing one from page to page. */

import type { Sheet } from "@generated/armies";
import type { Field, Limits, ListFile, ListTerms, OpenedList, Selection } from "@generated/shell";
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

/** A list for the start page to put in a custom battle. */
export const listForBattle = handover<Sheet>();

/** `answers` to the `form`, with `list` on the first side and no ready army of its nation against it. */
export function fielding(list: Sheet, form: Field[], answers: Record<string, string>) {
  const [own, enemy] = form.filter(({ control }) => control === "list");
  if (!own?.shown_for) return answers;
  const [asking, [ownList = ""]] = own.shown_for;
  const fielded = { ...answers, [asking]: ownList, [own.key]: list.toml };
  const armies = form.find(({ key }) => key === enemy?.shown_for?.[0]);
  const isKin = (army = "") => army.startsWith(`${list.draft.nation}-`);
  if (typeof armies?.control === "object" && isKin(answers[armies.key])) {
    fielded[armies.key] = armies.control.choice.find(([army]) => !isKin(army))?.[0] ?? "";
  }
  return fielded;
}
