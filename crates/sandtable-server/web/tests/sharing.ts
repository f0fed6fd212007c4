/** Takes things from one Sandtable to another. */

import { readFile } from "node:fs/promises";
import { expect, type Page } from "./fixtures";
import type { Host } from "./server";

/** Leaves `page` for good. A browser that visits after this finds a Sandtable that keeps nothing. */
export async function startAfresh(server: Host, page: Page): Promise<void> {
  await page.context().close();
  await server.kill();
  server.data += "-afresh";
  await server.start();
}

export const section = (page: Page, name: string) =>
  page.getByRole("region", { name, exact: true });

export async function openYourData(page: Page): Promise<void> {
  await page.goto(page.url().replace(/(#.*)?$/, "#/"));
  await page.getByRole("link", { name: "Your data" }).click();
  await expect(page.getByText("So far that is")).toBeVisible();
}

export async function downloaded(page: Page, button: string): Promise<Buffer> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button, exact: true }).click();
  return readFile(await (await download).path());
}

export const importFile = (page: Page, buffer: Buffer) =>
  section(page, "Import")
    .locator("[type=file]")
    .setInputFiles({ name: "mine.sandtable", mimeType: "application/octet-stream", buffer });

export const CLUB = `game = "bolt-action"

[[rules]]
id = "fog"
title = "Morning fog"
at = "to-hit"
add = -1
`;

export const PARAS = `Title: <b>Paras</b>
Germany
Platoon Commander, Veteran, 3, x3 SMGs
2x Fallschirmjäger Squad, Veteran, 5, x1 LMG`;

export const MILL = `# Ours.
game = "bolt-action"
title = "The Mill"
a.army = "us-1000"
b.army = "germany-1000"
table.seed = 4
`;
