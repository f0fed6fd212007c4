/** A double press does what one press does, and looking through a menu picks nothing. */

import type { Locator } from "@playwright/test";
import { DOUBLE_TAP_MS } from "../src/kit/slips";
import { scenarios, tap } from "./app";
import { DESKTOP, expect, type Page, PHONE, test } from "./fixtures";

const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).first();
const units = (page: Page) =>
  page.getByRole("region", { name: "Rifle Platoon" }).getByRole("group");

/** Two taps on one spot, 150 ms apart by the browser's clock however slow the machine is. */
async function doubleTap(control: Locator) {
  await control.tap({ trial: true });
  const box = await control.boundingBox();
  if (!box) throw new Error(`${control} is not on the screen`);
  const finger = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const touch = await control.page().context().newCDPSession(control.page());
  await control.page().waitForTimeout(DOUBLE_TAP_MS);
  const start = Date.now() / 1000;
  for (const timestamp of [start, start + 0.15]) {
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [finger],
      timestamp,
    });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    await control.page().waitForTimeout(150);
  }
}

const HANDS = [
  { hand: "a finger", device: PHONE, twice: doubleTap },
  { hand: "a mouse", device: DESKTOP, twice: (it: Locator) => it.dblclick({ delay: 60 }) },
];

for (const { hand, device, twice } of HANDS) {
  test(`every kind of control is pressed twice by ${hand}`, async ({ server, visit }) => {
    const page = await visit(device);
    const seating = { seats: { a: "person", b: "person" } };
    for (const scenario of ["crossroads", "bulge"])
      await server.ask("POST", "games", { source: { scenario }, seating });
    await page.reload();
    const dialog = page.getByRole("dialog");

    await test.step("a card, which scrolls other controls under the finger", async () => {
      await twice(scenarios(page).getByText("Desert Raid", { exact: true }));
      await expect(page.getByRole("heading", { name: "Desert Raid" })).toBeInViewport();
      await expect(page).toHaveURL(`${server.url}#/`);
    });
    await test.step("a tick box and its label", async () => {
      await twice(page.getByText("Real dice:"));
      await expect(page.getByLabel("Real dice")).toBeChecked();
      await twice(page.getByLabel("Real dice"));
      await expect(page.getByLabel("Real dice")).not.toBeChecked();
    });
    await test.step("the buttons that open, confirm and close a dialog", async () => {
      await twice(button(page, "Delete"));
      await twice(button(page, "Delete it"));
      await expect(page.getByRole("button", { name: "Download" })).toHaveCount(1);
      await twice(button(page, "Choose rule by rule"));
      await expect(dialog.getByRole("status")).toHaveText(/^0 of/);
      await twice(button(page, "Close"));
      await expect(dialog).toHaveCount(0);
    });
    await test.step("a link, a toggle and a fold; only a stepper counts both", async () => {
      await twice(page.getByRole("link", { name: "Odds" }));
      await twice(button(page, "Down"));
      await expect(button(page, "Down")).toHaveAttribute("aria-pressed", "true");
      await twice(button(page, "Men: less"));
      await expect(page.getByLabel("Men", { exact: true })).toHaveText("8");
      await twice(page.getByText("From one of my lists").first());
      await expect(page.getByLabel("Saved list").first()).toBeVisible();
    });
    await test.step("✕, Undo and Save", async () => {
      await twice(page.getByRole("link", { name: "Armies" }));
      await twice(button(page, "Germany"));
      for (const dice of [1, 2, 3]) {
        // The button moves down once the last unit has been priced.
        await expect(page.getByRole("status")).toContainText(`${dice} order`);
        await twice(button(page, "Add a unit…"));
        await page.getByLabel("Search").fill("Heer Infantry Squad");
        await twice(page.getByRole("dialog").getByRole("listitem").first());
      }
      await expect(page.getByRole("status")).toContainText("4 order dice");
      await twice(button(page, "Remove Heer Infantry Squad"));
      await expect(units(page)).toHaveCount(3);
      await twice(button(page, "Undo"));
      await expect(units(page)).toHaveCount(4);
      await twice(button(page, "Save"));
      await expect(button(page, "Saved")).toBeVisible();
      expect(await server.ask("GET", "lists/bolt-action")).toHaveLength(1);
    });
    await test.step("a form's button, and one that starts a game", async () => {
      await page.goto(`${server.url}#/lab/tide-of-iron`);
      await page.getByLabel("Pairs of games").fill("1");
      await twice(button(page, "Play 2 games"));
      await expect(page.locator("[data-state=finished]")).toBeVisible();
      expect(await server.ask("GET", "lab/runs")).toHaveLength(1);
      await page.goto(`${server.url}#/`);
      await twice(button(page, /^Play as/));
      await expect(page).toHaveURL(/#\/game\//);
      expect(await server.ask("GET", "games?skip=0&take=9")).toHaveLength(2);
    });
  });
}

test("a removed unit comes back as it was, under the list's new name", async ({ phone: page }) => {
  await tap(page.getByRole("link", { name: "Armies" }));
  await tap(button(page, "Germany"));
  await expect(button(page, "Undo")).toBeDisabled();
  await page.getByLabel("Quality").selectOption("veteran");
  await tap(button(page, "Remove Platoon Commander"));
  await page.getByLabel("Name").fill("Kept");
  await tap(button(page, "Undo"));
  await expect(page.getByLabel("Quality")).toHaveValue("veteran");
  await expect(page.getByLabel("Name")).toHaveValue("Kept");
});

test("a Workshop rule is removed only once that is confirmed", async ({ phone: page }) => {
  await tap(page.getByRole("link", { name: "Workshop" }));
  await tap(button(page, "Write a rule"));
  await expect(page.getByText("Add 1 to the roll to hit.", { exact: true })).toBeVisible();
  const remove = (answer: "dismiss" | "accept") =>
    Promise.all([
      page.waitForEvent("dialog").then((question) => question[answer]()),
      tap(button(page, "Remove the rule")),
    ]);
  await remove("dismiss");
  await expect(page.getByRole("article")).toHaveCount(1);
  await remove("accept");
  await expect(page.getByRole("article")).toHaveCount(0);
});

test("keys look through a menu of actions, and only Enter picks one", async ({ page }) => {
  await page.getByRole("link", { name: "Armies" }).click();
  await button(page, "Germany").click();
  const pickSecond = async (menu: Locator) => {
    await menu.focus();
    await page.keyboard.press("ArrowDown");
    await expect(menu.and(page.locator(":open"))).toBeVisible();
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  };
  await button(page, "Add a unit…").focus();
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Search")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.type("squad");
  for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await expect(units(page)).toHaveCount(1);
  await page.keyboard.press("Enter");
  await expect(button(page, "Add a unit…")).toBeFocused();
  await expect(units(page)).toHaveCount(2);

  await button(page, "Remove Platoon Commander").focus();
  for (const _ of [1, 2, 3]) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await expect(units(page)).toHaveCount(1);

  await page.getByRole("link", { name: "Odds" }).click();
  const steppers = page.getByRole("region", { name: "Firer" }).getByRole("status");
  await expect(steppers).toHaveCount(2);
  await pickSecond(page.getByLabel("Add weapons"));
  await expect(steppers).toHaveCount(3);
});
