import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { BINARY, PHONE, settled, test } from "./harness";

const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name }).click();
const reaches = (page: Page, state: string) =>
  page.locator(`.lab-run[data-state="${state}"]`).waitFor();
const played = (page: Page) =>
  page.getByRole("progressbar").evaluate((bar: HTMLProgressElement) => bar.value);
const fitsAPhone = async (page: Page) =>
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
    PHONE.viewport.width,
  );

async function start(page: Page, pairs: number) {
  await page.getByLabel("Pairs of games").fill(String(pairs));
  await press(page, /^Play [\d,]+ games/);
}

test("a comparison gives what the command line does, and its games can be watched", async ({
  app,
}) => {
  const page = await app.visit();
  await page.getByRole("link", { name: "Lab" }).click();
  await page.getByRole("link", { name: "Tide of Iron" }).click();
  await page.getByLabel("The change").selectOption("TOI-H-PINNED");
  await page.getByText("This also flips").waitFor();
  await start(page, 6);
  await reaches(page, "finished");
  await page.getByText("also turns off desperate").waitFor();

  const line = "lab compare crossroads --toggle pinned --games 6 --json --checkpoints";
  const printed = execFileSync(BINARY, [...line.split(" "), join(app.server.data, "kept")]);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "JSON")]);
  expect(download.suggestedFilename()).toMatch(/^sandtable-lab-\d+\.json$/);
  expect(readFileSync(await download.path(), "utf8")).toBe(printed.toString());

  await page.getByLabel("Any pair").fill("6");
  await page.getByRole("button", { name: "After", exact: true }).click();
  expect(await settled(page)).toBe("over");
  await page.goBack();
  await press(page, "Delete");
  await press(page, "Delete the run");
  await page.getByText("None yet").waitFor();
});

test("a run outlives the server, and can be cancelled and continued", async ({ app }) => {
  const page = await app.visit();
  await page.getByRole("link", { name: "Lab" }).click();
  await page.getByRole("link", { name: "Tide of Iron" }).click();
  await press(page, "Every rule");
  await start(page, 1_000_000);
  const isPast = (games: number) =>
    page.waitForFunction((it) => (document.querySelector("progress")?.value ?? 0) > it, games);
  await isPast(0);
  await press(page, "Cancel");
  await reaches(page, "cancelled");
  await press(page, "Continue");
  await reaches(page, "running");
  await app.server.kill();
  await app.server.start();
  await page.reload();
  await reaches(page, "running");
  await isPast(await played(page));
  await press(page, "Cancel");
  await reaches(page, "cancelled");

  await app.server.kill();
  await app.server.start();
  await page.reload();
  await reaches(page, "cancelled");
  expect(await played(page)).toBeGreaterThan(0);
});

test("a stored list can be matched on a phone", async ({ app }) => {
  const page = await app.visit(PHONE);
  const text = `name = "<b>Able</b>"\nnation = "us"\nunits = [{ unit = "infantry-squad" }]`;
  const body = JSON.stringify({ id: null, text, rules: {} });
  await page.getByRole("link", { name: "Lab" }).waitFor();
  const headers = app.server.asHost;
  await fetch(`${app.server.url}api/lists/bolt-action`, { method: "POST", body, headers });
  await fitsAPhone(page);
  await page.getByRole("link", { name: "Lab" }).click();
  await press(page, "Two lists");
  await page.getByLabel("First list").selectOption({ label: "<b>Able</b>" });
  await fitsAPhone(page);
  await start(page, 2);
  await reaches(page, "finished");
  await page.getByRole("heading", { name: "<b>Able</b>", exact: true }).waitFor();
  await page.getByText("German Panzer IV").waitFor();
  await fitsAPhone(page);
});
