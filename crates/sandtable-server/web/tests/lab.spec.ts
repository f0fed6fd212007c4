import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectNoSidewaysScroll, tap } from "./app";
import { expect, NEEDS_SERVER, type Page, test } from "./fixtures";
import { settled } from "./game";
import { BINARY } from "./server";

const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name }).click();
const reaches = (page: Page, state: string) =>
  expect(page.locator(`[data-state="${state}"]`)).toBeVisible();
const played = (page: Page) =>
  page.getByRole("progressbar").evaluate((bar: HTMLProgressElement) => bar.value);

async function start(page: Page, pairs: number) {
  await page.getByLabel("Pairs of games").fill(String(pairs));
  await press(page, /^Play \S+ games/);
}

test("a comparison gives what the command line does, and its games can be watched", async ({
  page,
  server,
}) => {
  await page.getByRole("link", { name: "Lab" }).click();
  await page.getByRole("link", { name: "Tide of Iron" }).click();
  await page.getByLabel("The change").selectOption("TOI-H-PINNED");
  await expect(page.getByText("This also flips")).toBeVisible();
  await start(page, 6);
  await reaches(page, "finished");
  await expect(page.getByText("also turns off desperate")).toBeVisible();

  const line = "lab compare crossroads --toggle pinned --games 6 --json --checkpoints";
  const printed = execFileSync(BINARY, [...line.split(" "), join(server.data, "kept")]);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "JSON")]);
  expect(download.suggestedFilename()).toMatch(/^sandtable-lab-\d+\.json$/);
  expect(readFileSync(await download.path(), "utf8")).toBe(printed.toString());

  await page.getByLabel("Any pair").fill("6");
  await page.getByRole("button", { name: "After", exact: true }).click();
  expect(await settled(page)).toBe("over");
  await page.goBack();
  await press(page, "Delete");
  await press(page, "Delete the run");
  await expect(page.getByText("None yet")).toBeVisible();
});

