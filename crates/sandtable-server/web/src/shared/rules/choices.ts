/** The rules that the player has chosen for each game. Every page starts from them. */

import type { GameInfo, Pack, Selection } from "@generated/shell";
import { useState } from "preact/hooks";
import { loadLocal, saveLocal } from "../../kit/storage";
import { type Chosen, fromPreset, fromSelection, selection } from "./switches";

export interface Choice {
  chosen: Chosen;
  packs: Pack[];
  /** Both of those, as the server takes them. */
  rules: Selection;
  change(changes: Partial<Made>): void;
}

export type Choices = (game: GameInfo) => Choice;

type Made = Pick<Choice, "chosen" | "packs">;

/** As this browser last had it. The server's packs come before those that were added here. */
function recalled(game: GameInfo): Made {
  const rules = loadLocal<Selection>(`rules.${game.id}`);
  const added = loadLocal<Pack[]>(`packs.${game.id}`) ?? [];
  const served = game.packs.filter(({ name }) => added.every((pack) => pack.name !== name));
  const chosen = rules ? fromSelection(game, rules) : fromPreset(game);
  return { chosen, packs: [...served, ...added] };
}

function keep(game: GameInfo, { chosen, packs }: Partial<Made>) {
  const added = packs?.filter((pack) => !game.packs.includes(pack));
  if (added) saveLocal(`packs.${game.id}`, added);
  if (chosen) saveLocal(`rules.${game.id}`, selection(game, chosen));
}

export function useChoices(games: GameInfo[]): Choices {
  const [made, setMade] = useState<Record<string, Partial<Made>>>(() =>
    Object.fromEntries(games.map((game) => [game.id, recalled(game)])),
  );
  return (game) => {
    const { chosen = fromPreset(game), packs = game.packs } = made[game.id] ?? {};
    function change(changes: Partial<Made>) {
      setMade((old) => ({ ...old, [game.id]: { ...old[game.id], ...changes } }));
      keep(game, changes);
    }
    return { chosen, packs, rules: { ...selection(game, chosen), packs }, change };
  };
}

/** `choice` with its data packs, but with a preset and switches that one page holds for itself. */
export function withOwnSwitches(
  game: GameInfo,
  choice: Choice,
  own: Selection,
  onChange: (own: Selection) => void,
): Choice {
  const chosen = fromSelection(game, own);
  return {
    ...choice,
    chosen,
    rules: { ...choice.rules, ...selection(game, chosen) },
    change({ chosen: changed, ...others }) {
      if (changed) onChange(selection(game, changed));
      else choice.change(others);
    },
  };
}

/** Such as "Third Edition, 2 changed, club.toml". */
export function describeRules(game: GameInfo, { chosen, rules, packs }: Choice): string {
  const changed = rules.with.length + rules.without.length;
  const preset = game.presets.find(({ name }) => name === chosen.preset)?.title;
  const parts = [preset, changed > 0 && `${changed} changed`, ...packs.map(({ name }) => name)];
  return parts.filter(Boolean).join(", ");
}
