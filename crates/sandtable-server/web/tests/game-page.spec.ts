/** The game page, tried on the starter battle. */

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, expect, NEEDS_SERVER, type Page, PHONE, test } from "./fixtures";
import { act, drag, playToTheEnd, revision, settled, takeSuggestion } from "./game";
import { BINARY } from "./server";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name }).first();
const report = (page: Page) => page.locator("[role=log] [data-tone]").allTextContents();
const shown = async (page: Page) => [await revision(page), await report(page)];

async function begin(page: Page, name: string | RegExp = "Play as United States") {
  await button(page, name).click();
  return settled(page);
}

async function playUntil(page: Page, selector: string) {
  while ((await page.locator(selector).count()) === 0) {
    expect(await takeSuggestion(page), `the game ended before showing ${selector}`).not.toBe(
      "over",
    );
  }
}

async function download(page: Page): Promise<string> {
  const downloaded = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).first().click();
  return (await downloaded).path();
}

test("a battle is finished from the prompts, then downloaded, opened and stepped through", async ({
  page,
}) => {
  await begin(page);
  await playUntil(page, "[role=log] [role=img]");
  const before = await shown(page);
  await page.reload();
  await settled(page);
  expect(await shown(page)).toEqual(before);

  await playToTheEnd(page);
  const [result, whole] = [
    await page.locator("[data-testid=instruction]").innerText(),
    await report(page),
  ];
  const file = await download(page);
  const { winner } = JSON.parse(execFileSync(BINARY, ["replay", file, "--json"]).toString());
  const results = { a: "Victory for United States", b: "Victory for Germany", draw: "A draw" };
  expect(result).toBe(results[winner as keyof typeof results]);
  await expect(page.getByTestId("panel").getByText(result)).toHaveCount(1);

  await page.getByRole("link", { name: "Play another" }).click();
  await page.locator("nav input[type=file]").setInputFiles(file);
  expect(await begin(page, "Open the finished game")).toBe("over");
  await button(page, "Step through the battle").click();
  await expect.poll(() => report(page)).toEqual([]);
  await page.keyboard.press("ArrowRight");
  await expect.poll(async () => (await report(page))[0]).toBe(whole[0]);
  await page.getByRole("slider").press("End");
  await expect.poll(() => report(page)).toEqual(whole);
});

test("events are played back in turn, and can be skipped", async ({ visit }) => {
  const page = await visit(DESKTOP, "Slow");
  const playing = page.locator('[data-state="playing"]');
  await button(page, "Play as Germany").click();
  await expect(page.locator("[data-revision]")).toBeVisible();
  while ((await playing.count()) === 0) {
    const before = await revision(page);
    await page.locator("[data-testid=choice] .button:enabled").first().click();
    await expect.poll(() => revision(page)).not.toBe(before);
  }
  const [told, choices] = await playing.evaluate((game) =>
    ["[role=log] [data-tone]", "[data-testid=choice]"].map(
      (part) => game.querySelectorAll(part).length,
    ),
  );
  expect(choices).toBe(0);
  await expect(page.locator("[data-testid=caption]")).toBeVisible();
  await page.keyboard.press("Escape");
  await settled(page);
  expect((await report(page)).length).toBeGreaterThan(told ?? Number.NaN);
});

test("a decision is made by its number key and taken back by Undo", async ({ page }) => {
  await button(page, "Two players").click();
  await begin(page, "Begin");
  let before = await report(page);
  while (await button(page, "Undo").isDisabled()) {
    before = await report(page);
    const key = await page.locator("[data-testid=choice] .shortcut").first().innerText();
    await act(page, () => page.keyboard.press(key));
  }
  await act(page, () => button(page, "Undo").click());
  expect(await report(page)).toEqual(before);
});

test("with secrets, the table is covered whenever the screen changes hands", async ({ page }) => {
  await button(page, "Two players").click();
  await page.getByLabel("Keep secrets").check();
  expect(await begin(page, "Begin")).toBe("covered");
  const first = await page.getByRole("heading").innerText();
  await button(page, "Show the table").click();
  await playUntil(page, "[data-state=covered]");
  expect(await page.getByRole("heading").innerText()).not.toBe(first);
  await expect(page.locator("[role=application], [role=log]")).toHaveCount(0);
});

test(
  "a second page keeps up, and the page recovers from a killed server",
  NEEDS_SERVER,
  async ({ page, server, visit }) => {
    const second = await visit(DESKTOP);
    await begin(page);
    await second.goto(page.url());
    await settled(second);
    await takeSuggestion(page);
    const before = await shown(page);
    await expect.poll(() => shown(second)).toEqual(before);

    await server.kill();
    await expect(page.getByText("Reconnecting")).toBeVisible();
    await server.start();
    await settled(page);
    expect(await shown(page)).toEqual(before);
    await takeSuggestion(page);
  },
);

test("a saved game is listed, continued from its record, and deleted", async ({ page }) => {
  await begin(page, "Play as Germany");
  await takeSuggestion(page);
  const before = await report(page);
  await page.getByRole("link", { name: "start page" }).click();
  const file = await download(page);
  await button(page, "Delete").click();
  await button(page, "Delete it").click();
  await expect(page.getByText("None yet")).toBeVisible();

  const picker = page.locator("nav input[type=file]");
  const buffer = Buffer.from('\ngame = "bolt-acton"');
  await picker.setInputFiles({ name: "typo.toml", mimeType: "text/plain", buffer });
  await expect(page.getByRole("alert")).toContainText(/typo.toml.*line 2.*`bolt-action`/s);
  await picker.setInputFiles(file);
  await begin(page, "Continue as Germany");
  expect(await report(page)).toEqual(before);
});