test("searching bots check a finished run, once", async ({ page }) => {
  await page.getByRole("link", { name: "Lab" }).click();
  await page.getByRole("link", { name: "Tide of Iron" }).click();
  await page.getByLabel("The change").selectOption("TOI-H-SUPPRESS");
  await start(page, 2);
  await press(page, "Confirm with searching bots");
  await expect(page.getByRole("heading", { name: /checked by search\)$/ }).first()).toBeVisible();
  await reaches(page, "finished");
  await expect(page.getByRole("cell", { name: "agrees within noise" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Confirm with searching bots" })).toBeHidden();
});

test("a stored pack is tried, with its measures and maps", async ({ page, server }) => {
  const text = 'game = "tide-of-iron"\nneeds.normal = 3';
  await expect(page.getByRole("link", { name: "Lab" })).toBeVisible();
  await server.ask("POST", "packs/tide-of-iron", {
    id: "aim",
    revision: 0,
    name: "Aim & co",
    text,
  });
  await page.evaluate(() => {
    location.hash = `#/lab/tide-of-iron/try=${encodeURIComponent("Aim & co")}`;
  });
  await page.reload();
  await expect(page.getByLabel("The pack to try")).toHaveValue("Aim & co");
  await start(page, 2);
  await reaches(page, "finished");
  await expect(page.getByRole("heading", { name: "Crossroads: Aim & co" })).toBeVisible();
  await expect(page.getByRole("rowheader", { name: /^Op-fire questions/ })).toBeVisible();
  await expect(page.getByRole("img", { name: "Where they fell: after" })).toBeVisible();
});

test("a number is changed and swept, a scenario balanced and chosen switches ranked", async ({
  phone: page,
}) => {
  await expect(page.getByRole("link", { name: "Lab" })).toBeVisible();
  const open = () =>
    page.evaluate(() => {
      location.hash = "#/lab/tide-of-iron/change=needs.rapid";
    });
  await open();
  await page.getByLabel("New value").fill("2");
  await start(page, 1);
  await expect(page.getByRole("alert")).toContainText("needs.rapid=2 changes nothing");
  await press(page, "A sweep");
  await page.getByLabel("Values to try").fill("2, 5");
  await expectNoSidewaysScroll(page);
  await start(page, 1);
  await reaches(page, "finished");
  await expect(page.getByRole("cell", { name: "the present value" })).toBeVisible();
  await expectNoSidewaysScroll(page);

  await open();
  await press(page, "A ranking");
  await page.getByLabel("Flip in turn").selectOption({ label: "None (0)" });
  await expect(page.getByRole("button", { name: /^Play/ })).toBeDisabled();
  await page.getByRole("list", { name: "Switches to rank" }).getByRole("checkbox").nth(2).check();
  await start(page, 1);
  await expect(page.getByText("Finished: 2 games")).toBeVisible();

  await open();
  await press(page, "Balance");
  for (const bot of ["First bot", "Second bot"]) await page.getByLabel(bot).selectOption("random");
  await start(page, 2);
  await reaches(page, "finished");
  await expect(page.getByRole("rowheader", { name: "Play 7 rounds, not 6" })).toBeVisible();
  await expectNoSidewaysScroll(page);
});

test(
  "a run outlives the server, and can be cancelled and continued",
  NEEDS_SERVER,
  async ({ page, server }) => {
    await page.getByRole("link", { name: "Lab" }).click();
    await page.getByRole("link", { name: "Tide of Iron" }).click();
    await press(page, "A ranking");
    await start(page, 1_000_000);
    const isPast = (games: number) =>
      page.waitForFunction((it) => (document.querySelector("progress")?.value ?? 0) > it, games);
    await isPast(0);
    await press(page, "Cancel");
    await reaches(page, "cancelled");
    await press(page, "Continue");
    await reaches(page, "running");
    await server.restart();
    await page.reload();
    await reaches(page, "running");
    await isPast(await played(page));
    await press(page, "Cancel");
    await reaches(page, "cancelled");

    await server.restart();
    await page.reload();
    await reaches(page, "cancelled");
    expect(await played(page)).toBeGreaterThan(0);
  },
);

test("a stored list can be matched on a phone", async ({ phone: page, server }) => {
  const text = `name = "<b>Able</b>"\nnation = "us"\nunits = [{ unit = "infantry-squad" }]`;
  await expect(page.getByRole("link", { name: "Lab" })).toBeVisible();
  const limits = { points: null, event: null };
  await server.ask("POST", "lists/bolt-action", {
    id: "able",
    revision: 0,
    text,
    limits,
    rules: {},
  });
  await expectNoSidewaysScroll(page);
  await page.getByRole("link", { name: "Lab" }).click();
  await press(page, "Two lists");
  await page.getByLabel("First list").selectOption({ label: "<b>Able</b>" });
  await expectNoSidewaysScroll(page);
  await start(page, 2);
  await reaches(page, "finished");
  await expect(page.getByRole("heading", { name: "<b>Able</b>", exact: true })).toBeVisible();
  await expect(page.getByText("German Panzer IV")).toBeVisible();
  await expectNoSidewaysScroll(page);
});

test("the Lab's switches are its own, and Armies names any that it prices by", async ({
  phone: page,
}) => {
  const touch = (name: string) => tap(page.getByRole("button", { name }).first());
  const follow = (name: string) => tap(page.getByRole("link", { name }));
  const tickOne = async () => {
    await touch("Choose rule by rule");
    await tap(page.getByRole("dialog").getByRole("checkbox").first());
    await touch("Close");
  };
  await follow("Lab");
  await expect(page.getByLabel("Pairs of games")).toBeVisible();
  await tickOne();
  await follow("Armies");
  await touch("Germany");
  await tap(page.getByText("Rules and limits: Third Edition, no limits"));
  await expect(page.getByText("Choose rule by rule")).toHaveText("Choose rule by rule");
  await tickOne();
  await expect(page.getByText(/Third Edition, \d+ changed, no limits/)).toBeVisible();
  await touch("Second Edition");
  await follow("Lab");
  await expect(page.getByText(/Choose rule by rule \(\d+ changed/)).toBeVisible();
});
