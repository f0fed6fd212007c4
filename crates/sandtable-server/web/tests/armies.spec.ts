/** The Armies page, and lists on the pages that use them. */

import { join } from "node:path";
import { expectNoSidewaysScroll, record } from "./app";
import { addUnit, pickFrom } from "./armies";
import { expect, type Page, test } from "./fixtures";
import { settled } from "./game";
import type { Host } from "./server";

const FILES = join(import.meta.dirname, "../../../sandtable-army-lists/tests/army_lists/files");
const PARAS = `Title: Paras
Germany
Platoon Commander, Veteran, 3, x3 SMGs
2x Fallschirmjäger Squad, Veteran, 5, x1 LMG`;

const press = (page: Page, name: string) => page.getByRole("button", { name }).click();
const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).click();
const totals = (page: Page, text: string) =>
  expect(page.getByRole("status", { name: "Totals" })).toHaveText(text);

async function armies(page: Page) {
  page.on("dialog", (dialog) => dialog.accept());
  await follow(page, "Armies");
}

async function paste(page: Page, list: string): Promise<void> {
  await page.getByLabel("Paste a list").fill(list);
  await press(page, "Import the text");
}

async function save(page: Page): Promise<void> {
  await press(page, "Save");
  await expect(page.getByRole("button", { name: "Saved" })).toBeVisible();
}

/** Starts the custom battle that is being set up, and gives the prices of its first units. */
async function play(server: Host, page: Page, count: number): Promise<number[]> {
  await press(page, "Use this battle");
  await page.getByRole("button", { name: "Play as Germany" }).first().click();
  await settled(page);
  const { units } = (await record(server, page)).setup;
  return units.slice(0, count).map(({ points }: { points: number }) => points);
}

test("a list is built, saved, exported, imported again and played", async ({ page, server }) => {
  await armies(page);
  await press(page, "Germany");
  const platoon = page.getByRole("region", { name: "Rifle Platoon" });
  await expect(platoon.getByText("It needs at least 2 squads")).toBeVisible();
  await addUnit(platoon, "Heer Infantry Squad");
  await addUnit(platoon, "Heer Grenadier Squad");
  const squad = page.getByRole("group", { name: "Heer Infantry Squad" });
  await squad.getByLabel("Men", { exact: true }).selectOption("7");
  await squad.getByLabel("LMG").check();
  await squad.getByLabel("SMG").check();
  await page.getByLabel("Name").fill("<b>Club</b>");
  const built = "Germany · 169 points · 3 order dice · legal";
  await totals(page, built);
  await expect(platoon.getByText("Squads 2 of 2–4")).toBeVisible();
  await page.reload();
  await save(page);

  for (const format of ["text", "CSV", "TOML"]) {
    const download = page.waitForEvent("download");
    await follow(page, `Export ${format}`);
    await press(page, "All lists");
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles(await (await download).path());
    await totals(page, built);
    await expect(page.getByLabel("Name")).toHaveValue("<b>Club</b>");
  }
  await follow(page, "Play this list");
  expect(await play(server, page, 3)).toEqual([30, 89, 50]);
});

test("a new platoon comes with its commander, and a unit shows its weapons", async ({ page }) => {
  await armies(page);
  await press(page, "United States");
  await page.getByLabel("Add a platoon").selectOption("artillery");
  await page.getByLabel("Add a platoon").selectOption("armoured");
  const platoon = (name: string) => page.getByRole("region", { name });
  await expect(platoon("Artillery Platoon").getByText("Platoon commander 1 of 1")).toBeVisible();
  await addUnit(platoon("Armoured Platoon"), "Sherman");
  await expect(platoon("Armoured Platoon").getByRole("group")).toHaveCount(1);
  await expect(
    platoon("Armoured Platoon").getByText(/75mm gun \(turret\).*damage value 9\+/),
  ).toBeVisible();
});

