/** The data packs that the server keeps for a game, and those of them that this browser has in use. */

import type { Amendments, GameInfo, Pack, StoredPack } from "@generated/shell";
import { ApiError, api } from "../../api/client";
import { handover } from "../../kit/handover";
import { newId } from "../../kit/newId";
import { forgetLocal, loadLocal, saveLocal } from "../../kit/storage";
import { NO_CHANGES } from "./switches";

export interface PackState {
  /** Every pack that is kept for the game. */
  saved: StoredPack[];
  /** Those in use, in order. Some may be the server's own, which it was started with. */
  packs: Pack[];
  /** What they do to the rules. */
  amendments?: Amendments;
  /** What is wrong with them, if anything is. */
  problem?: string;
}

/** The revision of a saved pack that a save replaces. */
export type Replaced = Pick<StoredPack, "id" | "revision">;

/** The id of a saved pack for the Workshop to open. */
export const packForWorkshop = handover<string>();

export const namesOf = (packs: Pack[]) => packs.map(({ name }) => name);

export function store(game: GameInfo, { name, text }: Pack, replaced?: Replaced) {
  const { id = newId(), revision = 0 } = replaced ?? {};
  return api.savePack(game.id, { id, revision, name, text });
}

/** `name`, or else "name (2)" and so on: the first that none of `packs` has. */
export function freeName(name: string, packs: Pack[]): string {
  const taken = namesOf(packs);
  let free = name;
  for (let count = 2; taken.includes(free); count++) {
    free = name.replace(/(\.toml)?$/i, ` (${count})$1`);
  }
  return free;
}

/** Keeps `pack` beside the `saved` ones, unless one of them says the same. It replaces none. */
export async function storeBeside(game: GameInfo, pack: Pack, saved: StoredPack[]) {
  const same = saved.find(({ text }) => text === pack.text);
  return same ?? store(game, { ...pack, name: freeName(pack.name, saved) });
}

/** Puts the packs called `names` in use. A saved pack hides one of the server's with its name. */
export async function putInUse(
  game: GameInfo,
  saved: StoredPack[],
  names: string[],
): Promise<PackState> {
  const known = [...saved, ...game.packs];
  const packs = [...new Set(names)]
    .flatMap((name) => known.find((pack) => pack.name === name) ?? [])
    .map(({ name, text }) => ({ name, text }));
  if (packs.length === 0) return { saved, packs };
  try {
    const { amendments } = await api.reference(game.id, { ...NO_CHANGES, packs });
    return { saved, packs, amendments };
  } catch (thrown) {
    return { saved, packs, problem: ApiError.from(thrown).message };
  }
}

export function remember(game: GameInfo, { packs }: PackState) {
  saveLocal(`packs-in-use.${game.id}`, namesOf(packs));
}

const remembered = (game: GameInfo) => loadLocal<string[]>(`packs-in-use.${game.id}`) ?? [];

/** Release 0.1 kept packs in the browser. Each leaves it only once the server has it. */
async function moveFromBrowser(game: GameInfo) {
  const held = loadLocal<Pack[]>(`packs.${game.id}`) ?? [];
  for (const pack of held) {
    const { name } = await storeBeside(game, pack, await api.packs(game.id));
    saveLocal(`packs-in-use.${game.id}`, [...remembered(game), name]);
  }
  forgetLocal(`packs.${game.id}`);
}

/** As this browser last had it, after the server's own packs. A guest has no saved ones. */
export async function recall(game: GameInfo, hasOwn: boolean): Promise<PackState> {
  let problem: string | undefined;
  function note(thrown: unknown) {
    problem = `Some of your packs are missing here: ${ApiError.from(thrown).message}`;
    return [];
  }
  if (hasOwn) await moveFromBrowser(game).catch(note);
  const saved = hasOwn ? await api.packs(game.id).catch(note) : [];
  return {
    problem,
    ...(await putInUse(game, saved, [...namesOf(game.packs), ...remembered(game)])),
  };
}
