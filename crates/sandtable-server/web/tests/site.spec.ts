/** What only the static site does. The other files run against it too, but for their @server tests. */

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { record } from "./app";
import { expect, type Page, test } from "./fixtures";
import { playToTheEnd, revision, settled, takeSuggestion } from "./game";
import { Server } from "./server";
import { openYourData, section } from "./sharing";
import { SITE, type Site } from "./site";

const folder = SITE ?? "";
const button = (page: Page, name: string) => page.getByRole("button", { name });
const isKeptOffline = (page: Page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller);
const TWO_PEOPLE = { seats: { a: "person", b: "person" } };

async function begin(page: Page) {
  await button(page, "Play as United States").click();
  await settled(page);
}

test("a battle is played offline across a reload, to the binary's digest", async ({
  phone,
  server,
}, info) => {
  await isKeptOffline(phone);
  await server.kill();
  await phone.context().setOffline(true);
  await phone.reload();
  await begin(phone);
  for (let choices = 0; choices < 8; choices++) await takeSuggestion(phone);
  const before = await revision(phone);
  await phone.reload();
  await settled(phone);
  expect(await revision(phone)).toBe(before);
  await playToTheEnd(phone);
  const ours = await record(server, phone);

  const native = new Server(info.outputPath("native"), ["--test-seed", "1"]);
  await native.start();
  try {
    const [{ seating }] = await server.ask("GET", "games");
    const { id } = await native.ask("POST", "games", { source: { scenario: "bulge" }, seating });
    // Dice and the computer's moves follow from the seed, so only the player's decisions are given.
    for (let open = await native.ask("POST", `games/${id}/open`); !open.update.winner; ) {
      const { revision } = open.update;
      if (open.update.awaits === "a") {
        const decision = ours.inputs[revision].input.decision[1];
        await native.ask("POST", `games/${id}/decide`, { revision, decision });
      }
      open = await native.ask("POST", `games/${id}/open`);
    }
    expect(ours.digest).toMatch(/^[0-9a-f]{64}$/);
    expect((await native.ask("GET", `games/${id}/record`)).digest).toBe(ours.digest);
  } finally {
    await native.kill();
  }
});

test("it can be installed, and is at most 3 MB compressed", async ({ page }) => {
  await isKeptOffline(page);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true });
  const sizes = files
    .filter((it) => it.isFile())
    .map((it) => gzipSync(readFileSync(join(it.parentPath, it.name))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(3_000_000);
});

test("two tabs share a game, and neither undoes the other's work", async ({ page, server }) => {
  await begin(page);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await settled(second);
  for (const [mover, other] of [
    [page, second],
    [second, page],
  ] as const) {
    await takeSuggestion(mover);
    await expect.poll(() => revision(other)).toBe(await revision(mover));
  }

  const body = JSON.stringify({ source: { scenario: "bulge" }, seating: TWO_PEOPLE });
  const makeFive = `Promise.all([1, 2, 3, 4, 5].map(async () =>
    (await sendToSandtable("games", ${JSON.stringify({ method: "POST", body })})).status))`;
  const statuses = await Promise.all([page, second].map((tab) => tab.evaluate(makeFive)));
  expect(statuses.flat()).toEqual(Array(10).fill(200));
  expect(await server.ask("GET", "games")).toHaveLength(11);
});

test("a lab run goes on in another tab, on several workers", async ({ page, server }) => {
  await page.getByRole("link", { name: "Lab" }).click();
  await page.getByRole("link", { name: "Tide of Iron" }).click();
  await page.getByLabel("The change").selectOption("TOI-H-PINNED");
  await page.getByLabel("Pairs of games").fill("40");
  await page.getByRole("button", { name: /^Play \S+ games/ }).click();
  const played = async () => (await server.ask("GET", "lab/runs"))[0]?.played;
  await expect.poll(played).toBeGreaterThan(4);
  // The keeper, the one that planned the run, and those that play it.
  expect(page.workers().length).toBeGreaterThanOrEqual(4);
  const next = await page.context().newPage();
  const address = page.url();
  await page.close();
  await next.goto(address);
  (server as Site).page = next;
  await expect.poll(played, { timeout: 200_000 }).toBe(80);
});

