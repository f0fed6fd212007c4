/** Both games on a phone: what is in view, how large it is, and where the camera goes. */

import { expectBigTargets, expectNoSidewaysScroll, tap } from "./app";
import { expect, NEEDS_SERVER, type Page, test } from "./fixtures";
import { act, takeSuggestion } from "./game";
import {
  board,
  boxOf,
  button,
  gold,
  instruction,
  panel,
  pickUnit,
  playUntil,
  SIDEWAYS,
  SMALL,
  scaleOf,
  TALL,
  tapHex,
  unitNamed,
  untilOrders,
} from "./touch";

/** Every control is big enough, and what does not fit in the panel is reached by More. */
async function expectPlayable(page: Page, ...inView: (string | RegExp)[]) {
  for (const name of inView) await expect(button(page, name)).toBeInViewport({ ratio: 0.99 });
  await expectNoSidewaysScroll(page);
  await expectBigTargets(page);
  const more = button(page, "More ▾");
  for (let presses = 0; presses < 12 && (await more.isVisible()); presses++) {
    await tap(more);
    await page.waitForTimeout(200);
  }
  await expect(panel(page).locator("header + div > :visible:not(i)").last()).toBeInViewport();
}

for (const device of [SMALL, TALL, SIDEWAYS]) {
  const { width, height } = device.viewport;

  test(`Bolt Action's choices are in reach at ${width} by ${height}`, async ({ visit }) => {
    const page = await visit(device);
    await untilOrders(page);
    await expectPlayable(page, /^Suggested/, "Next unit");
    await pickUnit(page, "Lieutenant");
    await expectPlayable(page, "Back", /^Board/, /^Fire/);
    await pickUnit(page, "1st Squad");
    const squad = await boxOf(unitNamed(page, "US 1st Squad"));
    await page.touchscreen.tap(squad.middle.x, squad.y - 20);
    await expectPlayable(page, "Back", "As a Run", /^Advance/);
    await tap(gold(page));
    await expectPlayable(page, "Hold fire");
    await tap(page.getByRole("button", { name: "Report" }));
    await expect(page.getByRole("log").getByRole("button").last()).toBeVisible();
    await expectBigTargets(page);
  });

  test(`Tide of Iron's choices are in reach at ${width} by ${height}`, async ({ visit }) => {
    const page = await visit(device);
    await playUntil(page, "Crossroads", /^Act with/);
    await pickUnit(page, "Sherman");
    await expectPlayable(page, "Back", "Next unit", "Move, then fire");
    expect((await scaleOf(page)) * Math.sqrt(3) * 50, "a hex's width").toBeGreaterThan(44);
    await tapHex(page, "C6");
    await expectPlayable(page, "Back", "Move to C6");
  });
}

test(
  "real dice, the invitation and a Workshop rule are big enough to tap",
  NEEDS_SERVER,
  async ({ visit }) => {
    const page = await visit(SMALL);
    const touch = (name: string) => tap(page.getByRole("button", { name }).first());
    const expectBigWith = async (name: string) => {
      await expect(page.getByRole("button", { name }).first()).toBeVisible();
      await expectBigTargets(page);
      await expectNoSidewaysScroll(page);
    };
    await tap(page.getByRole("link", { name: "Workshop" }));
    await touch("Write a rule");
    await page.getByLabel("Add a condition").selectOption("range");
    await expectBigWith("Remove range");

    await tap(page.getByRole("link", { name: "Play", exact: true }));
    await tap(page.getByLabel("Real dice"));
    await touch("A friend, by link");
    await touch("Play as United States");
    await expectBigWith("Replace");
    await touch("Close");
    await expectBigWith("Draw this one for me");
  },
);

test("no chart scrolls sideways", async ({ visit }) => {
  const page = await visit(SMALL);
  await tap(page.getByRole("link", { name: "Rules" }));
  await tap(page.getByRole("link", { name: "Charts and units" }));
  await expect(page.getByRole("figure").first()).toBeVisible();
  const tooWide = await page
    .getByRole("figure")
    .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length);
  expect(tooWide).toBe(0);
});

