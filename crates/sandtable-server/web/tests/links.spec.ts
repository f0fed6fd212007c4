/** Links that hold a thing, each opened by someone who has nothing. */

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { chooseScenario, expectBigTargets, expectNoSidewaysScroll, record, tap } from "./app";
import { fileOf, openEditor, press, type } from "./editor";
import { expect, type Page, PHONE, test } from "./fixtures";
import { settled } from "./game";
import { CLUB, downloaded, MILL, openYourData, PARAS, section, startAfresh } from "./sharing";

const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).click();
const heading = (page: Page) => page.getByRole("heading", { level: 1 });

async function share(page: Page): Promise<string> {
  await press(page, "Share");
  return page.getByLabel("The link").inputValue();
}

async function openInWorkshop(page: Page, text: string) {
  await follow(page, "Workshop");
  const file = { name: "club.toml", mimeType: "text/plain", buffer: Buffer.from(text) };
  await section(page, "The pack").locator("[type=file]").first().setInputFiles(file);
  await expect(page.getByRole("article", { name: "Morning fog" })).toBeVisible();
}

async function openInArmies(page: Page) {
  await follow(page, "Armies");
  await page.getByLabel("Paste a list").fill(PARAS);
  await press(page, "Import the text");
}

test("a scenario's link brings its pack, and is played", async ({ page, server, visit }) => {
  await openInWorkshop(page, CLUB);
  await press(page, "Play with it");
  await expect(button(page, "Stop using club")).toBeVisible();
  await openEditor(page, "Bolt Action");
  await press(page, "Open");
  const file = { name: "mill.toml", mimeType: "text/plain", buffer: Buffer.from(MILL) };
  await page.getByRole("dialog").locator("[type=file]").setInputFiles(file);
  await expect(page.getByLabel("Title")).toHaveValue("The Mill");
  const link = await share(page);

  await startAfresh(server, page);
  const friend = await visit();
  await friend.goto(link);
  await expect(heading(friend)).toHaveText("The Mill");
  await expect(section(friend, "Its rules")).toContainText("The pack club");
  expect((await server.ask("GET", "archive")).entries).toEqual([]);
  await press(friend, "Keep it, and play");
  await press(friend, /Play as United States/);
  await settled(friend);
  const { setup } = await record(server, friend);
  expect(setup).toMatchObject({ title: "The Mill", own_rules: [{ id: "fog" }] });

  await friend.goto(link);
  await press(friend, "Keep it, and open it in the Editor");
  await expect(friend.getByLabel("Title")).toHaveValue("The Mill");
  expect(await fileOf(friend)).toBe(MILL);
  await expect(button(friend, "Saved ✓")).toBeVisible();
  expect((await server.ask("GET", "archive")).entries).toMatchObject([
    { kind: "pack" },
    { kind: "scenario" },
    { kind: "game" },
  ]);
});

test("a board's link opens in the Editor", async ({ page, server, visit }) => {
  await openEditor(page, "Tide of Iron");
  await press(page, "Draw a board");
  await expect(page.getByLabel("Title")).toHaveValue("New board");
  await type(page, "Title", "Farm");
  const link = await share(page);

  await startAfresh(server, page);
  const friend = await visit();
  await friend.goto(link);
  await press(friend, "Keep it, and open it in the Editor");
  await expect(friend.getByLabel("Title")).toHaveValue("Farm");
  expect(await server.ask("GET", "scenarios/tide-of-iron")).toMatchObject([{ is_board: true }]);
});

test("an army's link opens on a phone, with its limits", async ({ page, server, visit }) => {
  await openInArmies(page);
  await page.getByText("Rules and limits").click();
  await page.getByLabel("Points limit").fill("200");
  const totals = "Germany · 235 points · 3 order dice · 1 problem";
  await expect(page.getByRole("status", { name: "Totals" })).toHaveText(totals);
  const link = await share(page);

  await startAfresh(server, page);
  const phone = await visit(PHONE);
  await phone.goto(link);
  await expect(heading(phone)).toHaveText("<b>Paras</b>");
  await expect(phone.getByText("Total: 235 pts")).toBeVisible();
  await expectNoSidewaysScroll(phone);
  await expectBigTargets(phone);
  await tap(button(phone, "Keep it, and open it in Armies"));
  await expect(phone.getByRole("status", { name: "Totals" })).toHaveText(totals);
  await expect(button(phone, "Saved")).toBeVisible();
});

test("a pack's link is pasted from a quoted mail", async ({ page, server, visit }) => {
  await openInWorkshop(page, CLUB);
  const link = (await share(page)).replace(/^.*#/, "https://club.example/#");

  await startAfresh(server, page);
  const friend = await visit();
  await openYourData(friend);
  await friend.getByLabel("Paste a link").fill(`<${link.replace(/.{60}/g, "$& > ")}>.`);
  await press(friend, "Open it");
  await expect(friend.getByText("Morning fog.")).toBeVisible();
  await press(friend, "Keep it, and open it in the Workshop");
  await expect(friend.getByRole("article", { name: "Morning fog" })).toBeVisible();
  const packs = await server.ask("GET", "packs/bolt-action");
  expect(packs).toMatchObject([{ name: "club", text: CLUB }]);
});

test("a position's link gives the same position", async ({ page, server, visit }) => {
  await chooseScenario(page, "Battle of the Bulge");
  await press(page, /^Set up a position/);
  await press(page, /^The battle/);
  await page.getByLabel("Turn", { exact: true }).selectOption("5");
  await press(page, "Done");
  await expect(button(page, /^The battle/)).toContainText("Turn 5");
  const link = await share(page);
  const sent = await downloaded(page, "Download the file");

  await startAfresh(server, page);
  const friend = await visit();
  await friend.goto(link);
  await press(friend, "Open the position");
  await expect(button(friend, /^The battle/)).toContainText("Turn 5");
  await press(friend, "Share");
  expect(String(await downloaded(friend, "Download the file"))).toBe(String(sent));
});

test("a thing that is too large for a link is given as a file", async ({ page }) => {
  const noise = (line: number) => `# ${createHash("sha512").update(`${line}`).digest("base64")}\n`;
  const text = Array.from({ length: 400 }, (_, line) => noise(line)).join("") + CLUB;
  await openInWorkshop(page, text);
  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("holds at most 32,000 characters");
  await expect(page.getByLabel("The link")).toHaveCount(0);
  expect(String(await downloaded(page, "Download the file"))).toBe(text);
});

test("a damaged link says what happened to it, and can be pasted whole", async ({ page }) => {
  await openInArmies(page);
  const link = await share(page);
  for (const [damaged, why] of [
    [link.slice(0, -40), "has been cut short: "],
    [link.toLowerCase(), "changed on its way"],
    [link.replace("/shared/1/", "/shared/2/"), "newer Sandtable"],
  ] as const) {
    await page.goto(damaged);
    await expect(page.getByRole("alert")).toContainText(why);
  }
  await page.getByLabel("Paste a link").fill(link);
  await press(page, "Open it");
  await expect(heading(page)).toHaveText("<b>Paras</b>");
});

test("links in the first format still open", async ({ page, server }) => {
  const links = await readFile(new URL("files/format-1-links.txt", import.meta.url), "utf8");
  const titles = [
    "Battle of the Bulge",
    "A position in Crossroads",
    "A position in Battle of the Bulge",
    "Germany, 1,000 pts",
    "club",
  ];
  for (const [index, title] of titles.entries()) {
    await page.goto(`${server.url}${links.split("\n")[index]}`);
    await expect(heading(page)).toHaveText(title);
    await expect(page.getByText("cannot be played")).toHaveCount(0);
  }
});
