/** The companion for a real table, on a phone. */

import type { Locator } from "@playwright/test";
import { expectBigTargets, expectNoSidewaysScroll, tap } from "./app";
import { expect, type Page, test } from "./fixtures";

const step = (page: Page) => page.getByRole("region", { name: "What to do" });
const question = (page: Page) => step(page).getByRole("heading");
const button = (place: Page | Locator, name: string | RegExp) =>
  place.getByRole("button", { name, exact: true });
const group = (place: Page | Locator, name: string) =>
  place.getByRole("group", { name, exact: true });
const tab = (page: Page, name: string) => button(page.locator("footer"), name);
const card = (page: Page, name: RegExp) =>
  button(page.getByRole("region", { name: "Units" }), name);

/** Taps, and waits until the host has answered. */
async function press(control: Locator) {
  await tap(control);
  await expect(control.page().getByRole("main")).toHaveAttribute("aria-busy", "false");
}

const answer = (page: Page, name: string | RegExp) => press(button(step(page), name).first());

async function begin(page: Page, scenario?: string) {
  await tap(page.getByRole("link", { name: "Companion" }));
  if (scenario) await page.getByLabel("Forces and mission").selectOption({ label: scenario });
  else {
    await page.getByLabel("Battle", { exact: true }).selectOption("key-positions");
    await page.getByLabel("Deployment").selectOption("no-reserves");
  }
  await tap(button(page, "Start"));
  await answer(page, "Begin the battle");
}

test("a turn is played with one thumb, and a shot takes six taps from the bag to the dice", async ({
  phone,
}) => {
  test.slow();
  await begin(phone, "Battle of the Bulge");
  await expect(question(phone)).toHaveText("Draw an order die");

  await phone.evaluate(() => {
    document.body.dataset.taps = "";
    const note = ({ clientY }: MouseEvent) => {
      document.body.dataset.taps += ` ${clientY / innerHeight}`;
    };
    addEventListener("click", note, true);
  });
  for (const name of ["United States", /^1st Squad/, "Fire", /^1st Para/, "12–24″"]) {
    await expect(button(step(phone), name)).toBeInViewport({ ratio: 0.99 });
    await expectBigTargets(phone);
    await answer(phone, name);
  }
  await answer(phone, "Soft");
  await expect(question(phone)).toHaveText(/To hit: \d+ dice, 4\+/);
  const taps = (await phone.locator("body").getAttribute("data-taps"))?.trim().split(" ") ?? [];
  expect(taps.length).toBe(6);
  expect(Math.min(...taps.map(Number)), "every tap is in the lower half").toBeGreaterThan(0.5);
  await expectNoSidewaysScroll(phone);

  await tap(button(step(phone), /^Fire & Maneuver/));
  await expect(phone.getByRole("dialog")).toContainText("one extra die for every three men");
  await tap(button(phone, "Close"));
  await answer(phone, "4");
  await expect(question(phone)).toHaveText("To damage: 4 dice, 5+");
  await phone.reload();
  await answer(phone, "3");
  await expect(question(phone)).toHaveText("Cover save: 3 dice, 5+");
  await answer(phone, "1");
  await answer(phone, "Done");
  await tap(tab(phone, "Units"));
  await expect(card(phone, /^1st Para/)).toContainText("3 of 5 men · 1 pin");
  await tap(tab(phone, "Play"));

  while ((await question(phone).textContent())?.includes("Draw an order die")) {
    await answer(phone, "Draw for us");
    await press(group(phone, "Units").getByRole("button").first());
    await answer(phone, "Down");
  }
  await expect(question(phone)).toContainText("Is US Scout Car nearer to an enemy");
  await answer(phone, "No");
  await expect(question(phone)).toHaveText("The turn ends");
  await press(button(group(step(phone), "Germany: Objectives held"), "More"));
  await answer(phone, "The score is right");
  await answer(phone, "None");
  await answer(phone, "None");
  await expect(phone.getByRole("banner")).toContainText(/Turn 2 of 6.*Germany\s*Score 1/);
});

test("a unit is corrected, and the correction undone", async ({ phone }) => {
  await begin(phone, "Battle of the Bulge");
  await tap(tab(phone, "Units"));
  const squad = card(phone, /^1st Squad/);
  const before = await squad.textContent();
  await tap(squad);
  const sheet = phone.getByRole("dialog");
  await expectBigTargets(phone);
  await press(button(group(sheet, "Pins"), "More"));
  await press(button(sheet, "Ambush"));
  await press(button(sheet, /^A man/).last());
  await tap(button(sheet, "Close"));
  await expect(squad).toContainText(/\d+ of \d+ men · 1 pin · Ambush/);
  for (let undone = 0; undone < 3; undone++) await press(tab(phone, "Undo"));
  await expect(squad).toHaveText(before ?? "");
});

test("of two tabs, the one that is behind changes nothing and catches up", async ({ phone }) => {
  await begin(phone, "Battle of the Bulge");
  const other = await phone.context().newPage();
  await other.goto(phone.url());
  await expect(question(other)).toHaveText("Draw an order die");
  await answer(phone, "United States");
  await answer(other, "Germany");
  await expect(other.getByRole("alert")).toContainText("That was not entered");
  await expect(question(other)).toHaveText("United States: give an order");
});

test("a battle between two lists is listed, resumed and deleted", async ({ phone }) => {
  await begin(phone);
  await answer(phone, "Draw for us");
  const asked = await question(phone).textContent();
  await tap(phone.getByRole("link", { name: "Your battles" }));
  const listed = phone.getByRole("region", { name: "Your battles" }).getByRole("link");
  await expect(listed).toContainText("Turn 1 of 6");
  await tap(listed);
  await expect(question(phone)).toHaveText(asked ?? "");

  await tap(phone.getByRole("link", { name: "Your battles" }));
  await tap(button(phone, "Delete"));
  await tap(button(phone, "Delete it"));
  await expect(listed).toHaveCount(0);
});