test("a stored list is picked for a battle and for odds, and then deleted", async ({
  page,
  server,
}) => {
  await armies(page);
  await paste(page, PARAS);
  await save(page);
  await press(page, "All lists");
  const stored = { label: "Paras (Germany, 235 points, 3 order dice)" };

  await follow(page, "Play");
  await follow(page, "Odds");
  const firer = page.getByRole("region", { name: "Firer" });
  const target = page.getByRole("region", { name: "Target" });
  await firer.getByText("From one of my lists").click();
  await firer.getByLabel("Saved list").selectOption(stored);
  await firer.getByLabel("From the list").selectOption("1");
  // Five dice from the LMG and three from the rifles, hitting on 4+ and killing Regulars on 4+.
  const mean = page.locator("figcaption b").first();
  await expect(mean).toHaveText("2.00");
  await target.getByText("From one of my lists").click();
  await target.locator("input[type=file]").setInputFiles(join(FILES, "easy-army.json"));
  await target.getByLabel("From the list").selectOption("1");
  await expect(target.getByLabel("Men", { exact: true })).toHaveText("4");
  await expect(mean).toHaveText("1.33");

  await follow(page, "Play");
  await press(page, "Custom battle");
  const side = page.getByRole("group", { name: "First side" });
  await side.getByLabel("Army").selectOption("file");
  await side.getByLabel("Saved list").selectOption(stored);
  expect(await play(server, page, 3)).toEqual([65, 85, 85]);

  await page.goto(`${server.url}#/armies`);
  await press(page, "Delete Paras");
  await expect(page.getByText("Your lists")).toHaveCount(0);
  expect(await server.ask("GET", "lists/bolt-action")).toEqual([]);
});

test("a list that names no nation is imported once one is chosen", async ({ page }) => {
  await armies(page);
  await page.getByLabel("Paste a list").fill("Infantry Squad, Regular, 9");
  await press(page, "Import the text");
  await expect(page.getByRole("alert")).toContainText(/no nation.*choose its nation above$/);
  await page.getByLabel("Nation").selectOption("us");
  await press(page, "Import the text");
  await expect(page.getByRole("group", { name: "Infantry Squad" })).toBeVisible();
});

test("a stand-in is changed and confirmed on a phone", async ({ phone: page }) => {
  await armies(page);
  await page.locator("input[type=file]").first().setInputFiles(join(FILES, "roster.ros"));
  const tank = page.getByRole("group", { name: "Leopard" });
  await pickFrom(tank, "Pick another", "StuG III and IV");
  await expect(tank.getByText("StuG III and IV stands in; confirm that")).toBeVisible();
  await expectNoSidewaysScroll(page);
  await press(page, "Confirm the stand-in");
  await save(page);
  await press(page, "All lists");
  await press(page, "Tunisia Germany");
  await expect(tank.getByText(/StuG III and IV stands in$/)).toBeVisible();
  await totals(page, "Germany · 551 points · 7 order dice · unverified");
});

test("a pasted list's unknown units are described or picked, and the list is played", async ({
  page,
  server,
}) => {
  await armies(page);
  await paste(page, `${PARAS}\nIgel Truck, Regular, 44 pts\nPflasterkasten, Veteran, 1`);
  const medic = page.getByRole("group", { name: "Pflasterkasten" });
  await expect(medic.getByText("Unknown unit `Pflasterkasten`")).toBeVisible();
  await pickFrom(medic, "Pick an entry", "Medic");
  await totals(page, "Germany · 309 points · 5 order dice · unverified");

  const truck = page.getByRole("group", { name: "Igel Truck" });
  await truck.getByRole("button", { name: "Describe it" }).click();
  await expect(truck.getByLabel("regular")).toHaveValue("44");
  await truck.getByLabel("Damage value").selectOption("7");
  await truck.getByLabel("Seats").fill("9");
  await truck.getByLabel("Add a weapon").selectOption("hmg");
  await truck.getByText("Special rules").click();
  await truck.getByLabel("Open-topped").check();
  await press(page, "Keep this unit");
  await totals(page, "Germany · 309 points · 5 order dice · legal");
  await expect(page.getByText(/This list is legal under Third Edition.*my-units/)).toBeVisible();

  await page.reload();
  await follow(page, "Play this list");
  await play(server, page, 0);
  const { units, weapons } = (await record(server, page)).setup;
  expect(units[3]).toMatchObject({
    name: "German Igel Truck",
    points: 44,
    traits: ["open-topped"],
    vehicle: { damage_value: 7, seats: 9 },
  });
  expect(weapons[units[3].vehicle.mounts[0].weapon].name).toBe("HMG");
});

