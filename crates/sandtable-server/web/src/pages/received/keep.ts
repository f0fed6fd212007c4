/** Keeping what a link holds. It is imported, so it replaces nothing and is never kept twice. */

import type { Kind } from "@generated/archive";
import type { GameInfo } from "@generated/shell";
import { archiveApi } from "../../api/archive";
import { editorApi } from "../../api/editor";
import { newId } from "../../kit/newId";
import { links } from "../../kit/route";
import { offerBattle } from "../../shared/games/battle";
import { openPosition } from "../../shared/games/position";
import { handToEditor } from "../../shared/games/scenarios";
import { listForArmies, NO_LIMITS } from "../../shared/lists/lists";
import type { Choice } from "../../shared/rules/choices";
import { namesOf, packForWorkshop } from "../../shared/rules/packs";
import { AS_RECORDED } from "../../shared/rules/switches";
import type { Shared } from "../../shared/sharing/link";

export interface Received {
  shared: Shared;
  game: GameInfo;
  choice: Choice;
}

const keep = ({ game }: Received, kind: Kind, title: string, content: unknown) =>
  archiveApi.keep({ kind, game: game.id, id: newId(), title, content });

/** Keeps the link's packs, and chooses them and its rules. `last` is one more pack to use. */
async function takeUpRules(received: Received, ...last: string[]) {
  const { packs = [], ...switches } = received.shared.rules;
  const names = [];
  for (const { name, text } of packs)
    names.push((await keep(received, "pack", name, { text })).title);
  await received.choice.reload([...names, ...last]);
  received.choice.select(switches);
}

async function keepScenario(received: Received) {
  const { kind, title, text, rules } = received.shared;
  const { packs = [], ...switches } = rules;
  const content = { text, rules: { ...switches, packs: namesOf(packs) }, packs };
  const { id } = await keep(received, kind === "board" ? kind : "scenario", title, content);
  if (kind !== "board") await takeUpRules(received);
  return id;
}

export async function playScenario(received: Received) {
  await keepScenario(received);
  offerBattle({ game: received.game.id, source: { scenario_file: received.shared.text } });
  location.hash = links.start;
}

export async function editScenario(received: Received) {
  const { game, shared } = received;
  const id = await keepScenario(received);
  const stored = (await editorApi.kept(game.id)).find((each) => each.id === id);
  handToEditor({ source: { scenario_file: shared.text }, stored });
  location.hash = links.editor(game.id, shared.kind === "board" ? "board" : "");
}

export async function openList(received: Received, summary: string) {
  const { title, text, limits = NO_LIMITS } = received.shared;
  const { id } = await keep(received, "list", title, { text, limits, summary });
  await takeUpRules(received);
  listForArmies.give(id);
  location.hash = links.armies;
}

export async function openPack(received: Received) {
  const { title, text } = received.shared;
  const kept = await keep(received, "pack", title, { text });
  await takeUpRules(received, kept.title);
  packForWorkshop.give(kept.id);
  location.hash = links.workshop(received.game.id);
}

export async function arrange({ shared }: Received) {
  openPosition({ source: { record: shared.text }, rules: AS_RECORDED });
}
