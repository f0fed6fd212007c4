/** On a board, a slip never acts, and no press leaves the player without controls. */

import { DOUBLE_TAP_MS } from "../src/kit/slips";
import { tap } from "./app";
import { expect, type Page, test } from "./fixtures";
import { act, drag, revision, settled } from "./game";
import {
  board,
  boxOf,
  button,
  doubleTap,
  gold,
  instruction,
  panel,
  pickUnit,
  playUntil,
  SMALL,
  suggestionsUntil,
  tapHex,
  unitNamed,
  untilOrders,
} from "./touch";

test("a double tap on any control of Bolt Action gives no order", async ({ visit }) => {
  const phone = await visit(SMALL);
  await untilOrders(phone);
  const before = await revision(phone);
  for (const name of ["Lieutenant", "2nd Squad"]) {
    await button(phone, name).scrollIntoViewIfNeeded();
    await doubleTap(phone, (await boxOf(button(phone, name))).middle);
    await expect(instruction(phone)).toContainText(`${name}: press`);
    await doubleTap(phone, (await boxOf(button(phone, "Back"))).middle);
  }
  // The first tap picks the unit and moves the camera, which puts ground under the second.
  await doubleTap(phone, (await boxOf(unitNamed(phone, "US 2nd Squad"))).middle);
  await expect(instruction(phone)).toContainText("2nd Squad: press");
  expect(await revision(phone)).toBe(before);
});

test("nor does a double click", async ({ page: desktop }) => {
  await untilOrders(desktop);
  const before = await revision(desktop);
  for (const name of ["Lieutenant", "1st Squad", "2nd Squad", "Scout Car"]) {
    await button(desktop, name).dblclick({ delay: 200 });
    await expect(instruction(desktop)).toContainText(`${name}: press`);
    await button(desktop, "Back").click();
  }
  expect(await revision(desktop)).toBe(before);
});

test("a double tap on a choice, a hex or a gold button acts once", async ({ visit }) => {
  const page = await visit(SMALL);
  await playUntil(page, "Crossroads", /^Set up/);
  await doubleTap(page, (await boxOf(gold(page))).middle);
  await expect(instruction(page)).toHaveText(/^Draw a strategy card/);
  await expect(page.locator("summary").first()).toContainText("0 cards");
  await suggestionsUntil(page, /^Act with/);
  const before = await revision(page);
  await pickUnit(page, "Sherman");
  await doubleTap(page, (await boxOf(page.locator('[data-reach="C6"]'))).middle);
  await expect(gold(page)).toHaveText("Move to C6");
  expect(await revision(page)).toBe(before);
  await doubleTap(page, (await boxOf(gold(page))).middle);
  await expect(instruction(page)).toHaveText(/2 actions left/);
});

test("taps on labels and just beside a selected unit move that unit", async ({ visit }) => {
  const page = await visit(SMALL);
  await untilOrders(page);
  await pickUnit(page, "1st Squad");
  const squad = await boxOf(unitNamed(page, "US 1st Squad"));
  const label = (name: string) =>
    boxOf(board(page).locator("[data-side=a] text", { hasText: name }));
  const spots = [
    (await label("1st Squad")).middle,
    (await label("Lieutenant")).middle,
    { x: squad.middle.x, y: squad.y - 4 },
    { x: squad.x - 4, y: squad.middle.y },
    { x: squad.x + squad.width + 4, y: squad.middle.y },
  ];
  for (const { x, y } of spots) {
    await page.waitForTimeout(DOUBLE_TAP_MS);
    await page.touchscreen.tap(x, y);
    await expect(instruction(page)).toContainText("1st Squad: confirm");
    await tap(button(page, "Back"));
  }
});

