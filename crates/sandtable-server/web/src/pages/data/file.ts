/** The one file: gzip, over a line of JSON for each thing. docs/records.md describes it. */

import type { Entry } from "@generated/archive";
import { ApiError, BAD_REQUEST } from "../../api/client";
import { chunksOf } from "../../kit/chunks";

export const LIMITS = {
  /** Of one line, which is sent in one request. */
  longest: 64_000_000,
  lines: 50_000,
  characters: 4_000_000_000,
};

/** Things are labelled before they are read, so a damaged one can still be named. */
export interface Line extends Pick<Entry, "kind" | "title"> {
  text: string;
}

const refusal = (why: string) => new ApiError(BAD_REQUEST, why);
const DAMAGED = "It is damaged or cut short. Copy it again, or export a new one.";
const FOREIGN =
  "It is not a file that “Export everything” made. Open a game record or a scenario on the start " +
  "page, a list in Armies, and a pack in the Workshop.";

/** Counts what passes, and refuses what is past the limits. */
function meter(limits: typeof LIMITS) {
  const used = { lines: 0, characters: 0 };
  return (line: number, added: Partial<typeof used>) => {
    used.lines += added.lines ?? 0;
    used.characters += added.characters ?? 0;
    if (line > limits.longest || used.lines > limits.lines || used.characters > limits.characters) {
      const things = limits.lines.toLocaleString("en");
      throw refusal(
        `It is too large. Unpacked, the file holds at most ${things} things, ` +
          `${limits.longest / 1e6} MB for each and ${limits.characters / 1e9} GB in all.`,
      );
    }
  };
}

/** Only one thing at a time is in memory unpacked. */
export async function write(format: number, things: AsyncIterable<string>, limits = LIMITS) {
  const gzip = new CompressionStream("gzip");
  const packed = new Response(gzip.readable).blob();
  const writer = gzip.writable.getWriter();
  const count = meter(limits);
  async function add(line: string) {
    count(line.length, { lines: 1, characters: line.length + 1 });
    await writer.write(new TextEncoder().encode(`${line}\n`));
  }
  let written = 0;
  try {
    await add(JSON.stringify({ sandtable: "archive", format }));
    for await (const thing of things) {
      await add(thing);
      written += 1;
    }
    await add(JSON.stringify({ things: written }));
  } finally {
    await writer.close();
  }
  return new Blob([await packed], { type: "application/octet-stream" });
}

/** Its lines that are not blank. A file that something has unpacked on the way is read too. */
async function* linesOf(file: Blob, limits: typeof LIMITS): AsyncGenerator<string> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isPacked = first === 0x1f && second === 0x8b;
  const bytes = isPacked
    ? file.stream().pipeThrough(new DecompressionStream("gzip"))
    : file.stream();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const count = meter(limits);
  let line = "";
  let hasBegun = false;
  try {
    for await (const chunk of chunksOf(bytes)) {
      const [continued = "", ...later] = decoder.decode(chunk, { stream: true }).split("\n");
      line += continued;
      count(line.length, { characters: continued.length });
      for (const next of later) {
        if (line.trim()) yield line;
        hasBegun = true;
        line = next;
        count(line.length, { lines: 1, characters: next.length + 1 });
      }
    }
  } catch (thrown) {
    throw thrown instanceof ApiError ? thrown : refusal(isPacked || hasBegun ? DAMAGED : FOREIGN);
  }
  if (line.trim()) yield line;
}

function fieldsIn(line: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(line));
  } catch {
    return {};
  }
}

/** The things in `file`. That it is whole is known only once the last has been given. */
export async function* read(file: Blob, latest: number, limits = LIMITS): AsyncGenerator<Line> {
  let things = -1;
  let stated: unknown;
  for await (const text of linesOf(file, limits)) {
    const fields = fieldsIn(text);
    if (things < 0) checkHeading(fields, latest);
    else if (stated !== undefined) throw refusal(DAMAGED);
    else if ("things" in fields) stated = fields.things;
    else if (typeof fields.kind !== "string") throw refusal(DAMAGED);
    else yield { kind: fields.kind as Entry["kind"], title: String(fields.title), text };
    if (stated === undefined) things += 1;
  }
  if (things < 0) throw refusal("It is empty.");
  if (stated !== things) throw refusal(DAMAGED);
}

function checkHeading({ sandtable, format }: Record<string, unknown>, latest: number) {
  if (sandtable !== "archive" || typeof format !== "number") throw refusal(FOREIGN);
  if (format > latest) {
    throw refusal(
      `It has format version ${format}, and this release reads up to version ${latest}. ` +
        "Import it into a newer Sandtable.",
    );
  }
}