test("a squad and a gun are made on a phone, changed, shared and deleted", async ({
  phone: page,
  server,
}) => {
  await armies(page);
  const make = async (name: string, kind: string) => {
    await press(page, "Make a unit");
    await page.getByLabel("Unit’s name").fill(name);
    await page.getByRole("button", { name: kind, exact: true }).click();
    await page.getByLabel("regular").fill("60");
  };
  await make("Truck", "Infantry");
  await press(page, "Keep this unit");
  await expect(page.getByRole("alert")).toHaveText(/That name already means the Truck/);
  await page.getByLabel("Unit’s name").fill("Cooks");
  await page.getByLabel("At most").fill("8");
  await page.getByRole("group", { name: "each extra man" }).getByLabel("regular").fill("12");
  await page.getByLabel("Add a weapon").selectOption("lmg");
  await page.getByLabel("Points each").fill("15");
  await expectNoSidewaysScroll(page);
  await press(page, "Keep this unit");
  await make("Old Betsy", "Gun");
  await press(page, "Keep this unit");
  await press(page, "Old Betsy United States");
  await page.getByLabel("regular").fill("65");
  await press(page, "Keep this unit");
  await expect(page.getByText("United States, gun, 65 points")).toBeVisible();

  const download = page.waitForEvent("download");
  await press(page, "Share them as a pack");
  const pack = await (await download).path();
  await press(page, "Delete Cooks");
  await expect(page.getByText("Cooks")).toHaveCount(0);
  expect(await server.ask("GET", "packs/bolt-action")).toHaveLength(1);
  await page.locator("input[type=file]").last().setInputFiles(pack);
  await expect(page.getByText("Cooks")).toBeVisible();
  await paste(page, "US\nCooks, Regular, 7, LMG\nOld Betsy, Regular");
  await expect(page.getByRole("status", { name: "Totals" })).toContainText("164 points");
});

test("a stored list shows new prices until it is saved, and is held to limits", async ({
  page,
}) => {
  await armies(page);
  await paste(page, PARAS);
  await press(page, "Sort them into platoons");
  await expect(
    page.getByRole("region", { name: "Rifle Platoon" }).getByText("235 pts"),
  ).toBeVisible();
  await save(page);
  await page.getByText("Rules and limits").click();
  await press(page, "corrected from the released books");
  const officer = page.getByRole("group", { name: "Platoon Commander" });
  await expect(officer.getByText("The list says 65 points, and it costs 77")).toBeVisible();
  await expect(page.getByText("Prices have changed since")).toBeVisible();
  await save(page);
  await expect(page.getByText(/Prices have changed|The list says/)).toHaveCount(0);

  await page.getByLabel("Points limit").fill("200");
  await expect(page.getByText("allows 200, and the list has 247")).toBeVisible();
  const pack = { name: "cup.toml", mimeType: "text/plain", buffer: Buffer.from("order_dice = 2") };
  await page.locator("input[type=file]").first().setInputFiles(pack);
  await totals(page, "Germany · 247 points · 3 order dice · 2 problems");
});

test("only the cards are printed, and none across a break", async ({ page }) => {
  await armies(page);
  await paste(page, `${PARAS}\n12x Heer Grenadier Squad, Veteran, 9, 2 AR, LMG, Panzerfaust`);
  await expect(page.getByText("Print cards")).toBeVisible();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("region").or(page.getByRole("status"))).toHaveCount(0);
  // Columns break as pages do, and a card that is split has a box in each.
  const boxes = await page.getByTestId("cards").evaluate((cards: HTMLElement) => {
    cards.style.cssText = "columns: 180mm; column-fill: auto; height: 130mm";
    const all = [...cards.querySelectorAll("article")].map((card) => [...card.getClientRects()]);
    return all.map((rects) => rects.map(({ left }) => left));
  });
  expect(boxes.map(({ length }) => length)).toEqual(Array(15).fill(1));
  expect(new Set(boxes.flat()).size).toBeGreaterThan(2);
});