test("with a hint open, the one gold button is for what the player is doing", async ({ visit }) => {
  const page = await visit(SMALL);
  await untilOrders(page);
  await pickUnit(page, "Lieutenant");
  await tap(button(page, "Back"));
  await tap(button(page, "Hint"));
  await expect(gold(page)).toHaveText(/^Play this/);
  const man = (await boxOf(unitNamed(page, "US Lieutenant"))).middle;
  await drag(page, man, { x: man.x, y: man.y - 50 });
  await expect(gold(page)).toHaveText(/^Advance/);
  await tap(button(page, "Hint"));
  await expect(gold(page)).toHaveText(/^Play this/);
  await tap(button(page, "Decide for myself"));
  await expect(gold(page)).toHaveText(/^Advance/);
});

test("after a reload, one Undo takes back a move and its order", async ({ visit }) => {
  const page = await visit(SMALL);
  await untilOrders(page);
  const before = await page.getByRole("log", { includeHidden: true }).textContent();
  await pickUnit(page, "1st Squad");
  const squad = await boxOf(unitNamed(page, "US 1st Squad"));
  await page.touchscreen.tap(squad.middle.x, squad.y - 20);
  await tap(gold(page));
  await expect(instruction(page)).toHaveText(/^Choose a target/);
  await page.reload();
  await settled(page);
  await act(page, () => page.getByRole("button", { name: "Undo" }).tap());
  expect(await page.getByRole("log", { includeHidden: true }).textContent()).toBe(before);
});

test("a tank can try every facing, each at its own cost, and turn back", async ({ visit }) => {
  const page = await visit(SMALL);
  await playUntil(page, "Crossroads", /^Act with/);
  await pickUnit(page, "Sherman");
  await tapHex(page, "E6");
  const costs = ["no turn", "free", "1 MP", "2 MP", "1 MP", "free"];
  const arrows = page.getByRole("group", { name: "Turn" }).getByRole("button");
  for (const [facing, spent] of [
    ["north-east", 4],
    ["east", 4],
    ["west", 6],
    ["north-west", 5],
  ]) {
    await expect(arrows).toHaveText(costs);
    await tap(button(page, new RegExp(`^Face ${facing},`)));
    await expect(arrows.and(page.locator("[aria-pressed=true]"))).toHaveAccessibleName(
      new RegExp(`^Face ${facing},`),
    );
    await expect(panel(page)).toContainText(`${spent} of 6 movement points`);
  }
  await act(page, () => tap(button(page, "Move to E6")));
});

/** Numbers from 0 to 1, the same on every run. */
function randomNumbers(seed: number) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

async function pressAtRandom(page: Page, random: () => number) {
  const { x, y, width, height } = await boxOf(board(page));
  const spot = () => ({ x: x + random() * width, y: y + random() * height });
  const kind = random();
  if (kind < 0.1) return drag(page, spot(), spot());
  // The panel may change between looking and pressing, as it does under a person's finger.
  const box = await panel(page)
    .locator(".button:enabled:visible")
    .evaluateAll((all, share) => {
      const chosen = all[Math.floor(share * all.length)];
      chosen?.scrollIntoView({ block: "nearest" });
      return chosen?.getBoundingClientRect().toJSON();
    }, random());
  const at = kind < 0.45 || !box ? spot() : { x: box.x + 12, y: box.y + 12 };
  await page.touchscreen.tap(at.x, at.y);
}

for (const [title, start] of [
  ["Battle of the Bulge", /^Give one/],
  ["Crossroads", /^Act with/],
] as const) {
  test(`random presses in ${title} always leave a control, and never two gold ones`, async ({
    visit,
  }) => {
    const page = await visit(SMALL);
    await playUntil(page, title, start);
    const random = randomNumbers(20_240_611);
    const revisions = new Set<number>();
    for (let press = 0; press < 90; press++) {
      await pressAtRandom(page, random);
      await settled(page);
      await expect(
        panel(page).locator(".button:enabled:visible:not([inert] *)").first(),
      ).toBeVisible();
      expect(await gold(page).count()).toBeLessThan(2);
      revisions.add(await revision(page));
    }
    expect(revisions.size, "the presses played some of the game").toBeGreaterThan(3);
  });
}
