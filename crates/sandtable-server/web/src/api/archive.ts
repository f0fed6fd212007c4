import type { Contents, Entry, Imported } from "@generated/archive";
import { ApiError, post, request, respond, TOO_MANY_REQUESTS } from "./client";

const PAUSE_MS = 1000;
const MOST_PAUSES = 10;

/** Hundreds of small things in a row can pass the rate that a server allows. */
async function paced<T>(ask: () => Promise<T>): Promise<T> {
  for (let pauses = 0; ; pauses++) {
    try {
      return await ask();
    } catch (thrown) {
      if (ApiError.from(thrown).status !== TOO_MANY_REQUESTS || pauses === MOST_PAUSES)
        throw thrown;
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }
}

export const archiveApi = {
  contents: () => request<Contents>("GET", "archive"),
  /** The thing's line of the file. */
  export: (entry: Entry) =>
    paced(async () => (await respond("POST", "archive/export", JSON.stringify(entry))).text()),
  import: (line: string) => paced(() => request<Imported>("POST", "archive/import", line)),
  /** Imports something that the page has put together. */
  keep: (thing: Entry & { content: unknown }) => post<Imported>("archive/import", thing),
};
