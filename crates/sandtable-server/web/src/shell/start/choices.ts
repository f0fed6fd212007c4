/** The rules that the player has chosen for each game. The start and rules pages share them. */

import type { GameInfo, Pack, Selection } from "@generated/shell";
import { useState } from "preact/hooks";
import { type Chosen, fromPreset, selection } from "./switches";

export interface Choice {
  chosen: Chosen;
  packs: Pack[];
  /** Both of those, as the server takes them. */
  rules: Selection;
  change(changes: Partial<Pick<Choice, "chosen" | "packs">>): void;
}

export type Choices = (game: GameInfo) => Choice;

export function useChoices(): Choices {
  const [made, setMade] = useState<Record<string, Partial<Choice>>>({});
  return (game) => {
    const { chosen = fromPreset(game), packs = game.packs } = made[game.id] ?? {};
    return {
      chosen,
      packs,
      rules: { ...selection(game, chosen), packs },
      change: (changes) =>
        setMade((old) => ({ ...old, [game.id]: { ...old[game.id], ...changes } })),
    };
  };
}
