/** A club's server, as its host and its members use it. */

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import { expectBigTargets, expectNoSidewaysScroll, scenarios, tap } from "./app";
import { DESKTOP, expect, NEEDS_SERVER, type Page, PHONE, test, type Visit } from "./fixtures";
import { revision, settled, takeSuggestion } from "./game";

const ARMIES = resolve(import.meta.dirname, "../../../sandtable/tests/cli/armies");
/** A page asks what waits for it every 15 seconds. */
const TWO_GLANCES = { timeout: 35_000 };

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name }).first();
const goTo = (page: Page, name: string) =>
  page.getByRole("navigation").getByRole("link", { name, exact: true }).click();

/** Returns the members' link. */
async function openClub(host: Page): Promise<string> {
  await goTo(host, "Club");
  await button(host, "Make a members’ link").click();
  return host.getByLabel("The members’ link").inputValue();
}

async function join(visit: Visit, link: string, name: string, device = DESKTOP): Promise<Page> {
  const page = await visit(device, "Instant", link);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join").click();
  await expect(scenarios(page)).toBeVisible();
  return page;
}

async function askToBeNotified(page: Page) {
  await page.context().grantPermissions(["notifications"]);
  await goTo(page, "Club");
  await button(page, "Notify me of my move").click();
  await expect(button(page, "Notifications are on")).toBeVisible();
}

const notifications = (page: Page) =>
  page.evaluate(async () => {
    const [worker] = await navigator.serviceWorker.getRegistrations();
    return (await worker?.getNotifications())?.map(({ body, data }) => ({ body, opens: data }));
  });

async function playUntilItIsTheirMove(page: Page) {
  const game = page.locator('[data-state="deciding"], [data-state="waiting"]');
  while ((await game.getAttribute("data-state")) === "deciding") {
    const before = await revision(page);
    await page.locator("[data-testid=choice] .button:enabled").first().click();
    await expect.poll(() => revision(page)).not.toBe(before);
  }
}

async function bring(page: Page, list: string, points: number) {
  const army = page.getByRole("group", { name: "Your army" });
  await army.getByRole("combobox").first().selectOption("file");
  await army.locator("input[type=file]").setInputFiles(resolve(ARMIES, list));
  await expect(army.getByLabel("Saved list")).toContainText(`${points} points`);
}

test(
  "two members challenge each other with their own armies, and each is notified",
  NEEDS_SERVER,
  async ({ page: host, visit }) => {
    const link = await openClub(host);
    const red = await join(visit, link, "Red <b>");
    const blue = await join(visit, link, "Blue", PHONE);
    for (const member of [red, blue]) await askToBeNotified(member);

    await button(red, "Challenge a member").click();
    await red.getByLabel("Opponent").selectOption({ label: "Blue" });
    await red.getByLabel("Points a side").fill("400");
    await bring(red, "bulge-us.txt", 382);
    await red.getByLabel("Battle", { exact: true }).selectOption("seek-and-destroy");
    await button(red, "Send the challenge").click();
    await expect(red.getByText("You challenge Blue")).toBeVisible();

    await expect.poll(() => notifications(blue), TWO_GLANCES).toHaveLength(1);
    const [challenge] = (await notifications(blue)) ?? [];
    expect(challenge?.body).toMatch(/^Red <b> challenges you: /);
    await blue.goto(challenge?.opens);
    await expect(blue.getByText("400 points")).toBeVisible();
    await bring(blue, "us-marines.txt", 1014);
    await tap(button(blue, "Accept, and begin"));
    await expect(blue.getByRole("alert")).toContainText("1014 points, and the limit is 400");
    await bring(blue, "bulge-germany.txt", 370);
    await expect(blue.getByRole("alert")).toHaveCount(0);
    await expectNoSidewaysScroll(blue);
    await tap(button(blue, "Accept, and begin"));
    await playUntilItIsTheirMove(blue);
    await expect(blue.getByTestId("instruction")).toHaveText(
      "Waiting for Red <b> (United States)…",
    );

    await expect.poll(() => notifications(red), TWO_GLANCES).toHaveLength(1);
    const [move] = (await notifications(red)) ?? [];
    expect(move?.body).toMatch(/^Your move against Blue: /);
    await red.goto(move?.opens);
    expect(await settled(red)).toBe("deciding");
    await playUntilItIsTheirMove(red);
    await expect(red.getByTestId("instruction")).toHaveText("Waiting for Blue (Germany)…");
    await expect(blue.locator('[data-state="deciding"]')).toBeVisible();
  },
);

