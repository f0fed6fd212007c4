/** What the pages say and keep when a player's choice would otherwise go wrong in silence. */

import { choose, click, fileOf, openEditor, press, problems, stroke, turnTo, type } from "./editor";
import { expect, type Page, test } from "./fixtures";
import { PARAS } from "./sharing";

async function openList(page: Page) {
  await page.getByRole("link", { name: "Armies", exact: true }).click();
  await page.getByLabel("Paste a list").fill(PARAS);
  await press(page, "Import the text");
}

test("an event pack goes by its own name and points", async ({ page }) => {
  await openList(page);
  const terms = page.getByText("Rules and limits");
  await terms.click();
  const picker = page.waitForEvent("filechooser");
  await press(page, "Open an event pack");
  const buffer = Buffer.from('name = "Club Cup"\npoints = 750\n');
  await (await picker).setFiles({ name: "cup.toml", mimeType: "text/plain", buffer });
  await expect(terms).toContainText("Club Cup, 750 points");
  await expect(page.getByText(/is legal under .*limits of Club Cup \(750 points\)/)).toBeVisible();
  await choose(page, "Event", "Event: Combat Patrol");
  await expect(terms).toContainText("Combat Patrol, 600 points");
});

test("a hedge through a building is pointed out, and can still be played", async ({ page }) => {
  await openEditor(page, "Bolt Action");
  await press(page, "Building");
  await click(page, [30, 24]);
  await press(page, "Hedge");
  await stroke(page, [18, 24], [42, 24]);
  await expect(problems(page)).toContainText(/Hedge: it runs through a building.*can still play/);
  await expect(page.getByRole("application").getByLabel("Doubt 1")).toBeVisible();
  await press(page, "Play");
  await expect(page.getByRole("button", { name: /Play as United States/ })).toBeVisible();
});

test("a mission's own scoring, objectives and zones come back after another is tried", async ({
  page,
}) => {
  await openEditor(page, "Bolt Action");
  await turnTo(page, "Mission");
  await choose(page, "Zones", "Of any shape");
  await stroke(page, [72, 36], [60, 42]);
  await choose(page, "Battle", "A mission of your own");
  await choose(page, "Add a way to score", "Each objective held");
  await click(page, [30, 24]);
  await type(page, "Points", "3");
  await type(page, "Lead needed to win", "2");
  const parts = ["points = 3", "margin = 2", "[30, 24]", "[60, 42]"];
  const kept = async () => {
    const file = await fileOf(page);
    await turnTo(page, "Mission");
    return parts.filter((part) => file.includes(part));
  };
  expect(await kept()).toEqual(parts);

  await choose(page, "Battle", "Seek and Destroy");
  await choose(page, "Zones", "Opposite quarters");
  expect(await kept()).toEqual([]);
  await expect(page.getByText("Your own ways to score are set aside")).toBeVisible();
  await choose(page, "Battle", "A mission of your own");
  await choose(page, "Zones", "Of any shape");
  expect(await kept()).toEqual(parts);
});
