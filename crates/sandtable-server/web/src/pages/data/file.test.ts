import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { LIMITS, read, write } from "./file";

const THINGS = ["Jäger", "🪂".repeat(50_000)].map((title) =>
  JSON.stringify({ kind: "list", title }),
);

async function* each(things: string[]) {
  yield* things;
}

async function textsIn(file: string | Buffer, limits = LIMITS) {
  const texts = [];
  const blob = new Blob([new Uint8Array(Buffer.from(file))]);
  for await (const { text } of read(blob, 1, limits)) texts.push(text.trim());
  return texts;
}

const packed = Buffer.from(await (await write(1, each(THINGS))).arrayBuffer());
const plain = gunzipSync(packed).toString();

test("a file is read back, even if it has been unpacked and saved by an editor", async () => {
  expect(plain).toBe(`{"sandtable":"archive","format":1}\n${THINGS.join("\n")}\n{"things":2}\n`);
  const saved = [`\ufeff${plain}`, plain.replaceAll("\n", "\r\n\r\n"), plain.trimEnd()];
  for (const file of [packed, plain, ...saved]) expect(await textsIn(file)).toEqual(THINGS);
});

test("a file that cannot be imported says why", async () => {
  const flipped = Buffer.from(packed.map((byte, at) => (at === packed.length - 6 ? ~byte : byte)));
  const faults: [string | Buffer, string][] = [
    ["", "empty"],
    [packed.subarray(0, -9), "damaged or cut short"],
    [flipped, "damaged or cut short"],
    [plain.replace('{"things":2}', ""), "damaged or cut short"],
    [plain.replace(`${THINGS[0]}\n`, ""), "damaged or cut short"],
    [plain + plain, "damaged or cut short"],
    [plain.replace('"format":1', '"format":2'), "format version 2"],
    ['{"format":2,"game":"bolt-action"}', "not a file that"],
    [Buffer.from([0x50, 0x4b, 3, 4, 0xff]), "not a file that"],
    [gzipSync('game = "bolt-action"\n'), "not a file that"],
    [gzipSync(Buffer.alloc(LIMITS.longest + 1)), "too large"],
    [gzipSync("\n".repeat(LIMITS.lines + 1)), "too large"],
  ];
  for (const [file, why] of faults) await expect(textsIn(file)).rejects.toThrow(why);
});

test("no file is written that could not be read", async () => {
  for (const characters of [plain.length, plain.length - 1]) {
    const limits = { ...LIMITS, characters };
    const both = await Promise.allSettled([
      write(1, each(THINGS), limits),
      textsIn(packed, limits),
    ]);
    const expected = characters === plain.length ? "fulfilled" : "rejected";
    expect(both.map(({ status }) => status)).toEqual([expected, expected]);
  }
});
