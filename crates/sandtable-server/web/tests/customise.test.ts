/** Custom battles, data packs, and the reference that follows the chosen rules. */

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { settled, test } from "./harness";

const PACK = `game = "bolt-action"
weapons.mmg.shots = 9
[units.us.war-elephant]
name = "War Elephant"
role = "tank"
points = 99
vehicle = { damage_value = 7, mobility = "tracked", mounts = { turret = ["mmg"] } }`;

const button = (page: Page, name: string) => page.getByRole("button", { name });

async function upload(page: Page, label: string, name: string, text: string) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, label).click(),
  ]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Begins the battle that the start page shows, and returns its stored set-up. */
async function begin(page: Page, side: string) {
  await button(page, `Play as ${side}`).click();
  await settled(page);
  const record = await page.request.get(
    page.url().replace("#/game", "api/games").concat("/record"),
  );
  return (await record.json()).setup;
}

test("a custom battle is played as it was chosen", async ({ app }) => {
  const page = await app.visit();
  await button(page, "Custom battle").click();
  const first = page.getByRole("group", { name: "First side" });
  expect(await first.getByLabel("Characteristic").count()).toBe(0);
  await first.getByLabel("Army").selectOption("great-britain-1000");
  await first.getByLabel("Characteristic").selectOption({ label: "Vengeance" });
  await page.getByLabel("Battle", { exact: true }).selectOption({ label: "Demolition" });
  await page.getByLabel("Zones").selectOption("quarters");
  await page.getByLabel("Ground").selectOption("desert");
  await page.getByLabel("Seed for the terrain").fill("many");
  expect(await page.getByRole("alert").innerText()).toContain("whole number");
  expect(await button(page, "Use this battle").isDisabled()).toBe(true);

  await page.getByLabel("Ground").selectOption("file");
  await upload(page, "Choose a file", "small.toml", "[table]\nsize = [60, 44]\nseed = 3");
  await button(page, "Use this battle").click({ trial: true });
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download as a scenario file" }).click();
  expect(readFileSync(await (await saved).path(), "utf8")).toContain('battle = "demolition"');
  await button(page, "Use this battle").click();

  const { forces, mission, table } = await begin(page, "Great Britain");
  expect([forces.a.characteristic, mission.battle, mission.zones, table.width]).toEqual([
    "vengeance",
    "demolition",
    "quarters",
    60_000,
  ]);
});

test("a data pack changes the charts, and a scenario can field its units", async ({ app }) => {
  const page = await app.visit();
  await upload(page, "Add a data pack", "club.toml", PACK.replace("shots", "shoots"));
  expect(await page.getByRole("alert").innerText()).toMatch(/club.toml, line 2.*`shots`/);
  await upload(page, "Add a data pack", "club.toml", PACK);
  await button(page, "Remove club.toml").waitFor();
  await page.reload();
  await button(page, "Remove club.toml").waitFor();

  await page.getByRole("link", { name: "Rules" }).click();
  await page.getByRole("link", { name: "Charts and units" }).click();
  await page.getByRole("searchbox").fill("weapons mmg");
  const row = page.getByRole("table", { name: "Weapons" }).getByRole("cell");
  await expect
    .poll(async () => (await row.allInnerTexts()).slice(0, 3))
    .toEqual(["mmg", "36", "9"]);

  await page.getByRole("link", { name: "Play" }).click();
  const sides = 'a.units = [{ unit = "war-elephant" }]\nb.army = "japan-1000"';
  await upload(page, "Open a file", "zoo.toml", `game = "bolt-action"\n${sides}`);
  const { units, weapons } = await begin(page, "South");
  expect([units[0].name, weapons[0].shots]).toEqual(["South War Elephant", 9]);
});

test("the reference shows the other edition, and prints a sheet for the chosen one", async ({
  app,
}) => {
  const page = await app.visit();
  await page.getByRole("link", { name: "Rules" }).click();
  await page.getByRole("searchbox").fill("BA-ORD-5");
  await page.getByText("Second Edition: A passed Rally removes D6+1 pins.").waitFor();

  await page.getByRole("link", { name: "Reference sheet" }).click();
  await page.getByText("A shot hits on a 4+").waitFor();
  const pages = (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g);
  expect(pages?.length).toBeLessThanOrEqual(2);
  await button(page, "Second Edition").click();
  await page.getByText("Hit on a 3+").waitFor();
  expect(await page.getByText("A shot hits on a 4+").count()).toBe(0);
});
