/** What is stored stays stored: lists on two devices, and a save that fails. */

import { expect, NEEDS_SERVER, type Page, test } from "./fixtures";

const PARAS = `Title: Paras
Germany
Platoon Commander, Veteran, 3, x3 SMGs
2x Fallschirmjäger Squad, Veteran, 5, x1 LMG`;

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const name = (page: Page) => page.getByLabel("Name", { exact: true });

async function armies(page: Page) {
  await page.getByRole("link", { name: "Armies", exact: true }).click();
}

async function imported(page: Page) {
  await armies(page);
  await page.getByLabel("Paste a list").fill(PARAS);
  await button(page, "Import the text").click();
}

async function saveAs(page: Page, title: string): Promise<void> {
  await name(page).fill(title);
  await button(page, "Save").click();
  await expect(button(page, "Saved")).toBeVisible();
}

async function expectLists(page: Page, titles: string[]) {
  await button(page, "‹ All lists").click();
  await expect(page.getByRole("button", { name: /^Delete / })).toHaveCount(titles.length);
  for (const title of titles) await expect(button(page, `Delete ${title}`)).toBeVisible();
}

test(
  "a list that was saved on a phone is not erased by the desktop",
  NEEDS_SERVER,
  async ({ page: desktop, phone }) => {
    await imported(desktop);
    await saveAs(desktop, "First");
    await armies(phone);
    await phone.getByRole("button", { name: /^First/ }).click();
    await saveAs(phone, "From the phone");

    await desktop.reload();
    await expect(name(desktop)).toHaveValue("From the phone");
    await expect(button(desktop, "Saved")).toBeVisible();

    // With no timer to make it look, the desktop hears of the change when it tries to save.
    await desktop.addInitScript(() => Object.assign(window, { setInterval() {} }));
    await desktop.reload();
    await expect(desktop.getByRole("status")).toContainText("235 points");
    await name(desktop).fill("From the desktop");
    await saveAs(phone, "From the phone again");
    await button(desktop, "Save").click();
    await expect(desktop.getByText("has been changed in another tab or device")).toBeVisible();
    await button(desktop, "Save as new").click();
    await expect(button(desktop, "Saved")).toBeVisible();
    await expectLists(desktop, ["From the desktop", "From the phone again"]);
  },
);

test(
  "a list keeps its points limit, and a double click saves it once",
  NEEDS_SERVER,
  async ({ page, phone }) => {
    await imported(page);
    await page.getByText("Rules and limits").click();
    await page.getByLabel("Points limit").fill("100");
    await expect(button(page, "1 problem")).toBeVisible();
    await page.reload();
    await expect(button(page, "1 problem")).toBeVisible();
    await button(page, "Save").dblclick();
    await expect(button(page, "Saved")).toBeVisible();
    await expectLists(page, ["Paras"]);

    await armies(phone);
    await phone.getByRole("button", { name: /^Paras/ }).click();
    await expect(phone.getByText("Third Edition, 100 points")).toBeVisible();
    await expect(button(phone, "1 problem")).toBeVisible();
  },
);

test(
  "a save that fails says so where the player is looking",
  NEEDS_SERVER,
  async ({ phone: page, server }) => {
    await imported(page);
    await expect(page.getByText("legal", { exact: true })).toBeVisible();
    await page.getByRole("button", { name: "Add a unit" }).last().scrollIntoViewIfNeeded();
    await server.kill();
    await button(page, "Save").click();
    const box = await page.getByText("Not saved").boundingBox();
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
    expect(box?.y).toBeGreaterThan(0);
    expect(box?.y).toBeLessThan(200);
    expect(box?.width).toBeGreaterThan(300);
  },
);

test(
  "a list is called saved only once it is, and is priced again after an outage",
  NEEDS_SERVER,
  async ({ phone: page, server }) => {
    await imported(page);
    await saveAs(page, "Paras");
    const [{ id, revision }] = await server.ask("GET", "lists/bolt-action");
    await server.ask("DELETE", `lists/bolt-action/${id}/${revision}`);
    await page.reload();
    await expect(page.getByText("has been deleted")).toBeVisible();

    await server.kill();
    await button(page, "Save as new").click();
    await expect(page.getByText("Not saved: Sandtable is not answering")).toBeVisible();
    await expect(button(page, "Saved")).toHaveCount(0);
    await name(page).fill("Again");
    await expect(page.getByRole("status")).toBeEmpty();

    await server.start();
    await button(page, "Save as new").click();
    await expect(button(page, "Saved")).toBeVisible();
    await expect(page.getByRole("status")).toContainText("235 points");
    await expect(page.getByRole("alert")).toHaveCount(0);
    expect(await server.ask("GET", "lists/bolt-action")).toMatchObject([{ title: "Again" }]);
  },
);
