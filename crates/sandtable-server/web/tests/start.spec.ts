/** The start page. */

import { record, scenarios, tap } from "./app";
import { expect, NEEDS_SERVER, type Page, test } from "./fixtures";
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

test("the list of games has pages", async ({ page, server }) => {
  const seating = { seats: { a: "person", b: "person" } };
  for (const scenario of ["crossroads", ...Array(20).fill("bulge")]) {
    await server.ask("POST", "games", { source: { scenario }, seating });
  }
  await page.reload();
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

test("the forces on offer are those of the chosen rules", async ({ phone: page, server }) => {
  const american = button(page, "Play as United States");
  const points = async () => Number(/(\d+) points/.exec(await american.innerText())?.[1]);
  await expect.poll(points).toBeGreaterThan(0);
  const third = await points();
  await tap(button(page, "Second Edition"));
  await expect.poll(points).toBeGreaterThan(third);
  const second = await points();
  await page.reload();
  await expect.poll(points).toBe(second);

  await tap(american);
  await settled(page);
  const units: { side: string; points: number }[] = (await record(server, page)).setup.units;
  const fielded = units.filter(({ side }) => side === "a");
  expect(fielded.reduce((sum, unit) => sum + unit.points, 0)).toBe(second);
});

test("a custom battle outlasts a reload, half made or ready to play", async ({ phone: page }) => {
  const open = () => tap(scenarios(page).getByText("Custom battle"));
  await open();
  await page.getByLabel("Battle", { exact: true }).selectOption({ label: "Demolition" });
  const seed = await page.getByLabel("Seed for the terrain").inputValue();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("Demolition");
  await page.reload();
  await open();
  await expect(page.getByLabel("Battle", { exact: true })).toHaveValue("demolition");
  await expect(page.getByLabel("Seed for the terrain")).toHaveValue(seed);
  await tap(button(page, "Use this battle"));
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Demolition");
  await tap(button(page, "Play as"));
  await settled(page);
});

test(
  "a host who tries the friend's link is still given their own seat, on any device",
  NEEDS_SERVER,
  async ({ phone: page, server }) => {
    await tap(button(page, "A friend, by link"));
    await tap(button(page, "Play as United States"));
    await settled(page);
    const id = new URL(page.url()).hash.split("/")[2];
    await page.evaluate(() => localStorage.removeItem("sandtable.links"));
    const links: { role: string; key: string }[] = await server.ask("GET", `games/${id}/links`);
    const friends = links.find(({ role }) => role === "b")?.key ?? "";
    await page.goto(`${server.url}#/game/${id}/${friends}`);
    await expect
      .poll(() => page.evaluate(() => localStorage["sandtable.links"]))
      .toContain(friends);

    await page.goto(`${server.url}#/`);
    await tap(page.getByRole("link", { name: "You as United States" }));
    await settled(page);
    expect(page.url()).not.toContain(friends);
    const { update } = await server.ask("POST", `games/${id}/open`);
    expect(update.viewer).toBe("a");
  },
);
