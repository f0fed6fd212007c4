/** What the pages say and keep when a player's choice would otherwise go wrong in silence. */

import { chooseScenario } from "./app";
import { choose, click, fileOf, openEditor, press, problems, stroke, turnTo, type } from "./editor";
import { expect, type Page, test } from "./fixtures";
import { settled } from "./game";
import { PARAS } from "./sharing";
import { suggestionsUntil } from "./touch";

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

test("a small list is offered another nation's army, and told that it is larger", async ({
  page,
}) => {
  await openList(page);
  await page.getByRole("link", { name: "Play this list" }).click();
  const enemy = page.getByRole("group", { name: "Second side" }).getByLabel("Army");
  await expect(enemy).toHaveValue("soviet-union-1000");
  const uneven = page.getByText("the sides are uneven");
  await expect(uneven).toContainText(/at 235 points against (99\d|1000)/);
  await page.getByRole("group", { name: "First side" }).getByLabel("Army").selectOption("us-1000");
  await expect(page.getByRole("button", { name: "Use this battle" })).toBeEnabled();
  await expect(uneven).toHaveCount(0);
});

/** Which of the ways to take a game's past elsewhere its menu and its replay offer. */
async function waysOut(page: Page): Promise<string[]> {
  const ways = page.getByText(/^(Download the record|Edit this position|Try again from here)$/);
  await press(page, "Menu");
  await expect(page.getByRole("dialog", { name: "Menu" })).toBeVisible();
  const inMenu = await ways.allTextContents();
  await press(page, "Look back through it");
  await expect(page.getByLabel("Step of the battle")).toBeVisible();
  const inReplay = await ways.allTextContents();
  await press(page, "Return to the game");
  return [...new Set([...inMenu, ...inReplay])].sort();
}

test("a position is offered only once the set-up is over", async ({ page }) => {
  await chooseScenario(page, "Battle of the Bulge");
  await page.getByRole("button", { name: "Play as United States" }).first().click();
  await settled(page);
  expect(await waysOut(page)).toEqual(["Download the record", "Try again from here"]);
  await suggestionsUntil(page, /^Give one/);
  expect(await waysOut(page)).toContain("Edit this position");
});

test("while a game keeps secrets, nothing is offered that would be refused", async ({ page }) => {
  await chooseScenario(page, "The Fortified Line");
  await press(page, "Two players");
  await page.getByLabel("Keep secrets").check();
  await press(page, /^Begin/);
  expect(await settled(page)).toBe("covered");
  await press(page, /^Show the table/);
  expect(await waysOut(page)).toEqual([]);
  await press(page, "Menu");
  await press(page, "Concede");
  await press(page, "Concede it");
  await expect(page.locator('[data-state="over"]')).toBeVisible();
  expect(await waysOut(page)).toContain("Download the record");
});