test("full storage is said plainly, and nothing is shown that was not stored", async ({
  page,
  server,
}) => {
  await isKeptOffline(page);
  // Set before the first write, since Chromium then remembers how much room it has.
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  const { usage } = await devtools.send("Storage.getUsageAndQuota", { origin });
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 120_000 });
  await begin(page);
  const full = page.getByText("This browser's storage is full");
  while (!(await full.isVisible())) {
    const moved = `[data-state=deciding]:not([data-revision="${await revision(page)}"])`;
    await page.locator("[data-testid=choice] .primary").click();
    await expect(full.or(page.locator(moved)).first()).toBeVisible();
  }
  const [{ id }] = await server.ask("GET", "games");
  const stored = await page.evaluate(
    (group) =>
      new Promise((done) => {
        indexedDB.open("sandtable").onsuccess = ({ target }) => {
          const rows = (target as IDBOpenDBRequest).result.transaction("rows").objectStore("rows");
          const count = rows.count(IDBKeyRange.bound([group, "revision/"], [group, "revision0"]));
          count.onsuccess = () => done(count.result);
        };
      }),
    `game/${id}`,
  );
  expect(stored).toBe((await revision(page)) + 1);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await takeSuggestion(page);
});

test("blocked storage is said plainly, and the odds still work", async ({
  server,
  launchOptions,
}, info) => {
  const profile = info.outputPath("profile");
  mkdirSync(join(profile, "Default"), { recursive: true });
  const noSiteData = { profile: { default_content_setting_values: { cookies: 2 } } };
  writeFileSync(join(profile, "Default/Preferences"), JSON.stringify(noSiteData));
  const browser = await chromium.launchPersistentContext(profile, launchOptions);
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    const blocked = page.getByText("does not let Sandtable store anything");
    await expect(blocked).toBeVisible();
    await button(page, "Dismiss").click();
    await button(page, "Play as United States").click();
    await expect(blocked).toBeVisible();
    await page.getByRole("link", { name: "Odds" }).click();
    await expect(page.getByText(/\d%/).first()).toBeVisible();
  } finally {
    await browser.close();
  }
});

test("a new version waits until every tab is closed", async ({ page, server }, info) => {
  await isKeptOffline(page);
  const newer = info.outputPath("newer");
  cpSync(folder, newer, { recursive: true });
  const edit = (file: string, from: RegExp, to: string) => {
    const text = readFileSync(join(newer, file), "utf8");
    expect(text).toMatch(from);
    writeFileSync(join(newer, file), text.replace(from, to));
  };
  edit("index.html", /<body>/, "<body data-newer>");
  edit("sw.js", /(url:"index\.html",revision:")/, "$1newer");
  await begin(page);
  await server.kill();
  (server as Site).folder = newer;
  await server.start();

  const hasNewerWaiting = () =>
    page.evaluate(async () => !!(await (await navigator.serviceWorker.ready).update()).waiting);
  await expect.poll(hasNewerWaiting).toBe(true);
  await takeSuggestion(page);
  const [game, before] = [page.url(), await revision(page)];
  await page.goto(`${server.url}?again`);
  await expect(page.getByText("A new version is ready")).toBeVisible();
  await expect(page.locator("[data-newer]")).toHaveCount(0);

  const context = page.context();
  const activated = context
    .serviceWorkers()
    .at(-1)
    ?.evaluate(`new Promise((done) => {
    const look = () => (serviceWorker.state === "activated" ? done() : setTimeout(look, 50));
    look();
  })`);
  await page.close();
  await activated;
  const next = await context.newPage();
  await next.goto(game);
  await settled(next);
  await expect(next.locator("[data-newer]")).toHaveCount(1);
  expect(await revision(next)).toBe(before);
});

test("play by link says that it needs a server", async ({ page, server }) => {
  await expect(page.getByText(/needs a server/)).toBeVisible();
  const remote = { source: { scenario: "bulge" }, seating: { ...TWO_PEOPLE, remote: true } };
  await expect(server.ask("POST", "games", remote)).rejects.toThrow("needs a server");
});

test("the browser is asked to keep its storage, at the first save and on request", async ({
  page,
}) => {
  // This browser refuses twice, and then agrees.
  await page.addInitScript(() => {
    let asked = 0;
    navigator.storage.persist = async () => ++asked > 2;
    navigator.storage.persisted = async () => asked > 2;
  });
  await page.reload();
  await begin(page);
  await openYourData(page);
  const storage = section(page, "This browser’s storage");
  await expect(storage).toContainText(/uses [\d.]+ MB.*has not agreed/);
  await storage.getByRole("button").click();
  await expect(storage).toContainText("did not agree");
  await storage.getByRole("button").click();
  await expect(storage).toContainText("has agreed to keep it all");
  await expect(storage.getByRole("button")).toHaveCount(0);
});