test("a line of the report opens its rule, which the reference can find", async ({
  page,
  server,
}) => {
  await begin(page);
  await playUntil(page, "[role=log] .modifiers");
  await page.locator("[role=log] .modifiers button").first().click();
  const id = await page.locator("dialog").getByTestId("rule-id").innerText();
  const text = await page.getByRole("dialog").getByRole("paragraph").first().innerText();

  await page.goto(server.url);
  await page.getByRole("link", { name: "Rules" }).click();
  await page.getByRole("searchbox").fill(`${id.toLowerCase()} ${text}`);
  await expect(page.getByTestId("rule-id")).toHaveText([id]);
});

test("the board zooms, pans and fits again", async ({ page }) => {
  await begin(page);
  const view = () =>
    page.locator("[role=application]").evaluate(({ viewBox }: SVGSVGElement) => {
      const { x, width } = viewBox.baseVal;
      return { x, width };
    });
  const whole = await view();
  await page.mouse.move(500, 450);
  await page.mouse.wheel(0, -500);
  await expect.poll(async () => (await view()).width).toBeLessThan(whole.width / 2);
  const close = await view();
  await page.locator("[role=application]").press("ArrowRight");
  await expect.poll(async () => (await view()).x).toBeGreaterThan(close.x);
  await button(page, "Show the whole board").click();
  await expect.poll(view).toEqual(whole);
  await drag(page, { x: 3, y: 450 }, { x: 200, y: 450 });
  await expect.poll(async () => (await view()).x).toBeLessThan(whole.x);
});

test("a phone can play, pinch and read the report by touch", async ({ phone: page }) => {
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  await expect(button(page, "Play as Germany")).toBeVisible();
  expect(await width()).toBe(PHONE.viewport.width);
  await button(page, "Play as Germany").tap();
  await settled(page);
  await act(page, () => page.locator("[data-testid=choice] .button:enabled").first().tap());
  expect(await width()).toBe(PHONE.viewport.width);

  const span = () =>
    page.locator("[role=application]").evaluate((svg: SVGSVGElement) => svg.viewBox.baseVal.width);
  const whole = await span();
  const touch = await page.context().newCDPSession(page);
  const fingers = (gap: number) => [-gap, gap].map((x, id) => ({ id, x: 195 + x, y: 280 }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(120) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(async () => whole / (await span())).toBeCloseTo(3, 1);

  await expect(page.locator("[role=log]")).not.toBeVisible();
  await page.getByRole("button", { name: "Report", exact: true }).tap();
  await expect(page.locator("[role=log]")).toBeVisible();
});

test("the rules that were ticked are the ones in force", async ({ page }) => {
  await button(page, "Choose rule by rule").click();
  const option = page.getByRole("dialog").locator("li:has(input:not(:checked))").first();
  const id = await option.getByRole("checkbox").inputValue();
  await option.getByRole("checkbox").click();
  await button(page, "Close").click();
  await begin(page);
  await button(page, "Briefing").click();
  await page.getByText("Rule changes in force").click();
  await page.locator("dialog").getByTitle(`Read rule ${id}`, { exact: true }).click();
  await expect(page.locator("dialog").getByTestId("rule-id")).toHaveText(id);
});

test("a double click makes one decision", NEEDS_SERVER, async ({ page }) => {
  await begin(page);
  let decisions = 0;
  page.on("request", (request) => {
    if (request.url().endsWith("/decide")) decisions += 1;
  });
  await takeSuggestion(page);
  await act(page, () => page.locator("[data-testid=choice] .primary").dblclick({ delay: 200 }));
  expect(decisions).toBe(2);
});

test("the strong computer is seen thinking, and a hint can be read and played", async ({
  page,
}) => {
  await button(page, "Strong computer").click();
  await button(page, "Play as United States").click();
  // It may come after any of the decisions below, and be gone before a locator would look again.
  const thinking = page.evaluate(
    () =>
      new Promise<void>((seen) => {
        const look = () => document.body.textContent.includes("The computer is thinking") && seen();
        new MutationObserver(look).observe(document.body, {
          subtree: true,
          childList: true,
          characterData: true,
        });
        look();
      }),
  );
  for (let decisions = 0; decisions < 4; decisions += 1) {
    await settled(page);
    await takeSuggestion(page);
  }
  await thinking;

  await button(page, "Hint").click();
  await expect(page.getByText("The computer would play")).toBeVisible();
  await page.locator("section[aria-label=Hint] [aria-expanded]").last().click();
  await act(page, () => page.keyboard.press("1"));
  await expect(page.locator("section[aria-label=Hint], [role=alert]")).toHaveCount(0);
});

test("a phone on its side gives the prompt the whole height", async ({ visit }) => {
  const page = await visit({ ...PHONE, viewport: { width: 844, height: 390 } });
  await begin(page);
  expect((await page.locator("[data-testid=panel]").boundingBox())?.height).toBeGreaterThan(330);
  await page.getByRole("button", { name: "Report", exact: true }).tap();
  await expect(page.locator("[role=log]")).toBeVisible();
});

test("a finished battle has a debrief", async ({ page, server }) => {
  const folder = join(server.data, "records");
  const batch = "simulate crossroads --games 1 --seed 1 --players quick,quick --save";
  execFileSync(BINARY, [...batch.split(" "), folder], { stdio: "ignore" });
  await page
    .locator("nav input[type=file]")
    .setInputFiles(join(folder, readdirSync(folder)[0] ?? ""));
  await page.getByRole("button", { name: "Open the finished game" }).click();
  await page.getByRole("button", { name: /^Debrief/ }).click();
  await expect(page.getByText("The rolls that swung it")).toBeVisible();
  await expect(page.locator("dialog figure")).toHaveCount(2);
});
