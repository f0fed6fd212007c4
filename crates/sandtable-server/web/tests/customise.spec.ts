/** Custom battles, data packs, and the reference that follows the chosen rules. */

import { readFileSync } from "node:fs";
import { record, tap } from "./app";
import { expect, type Page, test } from "./fixtures";
import { settled } from "./game";
import type { Host } from "./server";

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
async function begin(server: Host, page: Page, side: string) {
  await button(page, `Play as ${side}`).click();
  await settled(page);
  return (await record(server, page)).setup;
}

test("a custom battle is played as it was chosen", async ({ page, server }) => {
  await button(page, "Custom battle").click();
  const first = page.getByRole("group", { name: "First side" });
  await expect(first.getByLabel("Characteristic")).toHaveCount(0);
  await first.getByLabel("Army").selectOption("great-britain-1000");
  await first.getByLabel("Characteristic").selectOption({ label: "Vengeance" });
  await page.getByLabel("Battle", { exact: true }).selectOption({ label: "Demolition" });
  await page.getByLabel("Zones").selectOption("quarters");
  await page.getByLabel("Ground").selectOption("desert");
  await page.getByLabel("Seed for the terrain").fill("many");
  await expect(page.getByRole("alert")).toContainText("whole number");
  await expect(button(page, "Use this battle")).toBeDisabled();

  await page.getByLabel("Ground").selectOption("file");
  await upload(page, "Choose a file", "small.toml", "[table]\nsize = [60, 44]\nseed = 3");
  await button(page, "Use this battle").click({ trial: true });
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download as a scenario file" }).click();
  expect(readFileSync(await (await saved).path(), "utf8")).toContain('battle = "demolition"');
  await button(page, "Use this battle").click();

  const { forces, mission, table } = await begin(server, page, "Great Britain");
  expect([forces.a.characteristic, mission.battle, mission.zones, table.width]).toEqual([
    "vengeance",
    "demolition",
    "quarters",
    60_000,
  ]);
});

test("a data pack changes the charts, and a scenario can field its units", async ({
  page,
  server,
}) => {
  await upload(page, "Add a data pack", "club.toml", PACK.replace("shots", "shoots"));
  await expect(page.getByRole("alert")).toContainText(/club.toml, line 2.*`shots`/);
  await upload(page, "Add a data pack", "club.toml", PACK);
  await expect(button(page, "Stop using club.toml")).toBeVisible();
  await page.reload();
  await expect(button(page, "Stop using club.toml")).toBeVisible();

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
  const { units, weapons } = await begin(server, page, "South");
  expect([units[0].name, weapons[0].shots]).toEqual(["South War Elephant", 9]);
});

test("packs that only this browser held move to the server, and replace none there", async ({
  page,
}) => {
  await upload(page, "Add a data pack", "club.toml", PACK);
  await button(page, "Stop using club.toml").click();
  await expect(button(page, "Use club.toml")).toBeVisible();
  const held = JSON.stringify([{ name: "club.toml", text: PACK.replace("9", "8") }]);
  await page.evaluate((packs) => localStorage.setItem("sandtable.packs.bolt-action", packs), held);
  await page.reload();
  await expect(button(page, "Stop using club (2).toml")).toBeVisible();

  await page.evaluate(() => localStorage.removeItem("sandtable.packs-in-use.bolt-action"));
  await page.reload();
  await expect(button(page, "Use club.toml")).toBeVisible();
  await expect(button(page, "Use club (2).toml")).toBeVisible();
});

test("the reference shows the other edition, and prints a sheet for the chosen one", async ({
  page,
}) => {
  await page.getByRole("link", { name: "Rules" }).click();
  await page.getByRole("searchbox").fill("BA-ORD-5");
  await expect(page.getByText("Second Edition: A passed Rally removes D6+1 pins.")).toBeVisible();

  await page.getByRole("link", { name: "Reference sheet" }).click();
  await expect(page.getByText("A shot hits on a 4+")).toBeVisible();
  const pages = (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g);
  expect(pages?.length).toBeLessThanOrEqual(2);
  await button(page, "Second Edition").click();
  await expect(page.getByText("Hit on a 3+")).toBeVisible();
  await expect(page.getByText("A shot hits on a 4+")).toHaveCount(0);
});

test("rules are found by other names and American spellings", async ({ phone: page }) => {
  const finds = async (words: string, text: RegExp) => {
    await page.getByRole("searchbox").fill(words);
    await expect(page.getByRole("status")).not.toHaveText(/^(0|(\d+) of \2) /);
    await expect(page.getByRole("article").filter({ hasNotText: text })).toHaveCount(0);
  };
  await tap(page.getByRole("link", { name: "Rules" }));
  await finds("overwatch", /ambush|reaction fire/i);
  await finds("Armor", /armour/i);
  await finds("melee", /close.quarters|assault/i);
  await tap(page.getByRole("link", { name: "Tide of Iron" }));
  await finds("opportunity fire", /op.fire/i);
  await finds("overwatch mortars", /op.fire/i);
  await finds("defense", /defence/i);
});
