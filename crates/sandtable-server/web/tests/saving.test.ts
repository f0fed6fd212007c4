/** What is stored stays stored: lists on two devices, and a long list of games. */

import type { Page } from "playwright-core";
import { expect } from "vitest";
import { type App, DESKTOP, PHONE, test } from "./harness";

const PARAS = `Title: Paras
Germany
Platoon Commander, Veteran, 3, x3 SMGs
2x Fallschirmjäger Squad, Veteran, 5, x1 LMG`;

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const name = (page: Page) => page.getByLabel("Name", { exact: true });

async function armies(app: App, device: typeof DESKTOP): Promise<Page> {
  const page = await app.visit(device);
  await page.getByRole("link", { name: "Armies", exact: true }).click();
  return page;
}

async function imported(app: App, device = DESKTOP): Promise<Page> {
  const page = await armies(app, device);
  await page.getByLabel("Paste a list").fill(PARAS);
  await button(page, "Import the text").click();
  return page;
}

async function saveAs(page: Page, title: string): Promise<void> {
  await name(page).fill(title);
  await button(page, "Save").click();
  await button(page, "Saved").waitFor();
}

async function titles(page: Page): Promise<string[]> {
  await button(page, "‹ All lists").click();
  await page.locator(".stored").first().waitFor();
  return page.locator(".stored > .button:first-child .face").allTextContents();
}

test("a list that was saved on a phone is not erased by the desktop", async ({ app }) => {
  const desktop = await imported(app);
  await saveAs(desktop, "First");
  const phone = await armies(app, PHONE);
  await phone.getByRole("button", { name: /^First/ }).click();
  await saveAs(phone, "From the phone");

  await desktop.reload();
  await expect.poll(() => name(desktop).inputValue()).toBe("From the phone");
  await button(desktop, "Saved").waitFor();

  await name(desktop).fill("From the desktop");
  await saveAs(phone, "From the phone again");
  // The desktop hears of it when it tries to save, unless it has looked already.
  await button(desktop, "Save").or(button(desktop, "Drop my changes")).waitFor();
  if (await button(desktop, "Save").isVisible()) await button(desktop, "Save").click();
  await desktop.getByText("has been changed in another tab or device").waitFor();
  await button(desktop, "Save as a new list").click();
  await button(desktop, "Saved").waitFor();
  expect(await titles(desktop)).toEqual(["From the desktop", "From the phone again"]);
});

test("a list keeps its points limit, and a double click saves it once", async ({ app }) => {
  const page = await imported(app);
  await page.getByText("Rules and limits").click();
  await page.getByLabel("Points limit").fill("100");
  await button(page, "1 problem").waitFor();
  await page.reload();
  await button(page, "1 problem").waitFor();
  await button(page, "Save").dblclick();
  await button(page, "Saved").waitFor();
  expect(await titles(page)).toEqual(["Paras"]);

  const phone = await armies(app, PHONE);
  await phone.getByRole("button", { name: /^Paras/ }).click();
  await phone.getByText("Third Edition, 100 points").waitFor();
  await button(phone, "1 problem").waitFor();
});

test("a save that fails says so where the player is looking", async ({ app }) => {
  const page = await imported(app, PHONE);
  await page.getByText("legal", { exact: true }).waitFor();
  await page.getByLabel("Add a unit").last().scrollIntoViewIfNeeded();
  await app.server.kill();
  await button(page, "Save").click();
  const box = await page.getByText("Not saved").boundingBox();
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
  expect(box?.y).toBeGreaterThan(0);
  expect(box?.y).toBeLessThan(200);
});

test("the list of games has pages", async ({ app }) => {
  const seating = { seats: { a: "person", b: "person" } };
  for (const scenario of ["crossroads", ...Array(20).fill("bulge")]) {
    const body = JSON.stringify({ source: { scenario }, seating });
    await fetch(`${app.server.url}api/games`, { method: "POST", headers: app.server.asHost, body });
  }
  const page = await app.visit();
  const rows = page.locator(".saved li");
  await expect.poll(() => rows.count()).toBe(20);
  await button(page, "Older games ›").click();
  await expect.poll(() => rows.count()).toBe(1);
  expect(await rows.textContent()).toContain("Crossroads");
  await button(page, "‹ Newer games").click();
  await expect.poll(() => rows.count()).toBe(20);
});

test("two players keep secrets unless the scenario has none", async ({ app }) => {
  const page = await app.visit();
  await button(page, "Two players").click();
  expect(await page.getByLabel("Keep secrets").isChecked()).toBe(false);
  await page.getByRole("button", { name: /^The Fortified Line/ }).click();
  await expect.poll(() => page.getByLabel("Keep secrets").isChecked()).toBe(true);
});
