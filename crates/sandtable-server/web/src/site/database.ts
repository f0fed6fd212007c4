/** The browser's database: rows of text in groups, each with a version that every write replaces. */

import type { Write } from "@generated/site";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

const NAME = "sandtable";
const FORMAT = 1;

interface Schema extends DBSchema {
  rows: { key: [group: string, key: string]; value: string };
  /** By group. One that has no rows has none. */
  versions: { key: string; value: string };
}

const BLOCKED =
  "This browser does not let Sandtable store anything, so no game can be started or saved. " +
  "Allow site data for this address, or leave private browsing, and reload.";
const NEWER =
  "A newer Sandtable has used this browser's storage. Close all its tabs, and open it again.";
const FULL =
  "This browser's storage is full, so that was not stored; all that came before it is safe. " +
  "Free some space on this device, or delete an old game.";

/** Says in plain words why the browser would not store something. */
export function explain(thrown: unknown): string {
  if (thrown instanceof Unavailable) return thrown.message;
  if (thrown instanceof DOMException && thrown.name === "QuotaExceededError") return FULL;
  return `This browser's storage failed, so that was not done. Try again, or reload. (${thrown})`;
}

/** The database cannot be opened at all. */
export class Unavailable extends Error {}

let opening: Promise<IDBPDatabase<Schema>> | null = null;

async function open(): Promise<IDBPDatabase<Schema>> {
  try {
    const database = await openDB<Schema>(NAME, FORMAT, {
      upgrade(created) {
        created.createObjectStore("rows");
        created.createObjectStore("versions");
      },
      blocking() {
        database.close();
        opening = null;
      },
      terminated() {
        opening = null;
      },
    });
    return database;
  } catch (thrown) {
    opening = null;
    const name = thrown instanceof DOMException ? thrown.name : "";
    const known: Record<string, string> = { VersionError: NEWER, QuotaExceededError: FULL };
    throw new Unavailable(known[name] ?? BLOCKED);
  }
}

export function connect(): Promise<IDBPDatabase<Schema>> {
  opening ??= open();
  return opening;
}

/** Those of these groups whose stored version is not the one given. */
export async function changed(versions: Record<string, string>): Promise<string[]> {
  const groups = Object.keys(versions);
  const { store } = (await connect()).transaction("versions");
  const stored = await Promise.all(groups.map((group) => store.get(group)));
  return groups.filter((group, at) => (stored[at] ?? "") !== versions[group]);
}

export interface Group {
  version: string;
  keys: string[];
  values: string[];
}

export async function read(group: string): Promise<Group> {
  const reading = (await connect()).transaction(["rows", "versions"]);
  // An array sorts after every string.
  const whole = IDBKeyRange.bound([group], [group, []]);
  const [version = "", keys, values] = await Promise.all([
    reading.objectStore("versions").get(group),
    reading.objectStore("rows").getAllKeys(whole),
    reading.objectStore("rows").getAll(whole),
  ]);
  return { version, keys: keys.map(([, key]) => key), values };
}

/** Stores all of `writes` on the disk, or none. It is false if another tab has written first. */
export async function commit(writes: Write[]): Promise<boolean> {
  const database = await connect();
  const writing = database.transaction(["rows", "versions"], "readwrite", { durability: "strict" });
  const [rows, versions] = [writing.objectStore("rows"), writing.objectStore("versions")];
  async function change(): Promise<boolean> {
    const stored = await Promise.all(writes.map(({ group }) => versions.get(group)));
    if (writes.some(({ from }, at) => from !== (stored[at] ?? ""))) return false;
    const requests = writes.flatMap(({ group, to, rows: changes }) => [
      to ? versions.put(to, group) : versions.delete(group),
      ...changes.map(([key, row]) =>
        row === null ? rows.delete([group, key]) : rows.put(row, [group, key]),
      ),
    ]);
    await Promise.all(requests);
    return true;
  }
  // A request that fails aborts the rest by itself, but one that throws does not.
  const changing = change().catch((thrown) => {
    if (!writing.error) writing.abort();
    throw thrown;
  });
  const [isStored] = await Promise.all([changing, writing.done]);
  return isStored;
}
