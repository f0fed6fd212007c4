/** The rules that the player has chosen for each game. The start and rules pages share them. */

import type { GameInfo, Pack, Selection } from "@generated/shell";
import { useState } from "preact/hooks";
import { recall, remember } from "../storage";
import { type Chosen, fromPreset, selection } from "./switches";

export interface Choice {
  chosen: Chosen;
  packs: Pack[];
  /** Both of those, as the server takes them. */
  rules: Selection;
  change(changes: Partial<Pick<Choice, "chosen" | "packs">>): void;
}

export type Choices = (game: GameInfo) => Choice;

/** The server's packs, then those that were added in this browser. */
function startingPacks(game: GameInfo): Pack[] {
  const added = recall<Pack[]>(`packs.${game.id}`) ?? [];
  return [...game.packs.filter(({ name }) => added.every((pack) => pack.name !== name)), ...added];
}

export function useChoices(games: GameInfo[]): Choices {
  const [made, setMade] = useState<Record<string, Partial<Choice>>>(() =>
    Object.fromEntries(games.map((game) => [game.id, { packs: startingPacks(game) }])),
  );
  return (game) => {
    const { chosen = fromPreset(game), packs = game.packs } = made[game.id] ?? {};
    function change(changes: Partial<Choice>) {
      setMade((old) => ({ ...old, [game.id]: { ...old[game.id], ...changes } }));
      const added = changes.packs?.filter((pack) => !game.packs.includes(pack));
      if (added) remember(`packs.${game.id}`, added);
    }
    return { chosen, packs, rules: { ...selection(game, chosen), packs }, change };
  };
}
