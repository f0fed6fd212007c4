/** Writing rules in the Workshop, and what other pages then make of them. */

import { readFileSync } from "node:fs";
import { expectNoSidewaysScroll, tap } from "./app";
import { expect, NEEDS_SERVER, type Page, PHONE, test } from "./fixtures";
import { settled, takeSuggestion } from "./game";

const CLUB = `# Agreed at the club.
game = "tide-of-iron"
vehicles.tiger-i.facings.flank = 5 # It was too weak.

[[rules]]
id = "fog"
title = "Fog"
at = "to-hit"
add = -1
`;

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });
const odds = (page: Page) => page.getByRole("complementary", { name: "Before and after" });

async function openWorkshop(page: Page) {
  await link(page, "Workshop").click();
  await page.getByRole("navigation", { name: "Game" }).getByText("Tide of Iron").click();
  await expect(page.getByText("On top of House rules")).toBeVisible();
}

test("a rule is written, named in a game's report, and measured in the lab", async ({ page }) => {
  await openWorkshop(page);
  await button(page, "Write a rule").click();
  await page.getByLabel("The rule’s name").fill("Keen eyes");
  await page.getByLabel("Add a condition").selectOption("target.vehicle");
  await page.getByRole("combobox", { name: /^target: / }).selectOption("=false");
  await page.getByLabel("What the rule does").selectOption("re-roll 1s");
  await page.reload();
  await expect(page.getByRole("blockquote")).toHaveText(/^When the target is .*, re-roll 1s in/);
  await expect(odds(page)).toContainText(/firing at a squad.*\d → \d/);

  await button(page, "Play with it").click();
  await expect(button(page, "Stop using My rules")).toBeVisible();
  await page
    .getByRole("button", { name: /^Play as/ })
    .first()
    .click();
  const named = page.getByRole("log").getByRole("button", { name: "Keen eyes: re-roll 1s" });
  await settled(page);
  while ((await named.count()) === 0) expect(await takeSuggestion(page)).not.toBe("over");
  await named.last().click();
  await expect(page.getByRole("dialog", { name: "Keen eyes" })).toContainText("own rule");

  await page.goto(page.url().replace(/#.*/, "#/workshop/tide-of-iron"));
  await button(page, "Measure it in the lab").click();
  await page.getByLabel("Pairs of games").fill("2");
  await page.getByRole("button", { name: /^Play \d+ games/ }).click();
  await expect(page.locator('[data-state="finished"]')).toContainText(/no detectable difference/i);
});

test("on a phone, a friend's file is edited and loses nothing", async ({ phone: page }) => {
  await openWorkshop(page);
  const file = { name: "club.toml", mimeType: "text/plain", buffer: Buffer.from(CLUB) };
  await page
    .getByRole("region", { name: "The pack" })
    .locator("[type=file]")
    .first()
    .setInputFiles(file);
  const amount = page.getByRole("textbox", { name: "How much" });
  await amount.fill("99");
  await expect(page.getByRole("article", { name: "Fog" }).getByRole("alert")).toContainText(
    "limits",
  );
  await expect(button(page, "Save")).toBeDisabled();
  await amount.fill("2");

  await tap(link(page, /^Numbers/));
  await page.getByLabel("Find a number").fill("tiger flank");
  await tap(button(page, "Tiger I: flank armour: back to 4"));
  await expect(link(page, /^Numbers$/)).toBeVisible();
  await expect(page.getByText(/^back to/)).toHaveCount(0);
  await page.getByRole("textbox", { name: "Tiger I: flank armour" }).fill("6");
  await expect(odds(page)).toContainText("assaulting Tiger I");
  await expectNoSidewaysScroll(page);
  await tap(button(page, "Share"));
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    tap(button(page, "Download the file")),
  ]);
  await tap(button(page, "Close"));
  expect(readFileSync(await download.path(), "utf8")).toBe(
    CLUB.replace("-1", "-2").replace("5", "6"),
  );

  await tap(button(page, "Print the group’s sheet"));
  await expect(page.getByText("are 6 and 6 for the Tiger I").locator("mark")).toHaveText("6");
  await expect(page.getByText("▸ Fog. Subtract 2")).toBeVisible();
});

test("an Odds link waits for its packs", async ({ page, server }) => {
  const pack = { name: "club", text: CLUB };
  await server.ask("POST", "packs/tide-of-iron", { id: "club", revision: 0, ...pack });
  await page.goto(`${server.url}#/odds/tide-of-iron`);
  await page.reload();
  await button(page, "Use club").click();
  const answer = page.getByRole("region", { name: "The odds", exact: true });
  await expect(answer).toContainText("Fog: -1 to each die");
  await page.waitForURL(/packs/);
  const address = page.url();
  await button(page, "Stop using club").click();
  await page.waitForURL((url) => !url.hash.includes("packs"));
  await page.goto(address);
  await expect(page.getByText("club: you have it")).toBeVisible();
  await expect(answer).toHaveCount(0);
  await button(page, "Use the link’s packs").click();
  await expect(answer).toContainText("Fog: -1 to each die");
});

test("a guest reads a game's packs before playing", NEEDS_SERVER, async ({ server, visit }) => {
  const pack = { name: "club", text: CLUB };
  const { id, links } = await server.ask("POST", "games", {
    source: { scenario: "crossroads" },
    rules: { packs: [pack] },
    seating: { seats: { a: "person", b: "person" }, remote: true },
  });
  const guest = await visit(PHONE, "Instant", `${server.url}#/game/${id}/${links[1].key}`);
  await expect(guest.getByRole("dialog")).toContainText(
    /Fog\. Subtract 1.*Tiger I: flank armour: 5 instead of 4/,
  );
});
