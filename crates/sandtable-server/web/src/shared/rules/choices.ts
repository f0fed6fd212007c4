/** The rules that the player has chosen for each game. Every page starts from them. */

import type { GameInfo, Pack, Selection, StoredPack } from "@generated/shell";
import { useMemo, useState } from "preact/hooks";
import { api } from "../../api/client";
import { amended } from "../../kit/amended";
import { loadLocal, saveLocal } from "../../kit/storage";
import {
  namesOf,
  type PackState,
  putInUse,
  type Replaced,
  remember,
  store,
  storeBeside,
} from "./packs";
import { type Chosen, fromSelection, NO_CHANGES, selection } from "./switches";

export interface Choice extends PackState {
  chosen: Chosen;
  /** The chosen switches and the packs in use, as the server takes them. */
  rules: Selection;
  change(changes: { chosen: Chosen }): void;
  /** As `change`, for switches that the packs in use may be about to add. */
  select(switches: Selection): void;
  /** Puts the packs with these names in use, and no others. */
  use(names: string[]): Promise<void>;
  /** Reads the saved packs again, after an import. `names` are those to have in use. */
  reload(names?: string[]): Promise<void>;
  /** Stores `pack` and puts it in use. Unless told what it replaces, that is the one with its name. */
  save(pack: Pack, replaced?: Replaced): Promise<StoredPack>;
  /** Stores `pack` without replacing any, and uses it instead of one with its name. */
  add(pack: Pack): Promise<StoredPack>;
  remove(pack: StoredPack): Promise<void>;
}

export type Choices = (game: GameInfo) => Choice;

type ByGame<T> = Record<string, T | undefined>;

/**
 * The `builtIn` games as the packs in use leave them, and the choices for each.
 * `recalled` has each game's packs as the app began.
 */
export function useChoices(
  builtIn: GameInfo[],
  recalled: ByGame<PackState>,
): [GameInfo[], Choices] {
  const [packStates, setPackStates] = useState(recalled);
  const [selections, setSelections] = useState<ByGame<Selection | null>>(() =>
    Object.fromEntries(builtIn.map(({ id }) => [id, loadLocal<Selection>(`rules.${id}`)])),
  );
  const games = useMemo(
    () => builtIn.map((game) => amended(game, packStates[game.id]?.amendments)),
    [builtIn, packStates],
  );
  const choices: Choices = (game) => {
    const state = packStates[game.id] ?? { saved: [], packs: [] };
    const chosen = fromSelection(game, selections[game.id] ?? NO_CHANGES);
    const inUse = namesOf(state.packs);

    async function use(names: string[], saved = state.saved) {
      const changed = await putInUse(game, saved, names);
      remember(game, changed);
      setPackStates((old) => ({ ...old, [game.id]: changed }));
    }

    const reload = async (names = inUse) => use(names, await api.packs(game.id));

    function select(switches: Selection) {
      setSelections((old) => ({ ...old, [game.id]: switches }));
      saveLocal(`rules.${game.id}`, switches);
    }

    /** Even a refused write is followed by a fresh list, which shows what another tab has done. */
    async function write<T>(work: Promise<T>, namesAfter: (done: T) => string[]) {
      let names = inUse;
      try {
        const done = await work;
        names = namesAfter(done);
        return done;
      } finally {
        await reload(names);
      }
    }

    const insteadOf = (old: string | undefined) => (stored: StoredPack) => [
      ...inUse.map((name) => (name === old ? stored.name : name)),
      stored.name,
    ];
    return {
      ...state,
      chosen,
      rules: { ...selection(game, chosen), packs: state.packs },
      change: (changes) => select(selection(game, changes.chosen)),
      select,
      use: (names) => use(names),
      reload,
      save(pack, replaced = state.saved.find(({ name }) => name === pack.name)) {
        const old = state.saved.find(({ id }) => id === replaced?.id);
        return write(store(game, pack, replaced), insteadOf(old?.name));
      },
      add: (pack) => write(storeBeside(game, pack, state.saved), insteadOf(pack.name)),
      async remove(pack) {
        await write(api.deletePack(game.id, pack), () => inUse.filter((it) => it !== pack.name));
      },
    };
  };
  return [games, choices];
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
    change: (changes) => onChange(selection(game, changes.chosen)),
    select: onChange,
  };
}

/** Such as "Third Edition, 2 changed, club.toml". */
export function describeRules(game: GameInfo, { chosen, rules, packs }: Choice): string {
  const changed = rules.with.length + rules.without.length;
  const preset = game.presets.find(({ name }) => name === chosen.preset)?.title;
  const parts = [preset, changed > 0 && `${changed} changed`, ...packs.map(({ name }) => name)];
  return parts.filter(Boolean).join(", ");
}
