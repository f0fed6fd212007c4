/** The one file that holds everything. */

import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { chooseScenario, expectBigTargets, expectNoSidewaysScroll, record } from "./app";
import { expect, type Page, PHONE, test } from "./fixtures";
import { settled, takeSuggestion } from "./game";
import type { Host } from "./server";
import {
  CLUB,
  downloaded,
  importFile,
  MILL,
  openYourData,
  PARAS,
  section,
  startAfresh,
} from "./sharing";

const pack = (text: string) => ({ id: "club", revision: 0, name: "club", text });
const report = (page: Page) => section(page, "Import").getByRole("status");

async function keepPackAndList(server: Host) {
  await server.ask("POST", "packs/bolt-action", pack(CLUB));
  await server.ask("POST", "lists/bolt-action", {
    id: "paras",
    revision: 0,
    text: PARAS,
    rules: {},
  });
}

async function playOn(page: Page, decisions: number) {
  await settled(page);
  for (let made = 0; made < decisions; made++) await takeSuggestion(page);
}

test("everything is exported, and imported on a phone where the game goes on alike", async ({
  page,
  server,
  visit,
}) => {
  await keepPackAndList(server);
  const scenario = { id: "mill", revision: 0, is_board: false, text: MILL };
  await server.ask("POST", "scenarios/bolt-action", { ...scenario, rules: { packs: ["club"] } });
  await chooseScenario(page, "Battle of the Bulge");
  await page.getByRole("button", { name: "Play as United States" }).first().click();
  await playOn(page, 3);
  const game = page.url();

  await openYourData(page);
  const all = "1 game, 1 army list, 1 scenario and 1 data pack";
  const file = await downloaded(page, "Export everything");
  await expect(section(page, "Export").getByRole("status")).toContainText(`Exported: ${all}`);
  await page.goto(game);
  await playOn(page, 8);
  const played = await record(server, page);
  expect(JSON.stringify(played.inputs.slice(-8))).toContain('"roll"');

  await startAfresh(server, page);
  const phone = await visit(PHONE);
  await openYourData(phone);
  await expect(phone.getByText("So far that is nothing")).toBeVisible();
  await expect(phone.getByRole("heading", { name: "Your data" })).toBeInViewport();
  await expect(phone.getByRole("button", { name: "Export everything" })).toBeDisabled();
  await importFile(phone, file);
  await expect(report(phone)).toContainText(`Added: ${all}`);
  await expect(phone.getByText(`So far that is ${all}`)).toBeVisible();
  await expectNoSidewaysScroll(phone);
  await expectBigTargets(phone);
  await importFile(phone, file);
  await expect(report(phone)).toContainText(`Already here: ${all}`);

  await phone.getByRole("link", { name: "Armies", exact: true }).click();
  await expect(phone.getByRole("button", { name: /^<b>Paras<\/b>/ })).toBeVisible();
  await phone.getByRole("link", { name: "Play", exact: true }).click();
  await chooseScenario(phone, "The Mill");
  await expect(phone.getByRole("button", { name: "Stop using club" })).toBeAttached();
  await phone.goto(game);
  await playOn(phone, 8);
  expect(await record(server, phone)).toEqual(played);
});

test("a companion game goes on elsewhere with the same dice, and a later copy is kept too", async ({
  page,
  server,
  visit,
}) => {
  const route = "companions/bolt-action";
  const enter = (revision: number, input: unknown) =>
    server.ask("POST", `${route}/table/enter`, { revision, input });
  await server.ask("POST", route, { id: "table", source: { scenario: "bulge" }, seed: 7 });
  await enter(1, { reply: "proceed" });
  await openYourData(page);
  const early = await downloaded(page, "Export everything");
  const drawn = await enter(2, "roll-for-us");
  const late = await downloaded(page, "Export everything");

  await startAfresh(server, page);
  const other = await visit();
  await openYourData(other);
  await importFile(other, early);
  await expect(report(other)).toContainText("Added: 1 companion game");
  await importFile(other, late);
  await expect(report(other)).toContainText("Added beside a different version: 1 companion game");
  expect((await enter(1, "roll-for-us")).screen).toEqual(drawn.screen);
  expect((await server.ask("GET", `${route}/tablecopy2`)).screen).toEqual(drawn.screen);
  await importFile(other, late);
  await expect(report(other)).toContainText("Already here: 1 companion game");
});

test("an import replaces nothing, and takes nothing from a file that is not whole", async ({
  page,
  server,
  visit,
}) => {
  await keepPackAndList(server);
  await openYourData(page);
  const file = await downloaded(page, "Export everything");

  await startAfresh(server, page);
  const other = await visit();
  const mine = CLUB.replace("-1", "-2");
  await server.ask("POST", "packs/bolt-action", pack(mine));
  await openYourData(other);
  const refusal = section(other, "Import").getByRole("alert");
  await importFile(other, file.subarray(0, -5));
  await expect(refusal).toContainText("damaged or cut short");
  await importFile(other, Buffer.from(MILL));
  await expect(refusal).toContainText("not a file that “Export everything” made");
  expect((await server.ask("GET", "archive")).entries).toHaveLength(1);

  const lines = gunzipSync(file).toString();
  await importFile(other, Buffer.from(lines.replace('"kind":"list"', '"kind":"tank"')));
  await expect(report(other)).toContainText(/Left out: 1.*<b>Paras<\/b> \(tank\): /);
  await expect(report(other)).toContainText("club (data pack): here it is “club (2)”");
  const packs = await server.ask("GET", "packs/bolt-action");
  expect(packs).toMatchObject([{ text: mine }, { name: "club (2)", text: CLUB }]);
});

test("a file in the first format is imported whole", async ({ page }) => {
  await openYourData(page);
  await importFile(page, await readFile(new URL("files/format-1.sandtable", import.meta.url)));
  await expect(report(page)).toHaveText(
    /^Added: 1 game, 1 companion game, 1 army list, 1 scenario, 1 board, 1 data pack and 1 lab run/,
  );
});
