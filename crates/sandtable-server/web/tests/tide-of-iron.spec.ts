/** Tide of Iron's board, played by hand. */

import { centre } from "../src/games/tide-of-iron/geometry";
import { chooseScenario } from "./app";
import { expect, NEEDS_SERVER, type Page, test } from "./fixtures";
import { act, drag, onScreen, playToTheEnd, settled, takeSuggestion } from "./game";
import { tapHex } from "./touch";

async function start(page: Page, title: string) {
  await chooseScenario(page, title);
  await page.getByRole("button", { name: "Play as United States" }).click();
  await settled(page);
}

const button = (page: Page, name: string | RegExp) =>
  page.locator("[data-testid=panel]").getByRole("button", { name });
const instruction = (page: Page) => page.locator("[data-testid=instruction]").innerText();
const unitIn = (page: Page, hex: string) =>
  page.locator(`[role=application] [data-hex="${hex}"]`).first();

async function click(page: Page, hex: string): Promise<void> {
  const { x, y } = await onScreen(page, centre(hex));
  await page.mouse.click(x, y);
}

async function suggestionsUntil(page: Page, text: RegExp): Promise<void> {
  while (!text.test(await instruction(page))) {
    expect(await takeSuggestion(page)).toBe("deciding");
  }
}

test("Crossroads is set up, opened by hand and played to its result under the house rules", async ({
  page,
}) => {
  await start(page, "Crossroads");

  await click(page, "B4");
  await act(page, () =>
    page.getByRole("region", { name: "Set a figure aside" }).getByText("Regular").click(),
  );
  await expect(page.locator("[data-testid=panel] section:has(h3)")).toContainText(
    "1 officer and 2 regulars",
  );
  await click(page, "F4");
  await expect(page.getByText("That is outside the side's zone.")).toBeVisible();
  const [from, to] = await Promise.all([
    onScreen(page, centre("B4")),
    onScreen(page, centre("B3")),
  ]);
  await act(page, () => drag(page, from, to));
  await expect(unitIn(page, "B3")).toBeVisible();
  await button(page, "Back").click();

  await suggestionsUntil(page, /^Put units in Op Fire mode/);
  await click(page, "B5");
  await act(page, () => button(page, /Put this unit in Op Fire mode/).click());
  await suggestionsUntil(page, /^Act with a fresh unit/);
  expect(await unitIn(page, "B5").getAttribute("data-status")).toContain("op-fire");

  await click(page, "A6");
  await act(page, () =>
    page.locator("[data-testid=panel] section:has(h3) select").selectOption("never"),
  );
  await click(page, "A6");
  await expect(page.locator('[data-reach="C6"]')).toHaveText("2");
  await click(page, "C6");
  await button(page, "Face south-east, free").click();
  await act(page, () => button(page, /^Move to C6/).click());
  await expect(page.getByText("Sherman moves from A6").first()).toBeVisible();

  await suggestionsUntil(page, /^Act with a fresh unit/);
  await playToTheEnd(page);
  expect(await instruction(page)).toMatch(/^Victory for/);
});

test("an attack is aimed on the map, with its odds shown first", async ({ page }) => {
  await start(page, "Tanks on the Heights");
  await suggestionsUntil(page, /^Act with a fresh unit/);
  await page.getByRole("button", { name: "Sight" }).click();
  await click(page, "C8");
  await expect(page.locator("[data-testid=unseen]")).toBeVisible();
  await page.getByRole("button", { name: "Sight" }).click();

  await click(page, "C8");
  await expect(page.locator("[data-reach]").first()).toBeVisible();
  await click(page, "R8");
  await expect(page.getByText("The target is out of range.")).toBeVisible();
  await button(page, "Back").click();
  await button(page, "Move, then fire").click();
  await expect(page.locator('[data-reach="H8"]')).toHaveCount(0);
  await expect(page.locator('[data-reach="G8"]')).toBeVisible();
  await click(page, "G8");
  await expect(page.getByText("It would have nothing to fire at from G8.")).toBeVisible();
  await act(page, () => button(page, /^Move to G8/).click());

  const shot = page.locator("[data-testid=choice] .primary", { hasText: /: fire at/ });
  while ((await shot.count()) === 0 || !/^Act with/.test(await instruction(page)))
    await takeSuggestion(page);
  const firer = (await shot.innerText()).split(/:| and /)[0] ?? "";
  const card = page.getByRole("region", { name: firer, exact: true });
  while ((await card.count()) === 0) await page.locator("[role=application]").press("n");
  await click(
    page,
    (await page.locator("[data-target]").first().getAttribute("data-target")) ?? "",
  );
  await page.getByText("Dice and odds").first().click();
  await expect(page.getByText(/^Hits on/).first()).toBeVisible();
  await act(page, () => page.locator("[data-testid=panel] .primary").click());
  await expect(
    page
      .getByText(`${firer} fires`)
      .or(page.getByText(`${firer} concentrates`))
      .first(),
  ).toBeVisible();
});

test("a reinforcement comes on in the hex picked on the map", async ({ page }) => {
  await start(page, "River Crossing");
  await suggestionsUntil(page, /^Reinforcements arrive/);
  await click(page, "A9");
  await act(page, () => button(page, /on at A9, facing north-east/).click());
  await expect(page.getByText("Sherman #2 arrives at A9.").first()).toBeVisible();
});

