import { randomBytes } from "node:crypto";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { addressIn, fromAddress, type Shared, toAddress } from "./link";

const LIST: Shared = {
  kind: "list",
  game: "bolt-action",
  title: "Fallschirmjäger 🪂",
  text: randomBytes(600).toString("hex"),
  rules: { preset: null, with: ["a"], without: [], packs: [{ name: "club", text: "# ours" }] },
  limits: { points: 750, event: null },
};

function holding(json: string): string {
  const base64 = deflateSync(json).toString("base64").replaceAll("=", "");
  const letters = base64.replaceAll("Z", "Z0").replaceAll("+", "Z1").replaceAll("/", "Z2");
  return `1/${letters.length}/${letters}`;
}

test("a link gives back what it holds, even when folded or followed by punctuation", async () => {
  const address = (await toAddress(LIST)) ?? "";
  expect(address).toMatch(/^1\/\d+\/[A-Za-z0-9]+$/);
  const folded = (by: string) => address.replace(/.{72}/g, `$&${by}`);
  for (const sent of [address, `${address}).`, folded("\r\n "), folded("%0A"), folded("\u200b")]) {
    expect(await fromAddress(sent)).toEqual(LIST);
  }
  expect(await fromAddress(holding(JSON.stringify(LIST)))).toEqual(LIST);
});

test("a link is found in pasted text, even when quoted or wrapped in another", async () => {
  const link = `https://club.example/app/#/shared/${await toAddress(LIST)}`;
  for (const pasted of [
    `Try [this](${link}) at 100%!`,
    link.replace(/.{29}/g, "$&\n> "),
    `https://filter.example/?url=${encodeURIComponent(link)}&data=05`,
  ]) {
    expect(await fromAddress(addressIn(pasted) ?? "")).toEqual(LIST);
  }
  expect(addressIn("https://club.example/#/odds/bolt-action")).toBeUndefined();
});

test("a link that cannot be read says why", async () => {
  const address = (await toAddress(LIST)) ?? "";
  const swapped = address.slice(0, 300) + (address[300] === "a" ? "b" : "a") + address.slice(301);
  const faults: [string, string][] = [
    [address.slice(0, -1), "cut short: "],
    ["1/12", "cut short or changed"],
    [swapped, "changed on its way"],
    [address.toLowerCase(), "changed on its way"],
    [`2${address.slice(1)}`, "newer Sandtable"],
    [`1/40000/${"a".repeat(40_000)}`, "longer than any"],
    [holding(" ".repeat(10_000_000)), "unpacks to more"],
    [holding("null"), "nothing that Sandtable knows"],
    [holding(JSON.stringify({ ...LIST, kind: "toString" })), "nothing that Sandtable knows"],
    [holding(JSON.stringify({ ...LIST, title: { type: "img" } })), "nothing that Sandtable knows"],
  ];
  for (const [sent, why] of faults) await expect(fromAddress(sent)).rejects.toThrow(why);
});

test("no link is made that could not be opened", async () => {
  expect(await toAddress({ ...LIST, text: randomBytes(24_000).toString("hex") })).toBeNull();
  expect(await toAddress({ ...LIST, text: " ".repeat(2_000_000) })).toBeNull();
});