test(
  "a member's things are their own on any device, until the host removes them",
  NEEDS_SERVER,
  async ({ page: host, visit }) => {
    const link = await openClub(host);
    const red = await join(visit, link, "Red");
    const blue = await join(visit, link, "Blue");
    await expect(red.getByRole("link", { name: "Lab" })).toHaveCount(0);
    await expect(button(red, "A friend, by link")).toHaveCount(0);
    for (const name of ["Odds", "Armies", "Workshop", "Editor", "Companion", "Play"]) {
      await goTo(red, name);
      await red.waitForLoadState("networkidle");
      await expect(red.getByRole("main").getByRole("button").first()).toBeVisible();
      await expect(red.getByRole("alert")).toHaveCount(0);
      await expect(button(red, "Is it fair?")).toHaveCount(0);
    }
    await button(red, "Play as Germany").click();
    await settled(red);
    await takeSuggestion(red);
    await blue.goto(red.url());
    await expect(blue.getByText("no such game")).toBeVisible();

    await red.getByRole("link", { name: "start page" }).click();
    await goTo(red, "Club");
    await button(red, "Your personal link").click();
    const phone = await visit(PHONE, "Instant", await red.getByLabel("For you alone").inputValue());
    await expect(phone.getByRole("link", { name: "Resume" })).toBeVisible();
    expect(phone.url()).toMatch(/#\/$/);
    await goTo(phone, "Club");
    await expect(phone.getByText("You keep 1 of 100 games")).toBeVisible();
    await expectNoSidewaysScroll(phone);
    await expectBigTargets(phone);

    await host.reload();
    await button(host, "Replace").click();
    await button(host, "Make a new link").click();
    await expect(host.getByText("This link is new")).toBeVisible();
    const late = await visit(DESKTOP, "Instant", link);
    await late.getByLabel("Your name").fill("Late");
    await button(late, "Join").click();
    await expect(late.getByRole("alert")).toContainText("has been replaced");

    await button(host, "Manage Red").click();
    await button(host, "Remove from the club").click();
    await button(host, "Remove them").click();
    await expect(button(host, "Manage Red")).toHaveCount(0);
    await phone.reload();
    await expect(phone.getByText("the host has removed the member")).toBeVisible();
    await blue.goto(link);
    await expect(blue.getByRole("heading", { name: "The club" })).toBeVisible();
  },
);

test(
  "the host sets a webhook, and the running server tells it of a challenge",
  NEEDS_SERVER,
  async ({ page: host, visit }) => {
    const heard: unknown[] = [];
    const chat = createServer(async (request, response) => {
      heard.push(((await json(request)) as { content: string }).content);
      response.writeHead(204).end();
    });
    await once(chat.listen(0, "127.0.0.1").unref(), "listening");
    const red = await join(visit, await openClub(host), "@Red");
    const { port } = chat.address() as AddressInfo;
    await host.getByLabel("The webhook’s address").fill(`http://127.0.0.1:${port}/secret`);
    await button(host, "Save").click();
    await button(host, "Send a test").click();
    await expect(host.getByText("The test got through")).toBeVisible();

    await button(red, "Challenge a member").click();
    await red.getByRole("combobox", { name: "Scenario" }).selectOption({ label: "Crossroads" });
    await button(red, "Send the challenge").click();
    await expect.poll(() => heard.at(-1)).toBe("A challenge from ＠Red to anyone, for Crossroads");
    await expect(red.getByText("Discord or Slack")).toHaveCount(0);

    await once(chat.close(), "close");
    await button(host, "Send a test").click();
    await expect(host.getByRole("alert")).toContainText("could not be reached");
    await expect(host.getByRole("main")).not.toContainText("secret");
  },
);

test(
  "a member uses the companion, and leaves nothing to the next at a shared computer",
  NEEDS_SERVER,
  async ({ page: host, visit }) => {
    const link = await openClub(host);
    const page = await join(visit, link, "Red");
    await goTo(page, "Companion");
    await page.getByLabel("Forces and mission").selectOption({ label: "Battle of the Bulge" });
    await button(page, /^Start$/).click();
    await button(page, "Begin the battle").click();
    const next = page.getByRole("heading", { name: "Draw an order die" });
    await expect(next).toBeVisible();
    const table = page.url();
    await host.goto(table);
    await expect(host.getByText("no such companion game")).toBeVisible();

    await page.goto(new URL("#/editor/bolt-action", link).href);
    await page.getByLabel("Title", { exact: true }).fill("A secret plan");
    await goTo(page, "Club");
    const kept = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    await expect.poll(kept).toContain("A secret plan");
    await button(page, "Your personal link").click();
    const personal = await page.getByLabel("For you alone").inputValue();
    const reloaded = page.waitForEvent("load");
    await button(page, "Sign out of this browser").click();
    await reloaded;
    await expect(page.getByText("You need a link to come in")).toBeVisible();
    expect(await kept()).not.toMatch(/A secret plan|member/);

    await page.goto(personal);
    await expect(scenarios(page)).toBeVisible();
    await page.goto(table);
    await expect(next).toBeVisible();
  },
);
