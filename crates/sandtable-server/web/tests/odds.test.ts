import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { BINARY, PHONE, test } from "./harness";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const means = (page: Page) =>
  page.locator(".results figcaption").first().locator("b").allTextContents();

test("the Odds page follows each change on a phone, and its address holds the question", async ({
  app,
}) => {
  const page = await app.visit(PHONE);
  await page.getByRole("link", { name: "Odds" }).click();
  await expect.poll(() => means(page)).toEqual(["2.50"]);
  await press(page, "Hard");
  await expect.poll(() => page.locator(".dock").textContent()).toContain("1.25");
  await press(page, "Stay up or Go Down");
  await expect.poll(() => means(page)).toEqual(["1.25", "0.42"]);
  await press(page, "Against Second Edition");
  await expect.poll(() => means(page)).toEqual(["1.25", "0.83"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
    PHONE.viewport.width,
  );

  await page.waitForURL(/2e/);
  const other = await app.visit();
  await other.goto(page.url());
  await expect.poll(() => means(other)).toEqual(["1.25", "0.83"]);
});

test("units are picked from the catalogue, and a forbidden shot names its rule", async ({
  app,
}) => {
  const page = await app.visit();
  await page.getByRole("link", { name: "Odds" }).click();
  await page.getByRole("slider").fill("30");
  await page.locator(".results .alert").getByText("BA-WPN-1").waitFor();
  const pick = (card: string, label: string) =>
    page.getByRole("region", { name: card }).getByLabel("Unit").selectOption({ label });
  await pick("Firer", "Panther");
  await pick("Target", "Tiger I");
  await page.locator(".results").getByText("Worst damage").waitFor();
});

test("a finished battle has a debrief", async ({ app }) => {
  const page = await app.visit();
  const folder = join(app.server.data, "records");
  const batch = "simulate crossroads --games 1 --seed 1 --players quick,quick --save";
  execFileSync(BINARY, [...batch.split(" "), folder], { stdio: "ignore" });
  await page
    .locator("nav input[type=file]")
    .setInputFiles(join(folder, readdirSync(folder)[0] ?? ""));
  await page.getByRole("button", { name: "Open the finished game" }).click();
  await page.getByRole("button", { name: /^Debrief/ }).click();
  await page.getByText("The rolls that swung it").waitFor();
  expect(await page.locator(".debrief figure").count()).toBe(2);
});
