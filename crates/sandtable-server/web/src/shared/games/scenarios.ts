/** The player's own scenarios: the rules that they are kept with, and handing one to the Editor. */

import type { ScenarioRules, StoredScenario } from "@generated/editor";
import type { GameInfo, Source } from "@generated/shell";
import { handover } from "../../kit/handover";
import type { Choice } from "../rules/choices";
import { namesOf } from "../rules/packs";

export function rulesToKeep({ rules, packs }: Choice): ScenarioRules {
  return { preset: rules.preset, with: rules.with, without: rules.without, packs: namesOf(packs) };
}

/** Chooses the rules and packs that a scenario was saved with. Says so if any pack has gone. */
export async function takeUpRules(
  game: GameInfo,
  choice: Choice,
  rules: ScenarioRules,
): Promise<string | null> {
  const { packs, ...switches } = rules;
  const known = namesOf([...choice.saved, ...game.packs]);
  const gone = packs.filter((name) => !known.includes(name));
  await choice.use(packs);
  choice.select(switches);
  return gone[0]
    ? `It was saved with packs that are no longer kept here: ${gone.join(", ")}.`
    : null;
}

export interface Handed {
  source: Source;
  stored?: StoredScenario | undefined;
}

export const { give: handToEditor, take: takeHanded } = handover<Handed>();