test("the camera stays close after an action, follows, and keeps the player's zoom", async ({
  visit,
}) => {
  const page = await visit(SMALL);
  await playUntil(page, "Crossroads", /^Act with/);
  await pickUnit(page, "Sherman");
  const close = await scaleOf(page);
  await tapHex(page, "C6");
  await act(page, () => tap(gold(page)));
  expect(await scaleOf(page)).toBeCloseTo(close);

  await tap(page.getByRole("button", { name: "Zoom in" }));
  await expect.poll(() => scaleOf(page)).toBeCloseTo(1.4 * close);
  for (const name of ["Charlie", "Easy"]) {
    await pickUnit(page, name);
    await expect(board(page).locator('[data-mark="selected"]')).toBeInViewport({ ratio: 0.99 });
  }
  await tap(button(page, "Back"));
  await takeSuggestion(page);
  expect(await scaleOf(page)).toBeCloseTo(1.4 * close);
});

test("a passenger is picked from its carrier, on the map or by name", async ({ visit }) => {
  const page = await visit(SMALL);
  await playUntil(page, "River Crossing", /^Set up/);
  await pickUnit(page, "GMC truck");
  await tap(button(page, "Able squad"));
  await expect(instruction(page)).toContainText("Able squad");
  for (const next of ["Baker squad", "GMC truck", "Able squad"]) {
    await tapHex(page, "C8");
    await expect(instruction(page)).toContainText(next);
  }
});

test("a caption leaves the table clear", async ({ visit }) => {
  const page = await visit(SMALL);
  await untilOrders(page);
  await tap(page.getByRole("button", { name: "Menu" }));
  await tap(page.getByRole("button", { name: "Slow" }));
  await tap(page.getByRole("button", { name: "Close" }));

  await tap(gold(page));
  const caption = await boxOf(page.getByTestId("caption"));
  expect(caption.y + caption.height).toBeLessThanOrEqual((await boxOf(board(page))).y);
});

test("a tap on a squad's own transport boards it", async ({ visit }) => {
  const page = await visit(SMALL);
  await untilOrders(page);
  await pickUnit(page, "Lieutenant");
  await tap(page.getByRole("button", { name: "Show the whole board" }));
  const { middle } = await boxOf(unitNamed(page, "US Scout Car"));
  await page.touchscreen.tap(middle.x, middle.y);
  await expect(gold(page)).toHaveText("Board US Scout Car");
});

test("help is named in words, and the report leads back to its end", async ({ visit }) => {
  const page = await visit(SMALL);
  await playUntil(page, "Crossroads", /^Spend or keep/);
  await expect(button(page, "Rule: Initiative")).toBeAttached();
  await tap(page.getByRole("button", { name: "Report" }));
  const latest = page.getByRole("button", { name: "Latest" });
  const lines = page.getByRole("log").getByRole("listitem");
  await lines.first().scrollIntoViewIfNeeded();
  await tap(latest);
  await expect(lines.last()).toBeInViewport();
  await expect(latest).toBeHidden();
});

test(
  "a half-typed message outlasts the report and a reload",
  NEEDS_SERVER,
  async ({ server, visit }) => {
    const seating = { seats: { a: "person", b: "person" }, remote: true };
    const { id, links } = await server.ask("POST", "games", {
      source: { scenario: "bulge" },
      seating,
    });
    const page = await visit(SMALL, "Instant", `${server.url}#/game/${id}/${links[0].key}`);
    const openChat = async () => {
      await tap(page.getByRole("button", { name: "Report", exact: true }));
      await tap(page.getByRole("button", { name: "Chat" }));
    };
    await openChat();
    await page.getByLabel("Message").fill("Good lu");
    await tap(page.getByRole("button", { name: "Battle report" }));
    await page.reload();
    await openChat();
    await expect(page.getByLabel("Message")).toHaveValue("Good lu");
  },
);
