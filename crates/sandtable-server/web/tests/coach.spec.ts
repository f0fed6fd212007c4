import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expectBigTargets, expectNoSidewaysScroll, record, tap } from "./app";
import { expect, type Page, test } from "./fixtures";
import { settled } from "./game";
import { BINARY, type Host } from "./server";

/** A review gives way to all other work, so it may take as long as the test is allowed. */
const REVIEW = { timeout: 0 };

/** Opens a short game, in which side A played so many inputs at random and then conceded. */
async function openLostGame(page: Page, server: Host, scenario: string, inputs: number) {
  const folder = join(server.data, "records");
  const batch = `simulate ${scenario} --games 1 --seed 1 --players random,quick --save`;
  execFileSync(BINARY, [...batch.split(" "), folder], { stdio: "ignore" });
  const source = { record: readFileSync(join(folder, readdirSync(folder)[0] ?? ""), "utf8") };
  const seating = { seats: { a: "person", b: { computer: "quick" } } };
  const whole = await server.ask("POST", "games", { source, seating });
  const { id } = await server.ask("POST", `games/${whole.id}/branch`, { inputs });
  await server.ask("POST", `games/${id}/concede`);
  await page.goto(`${server.url}#/game/${id}`);
  return id;
}

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
const mistakes = (page: Page) =>
  page.getByRole("region", { name: "United States: the costliest decisions" }).getByRole("button");

test("the coach draws a better move, which can be tried in a new game", async ({
  page,
  server,
}) => {
  const id = await openLostGame(page, server, "bulge", 45);
  const old = await record(server, page);
  await button(page, "Ask the coach").click();
  await expect(page.getByRole("progressbar", { name: "The review" })).toBeVisible();
  const chart = page.getByRole("figure", { name: "The chance of winning" });
  await expect(chart).toContainText(/Dice in all.*Decisions in all/, REVIEW);
  await chart.getByRole("slider").press("Home");
  await expect(chart).toContainText("The fighting begins.");

  await mistakes(page)
    .filter({ hasText: /Better: .*(Advance|Run)/ })
    .first()
    .click();
  await expect(page.getByTestId("instruction")).toHaveText(/United States gave up \d+% here/);
  await expect(page.locator("[data-drawn=better] [data-cues] polyline").first()).toBeAttached();
  await page
    .getByRole("region", { name: "Mistake" })
    .getByRole("button", { expanded: false })
    .click();
  await expect(page.locator("[data-drawn=played]")).toBeVisible();

  await button(page, "Try again from here").click();
  await page.waitForURL(({ hash }) => !hash.includes(id));
  await expect(page.getByTestId("panel")).toContainText("Your move · United States");
  expect(await settled(page)).toBe("deciding");
  const { inputs } = await record(server, page);
  expect(inputs).toEqual(old.inputs.slice(0, inputs.length));
  expect(await server.ask("GET", `games/${id}/record`)).toEqual(old);
});

test("a replay has hints, and leads to its position", async ({ page, server }) => {
  const id = await openLostGame(page, server, "bulge", 45);
  await button(page, "Step through the battle").click();
  await expect(button(page, "Hint")).toBeDisabled();
  await button(page, /^Next$/).click();
  await button(page, "Hint").click();
  await expect(page.getByRole("region", { name: "Hint" })).toContainText("Deploy", REVIEW);
  const edit = page.getByRole("link", { name: "Edit this position" });
  await expect(edit).toHaveAttribute("href", `#/position/${id}/1`);
  await button(page, /^Next$/).click();
  await expect(page.getByRole("region", { name: "Hint" })).toHaveCount(0);
});

test("the coach fits a phone", async ({ phone, server }) => {
  await openLostGame(phone, server, "crossroads", 32);
  await tap(button(phone, "Ask the coach"));
  await expect(mistakes(phone).first()).toBeVisible(REVIEW);
  await expectBigTargets(phone);
  await expectNoSidewaysScroll(phone);
  await tap(mistakes(phone).first());
  await expect(phone.locator("[data-drawn=better]")).toBeVisible();
  await expectBigTargets(phone);
  await tap(button(phone, "Back to the coach"));
  await expect(mistakes(phone).first()).toBeVisible();
});
