/** The start page. */

import { expect, type Page, test } from "./fixtures";
import { settled } from "./game";

const button = (page: Page, name: string) => page.getByRole("button", { name }).first();

test("the start page opens as it was left, with the way back into the last game", async ({
  page,
}) => {
  await button(page, "Tide of Iron").click();
  await button(page, "Base game").click();
  await button(page, "Play as United States").click();
  await settled(page);
  const address = page.url();
  await page.getByRole("link", { name: "start page" }).click();
  await page.reload();
  await expect(page.getByRole("button", { name: "Base game", pressed: true })).toBeVisible();

  await page.getByRole("link", { name: "Odds" }).click();
  await expect(page.getByRole("button", { name: "Base game", pressed: true })).toBeVisible();
  await page.getByRole("link", { name: "Play" }).click();
  await page.getByRole("link", { name: "Resume: Crossroads" }).click();
  expect(page.url()).toBe(address);
});

test("a battle is chosen and begun by keyboard, in a browser that stores nothing", async ({
  page,
  server,
}) => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { value: null }));
  await page.reload();
  await page.goto(server.hostLink);
  await button(page, "Desert Raid").press("Enter");
  await expect(page.locator("h1:focus")).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(
    page.locator("[data-state]").getByRole("heading", { name: "Desert Raid" }),
  ).toBeVisible();
});

test("the list of games has pages", async ({ server, visit }) => {
  const seating = { seats: { a: "person", b: "person" } };
  for (const scenario of ["crossroads", ...Array(20).fill("bulge")]) {
    await server.ask("POST", "games", { source: { scenario }, seating });
  }
  const page = await visit();
  const rows = page.getByRole("region", { name: "Your games" }).getByRole("listitem");
  await expect(rows).toHaveCount(20);
  await button(page, "Older games ›").click();
  await expect(rows).toHaveCount(1);
  await expect(rows).toContainText("Crossroads");
  await button(page, "‹ Newer games").click();
  await expect(rows).toHaveCount(20);
});

test("two players keep secrets unless the scenario has none", async ({ page }) => {
  await button(page, "Two players").click();
  await expect(page.getByLabel("Keep secrets")).not.toBeChecked();
  await page.getByRole("button", { name: /^The Fortified Line/ }).click();
  await expect(page.getByLabel("Keep secrets")).toBeChecked();
});
