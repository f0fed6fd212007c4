/** Links that hold a thing, as `#/shared/FORMAT/LENGTH/LETTERS`. docs/records.md describes them. */

import type { Limits, Pack, Selection } from "@generated/shell";
import { ApiError, BAD_REQUEST } from "../../api/client";
import { chunksOf } from "../../kit/chunks";

const FORMAT = 1;
/** In characters, of what follows `#/shared/`. Mail, and most chat apps, carry this much whole. */
export const LONGEST_LINK = 32_000;
const MOST_BYTES_HELD = 2_000_000;

export const NOUNS = {
  scenario: "scenario",
  board: "board",
  list: "army list",
  pack: "data pack",
  position: "position",
};

export interface Shared {
  kind: keyof typeof NOUNS;
  game: string;
  title: string;
  /** The thing's own file. */
  text: string;
  /** With every pack that it needs. A position holds its own rules, and has none here. */
  rules: Selection;
  /** What a list is held to. */
  limits?: Limits;
}

/** Base64 in letters and digits only, since chat apps take other signs for emphasis or for its end. */
const ESCAPED = "Z+/";

function toLetters(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("=", "").replace(/[Z+/]/g, (sign) => `Z${ESCAPED.indexOf(sign)}`);
}

function fromLetters(letters: string) {
  const base64 = letters.replace(/Z(.?)/g, (_, digit) => ESCAPED[digit] ?? "?");
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** What follows `#/shared/` in a link to `shared`, or null if it is too large for one. */
export async function toAddress(shared: Shared): Promise<string | null> {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MOST_BYTES_HELD) return null;
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const letters = toLetters(new Uint8Array(await packed.arrayBuffer()));
  const address = `${FORMAT}/${letters.length}/${letters}`;
  return address.length > LONGEST_LINK ? null : address;
}

const refusal = (why: string) => new ApiError(BAD_REQUEST, why);
const ASK_AGAIN = "Ask for it again, by mail or as a file.";

/** Mail folds and quotes long lines, and wraps a link in one of its own. Other signs are not ours. */
const unwrapped = (text: string) =>
  text
    .replace(/%23/g, "#")
    .replace(/%2F/gi, "/")
    .replace(/%[\dA-F]{2}|[^A-Z\d#/]/gi, "");

/** What follows `#/shared/` in some pasted text, if that is in it. */
export const addressIn = (pasted: string) => unwrapped(pasted).split("#/shared/")[1];

export async function fromAddress(address: string): Promise<Shared> {
  const whole = unwrapped(address);
  const [, format, length, rest = ""] = /^(\d+)\/(\d+)\/(.*)/.exec(whole) ?? [];
  if (!format || !length) throw refusal(`This link has been cut short or changed. ${ASK_AGAIN}`);
  if (Number(format) > FORMAT) {
    throw refusal("This link was made by a newer Sandtable. Open it there, or update this one.");
  }
  const wanted = Number(length);
  if (wanted > LONGEST_LINK) throw refusal("This link is longer than any that Sandtable makes.");
  if (rest.length < wanted) {
    const [got, all] = [rest.length, wanted].map((count) => count.toLocaleString("en"));
    throw refusal(
      `This link has been cut short: ${got} of its ${all} characters are here. ${ASK_AGAIN}`,
    );
  }
  const held = await unpack(rest.slice(0, wanted)).catch((thrown) => {
    throw thrown instanceof ApiError
      ? thrown
      : refusal(`This link has been changed on its way. ${ASK_AGAIN}`);
  });
  if (!isShared(held)) throw refusal("This link holds nothing that Sandtable knows.");
  return held;
}

async function unpack(letters: string): Promise<unknown> {
  const packed = new Blob([fromLetters(letters)]).stream();
  const parts = [];
  let bytes = 0;
  for await (const part of chunksOf(packed.pipeThrough(new DecompressionStream("deflate")))) {
    bytes += part.length;
    if (bytes > MOST_BYTES_HELD) throw refusal("This link unpacks to more than a link may hold.");
    parts.push(part);
  }
  return JSON.parse(await new Blob(parts).text());
}

const isText = (value: unknown) => typeof value === "string";
const isListOf = (value: unknown, isItem: (item: never) => boolean) =>
  Array.isArray(value) && value.every((item) => isItem(item as never));
const isPack = (pack: Partial<Pack> | null) => isText(pack?.name) && isText(pack?.text);

/** Only its shape is checked here. The app judges what it says. */
function isShared(value: unknown): value is Shared {
  const { kind, game, title, text, rules, limits } = (value ?? {}) as Partial<Shared>;
  return (
    [kind, game, title, text, rules?.preset ?? ""].every(isText) &&
    Object.hasOwn(NOUNS, kind ?? "") &&
    [rules?.with, rules?.without].every((ids) => isListOf(ids, isText)) &&
    isListOf(rules?.packs ?? [], isPack) &&
    typeof (limits?.points ?? 0) === "number" &&
    (!limits?.event || isPack(limits.event))
  );
}