test("on a phone, sight is shown for a tapped hex and a squad is moved from close up", async ({
  phone: page,
}) => {
  await start(page, "Crossroads");
  await suggestionsUntil(page, /^Act with a fresh unit/);
  await page.getByRole("button", { name: "Show the whole board" }).tap();
  const sight = page.getByRole("button", { name: "Sight" });
  await sight.tap();
  await tapHex(page, "F5");
  await expect(page.getByText("F5: building, cover 3, blocks sight")).toBeVisible();
  await expect(page.locator("[data-testid=unseen]")).toBeVisible();
  await sight.tap();

  const width = async () => (await unitIn(page, "B8").boundingBox())?.width ?? 0;
  const before = await width();
  await tapHex(page, "B8");
  await expect(page.locator('[data-reach="C8"]')).toBeVisible();
  await expect.poll(width).toBeGreaterThan(1.3 * before);
  await tapHex(page, "C8");
  await act(page, () => button(page, /^Move to C8/).tap());
  await expect(unitIn(page, "C8")).toBeVisible();
});

test("a unit stays picked after a hex out of reach, and joins a friend by its number", async ({
  page,
}) => {
  await start(page, "Crossroads");
  await suggestionsUntil(page, /^Act with a fresh unit/);
  await click(page, "B4");
  await expect(page.locator('[data-reach="B5"]')).toBeVisible();
  await click(page, "J10");
  await expect(page.getByText("J10 is out of its reach.")).toBeVisible();
  await page.locator('[data-reach="B5"] text').click();
  await act(page, () => button(page, /^Move to B5/).click());
  await expect(page.locator('[role=application] [data-hex="B5"]')).toHaveCount(2);
});

/** A tank and a squad, each within a move of a German squad in the open. */
const SKIRMISH = `
game = "tide-of-iron"
title = "Skirmish"
summary = "A test."
rounds = 2
markers = { tank-trap = "D3" }

[map]
hexes = """
.  .  .  .  .  .  .  .
 .  .  .  .  .  .  .  .
.  .  .  .  .  .  .  .
"""

[[objectives]]
hex = "H1"
name = "the corner"
victory = 1

[a]
nation = "us"
decks = ["morale"]
zone = "A1-B3"
units = [
  { vehicle = "sherman", name = "Sherman", at = "B2" },
  { figures = ["regular", "regular", "regular", "regular"], at = "A2" },
]

[b]
nation = "germany"
decks = ["morale"]
zone = "D2"
units = [{ figures = ["mortar", "regular"], at = "D2" }]
`;

async function skirmish(page: Page) {
  const file = { name: "skirmish.toml", mimeType: "text/plain", buffer: Buffer.from(SKIRMISH) };
  await page.locator("nav input[type=file]").setInputFiles(file);
  await expect(page.getByRole("heading", { name: "Skirmish", exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Play as United States" }).click();
  await settled(page);
  await suggestionsUntil(page, /^Act with a fresh unit/);
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.locator("[role=application]").press(key);
}

test("with the keyboard alone, a squad joins a friend and a tank overruns", async ({ page }) => {
  await skirmish(page);
  await press(page, "n", "n");
  await expect(page.locator('[data-reach="B2"]')).toBeVisible();
  await press(page, "ArrowRight", "Shift+Enter");
  await act(page, () => button(page, /^Move to B2/).press("Enter"));

  await press(page, "n");
  await expect(page.locator('[data-reach="C2"]')).toBeVisible();
  await press(page, "ArrowRight", "ArrowRight", "Enter");
  await button(page, /^Sherman: overrun D2/).press("Enter");
  await expect(page.getByText("A tank cannot stop in an enemy's hex.")).toBeVisible();
  await press(page, "ArrowRight", "Enter");
  await act(page, () => button(page, /^Move to E2/).press("Enter"));
  await expect(page.getByText("Sherman overruns D2.").first()).toBeVisible();
});

test(
  "a press made before the picked unit's preview arrives still aims, or moves",
  NEEDS_SERVER,
  async ({ page }) => {
    await skirmish(page);
    let release = () => {};
    const hold = () =>
      new Promise<void>((resolve) => {
        release = resolve;
      });
    let held = hold();
    await page.route("**/ask", async (route) => {
      await held;
      await route.continue();
    });
    await click(page, "A2");
    await click(page, "D2");
    release();
    await expect(button(page, /^Able squad: fire at Anton squad/).first()).toBeVisible();

    await button(page, "Back").click();
    held = hold();
    await click(page, "B2");
    await click(page, "C2");
    release();
    await expect(button(page, /^Move to C2/)).toBeVisible();
    await click(page, "D3");
    await expect(page.getByText("D3: No vehicle can enter a tank trap.")).toBeVisible();
  },
);

test("picking a distant enemy to assault lays a route to its side", async ({ page }) => {
  await skirmish(page);
  await click(page, "A2");
  await button(page, "Move, then assault").click();
  await expect(page.locator('[data-reach="D1"]')).toBeVisible();
  await expect(page.locator('[data-reach="E1"]')).toHaveCount(0);
  await click(page, "D2");
  await act(page, () => button(page, /^Move to C2, then assault/).click());
  await expect(button(page, /assault D2/)).toBeVisible();
});

test("a hint's move is drawn on the map until it is played", async ({ page }) => {
  await start(page, "Crossroads");
  const moves = page
    .locator("section[aria-label=Hint]")
    .getByRole("button", { name: /: move to / });
  // The cards are dealt at random, and may crowd every move out of a hint.
  for (;;) {
    await button(page, "Hint").click();
    await expect(button(page, "Play this")).toBeVisible();
    if ((await moves.count()) > 0) break;
    await act(page, () => button(page, "Play this").click());
  }
  await moves.first().click();
  await expect(page.locator("[data-testid=hinted]")).toBeVisible();
  await act(page, () => button(page, "Play this").click());
  await expect(page.locator("[data-testid=hinted]")).toHaveCount(0);
});
