/** The Armies page. */

import { expect } from "vitest";
import { settled, test } from "./harness";

test("a list is built, saved, exported, imported again and played", async ({ app }) => {
  const page = await app.visit();
  const press = (name: string) => page.getByRole("button", { name }).click();
  const total = () => page.getByText("Germany · 169 points · 3 order dice · legal").waitFor();
  await page.getByRole("link", { name: "Armies" }).click();
  await press("Germany");
  await page.getByText("it needs at least 2 squads").waitFor();
  const platoon = page.getByRole("region", { name: "Rifle Platoon" });
  await platoon.getByLabel("Add a unit").selectOption("heer-infantry-squad");
  await platoon.getByLabel("Add a unit").selectOption("heer-grenadier-squad");
  const squad = page.getByRole("group", { name: "Heer Infantry Squad" });
  await squad.getByLabel("Men", { exact: true }).selectOption("7");
  await squad.getByLabel("LMG").check();
  await squad.getByLabel("SMG").check();
  await page.getByLabel("Name").fill("<b>Club</b>");
  await total();
  await press("Save");
  await page.getByRole("button", { name: "Saved" }).waitFor();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export TOML" }).click();
  await press("All lists");
  await page.getByLabel("Import a file").setInputFiles(await (await download).path());
  await total();

  await page.getByRole("link", { name: "Play" }).click();
  await press("Custom battle");
  const side = page.getByRole("group", { name: "First side" });
  await side.getByLabel("Army").selectOption("file");
  await side
    .getByLabel("Saved list")
    .selectOption({ label: "<b>Club</b> (Germany, 169 points, 3 order dice)" });
  await press("Use this battle");
  await press("Play as Germany (South)");
  await settled(page);
  const record = await page.request.get(`${page.url().replace("#/game", "api/games")}/record`);
  const { units } = (await record.json()).setup;
  expect(units.slice(0, 3).map(({ points }: { points: number }) => points)).toEqual([30, 89, 50]);
});
