/** Exporting and importing, a thing at a time. One that fails does not stop the rest. */

import type { Entry, Kind, Outcome } from "@generated/archive";
import { archiveApi } from "../../api/archive";
import { ApiError } from "../../api/client";
import { read, write } from "./file";

export interface Result extends Pick<Entry, "kind" | "title"> {
  outcome: Outcome | "exported" | "failed";
  /** Why it failed, or the name that it was given. */
  note?: string;
}

export type OnProgress = (done: number, all: number) => void;

export async function exportAll(onProgress: OnProgress) {
  const { format, entries } = await archiveApi.contents();
  const results: Result[] = [];
  async function* things() {
    for (const entry of entries) {
      onProgress(results.length, entries.length);
      try {
        yield await archiveApi.export(entry);
        results.push({ ...entry, outcome: "exported" });
      } catch (thrown) {
        // A file that lacked whatever came after an outage could be taken for a whole one.
        const error = ApiError.from(thrown);
        if (error.isOutage) throw error;
        results.push({ ...entry, outcome: "failed", note: error.message });
      }
    }
  }
  return { file: await write(format, things()), results };
}

/** The file is read through once first, so nothing is taken from one that is not whole. */
export async function importAll(file: Blob, onProgress: OnProgress): Promise<Result[]> {
  const { format } = await archiveApi.contents();
  let all = 0;
  for await (const _ of read(file, format)) all += 1;
  const results: Result[] = [];
  for await (const { kind, title, text } of read(file, format)) {
    onProgress(results.length, all);
    try {
      const { outcome, title: here } = await archiveApi.import(text);
      const isRenamed = kind === "pack" && here !== title;
      results.push({ kind, title, outcome, note: isRenamed ? `here it is “${here}”` : undefined });
    } catch (thrown) {
      results.push({ kind, title, outcome: "failed", note: ApiError.from(thrown).message });
    }
  }
  return results;
}

export const NOUNS: Record<Kind, string> = {
  game: "game",
  companion: "companion game",
  list: "army list",
  scenario: "scenario",
  board: "board",
  pack: "data pack",
  run: "lab run",
};

/** Such as "3 games and 1 data pack". */
export function counted(things: { kind: Kind }[]): string {
  const counts = Object.entries(NOUNS).flatMap(([kind, noun]) => {
    const count = things.filter((thing) => thing.kind === kind).length;
    return count > 0 ? `${count} ${noun}${count === 1 ? "" : "s"}` : [];
  });
  return new Intl.ListFormat("en-GB").format(counts);
}
