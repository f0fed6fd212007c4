/** Games between people who are not at one screen, and games with real dice. */

import { chooseScenario, scenarios } from "./app";
import { DESKTOP, expect, NEEDS_SERVER, type Page, PHONE, test, type Visit } from "./fixtures";
import { act, settled, takeSuggestion } from "./game";
import type { Host } from "./server";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name }).first();
const report = (page: Page) => page.locator("[role=log] [data-tone]").allTextContents();
const state = (page: Page) => page.locator("[data-revision]").getAttribute("data-state");

const OPEN_TO_OTHERS = ["--host", "0.0.0.0"];

/** Opens the server to others, starts a game as its host, and returns the links that it gives. */
async function host(server: Host, visit: Visit, scenario: string) {
  await server.restart(...OPEN_TO_OTHERS);
  const page = await visit();
  await chooseScenario(page, scenario);
  expect(page.url()).toBe(`${server.url}#/`);
  await button(page, "A friend, by link").click();
  await button(page, "Play as United States").click();
  // The links name this machine's address on its network, and the tests keep to loopback.
  const link = async (label: string) =>
    server.url + new URL(await page.getByLabel(label).inputValue()).hash;
  const links = { seat: await link("To play Germany"), spectator: await link("For spectators") };
  await button(page, "Close").click();
  return { page, ...links };
}

/** The page that is asked next, or null once the game is over. */
async function nextToMove(pages: Page[]): Promise<Page | null> {
  for (;;) {
    const states = await Promise.all(pages.map(state));
    if (states.every((each) => each === "over")) return null;
    const asked = pages[states.indexOf("deciding")];
    if (asked) return asked;
  }
}

async function play(pages: Page[], decisions = Number.POSITIVE_INFINITY) {
  for (let made = 0; made < decisions; made += 1) {
    const page = await nextToMove(pages);
    if (!page) return;
    await takeSuggestion(page);
  }
}

test(
  "a remote game is played to its end in two browsers, across a restart of the server",
  NEEDS_SERVER,
  async ({ server, visit }) => {
    const { page: a, seat, spectator } = await host(server, visit, "Battle of the Bulge");
    const b = await visit(DESKTOP, "Instant", seat);
    const addresses: string[] = [];
    b.on("request", (request) => addresses.push(request.url(), request.headers().referer ?? ""));
    await play([a, b], 15);
    const mover = await nextToMove([a, b]);
    await expect.poll(() => mover?.title()).toContain("Your move");
    await expect.poll(() => (mover === a ? b : a).title()).not.toContain("Your move");
    const before = await report(b);

    await server.kill();
    await Promise.all([a, b].map((page) => expect(page.getByText("Reconnecting")).toBeVisible()));
    await server.start(...OPEN_TO_OTHERS);
    await Promise.all([a, b].map(settled));
    expect(await report(b)).toEqual(before);
    expect(await nextToMove([a, b])).toBe(mover);

    await play([a, b]);
    const watching = await visit(DESKTOP, "Instant", spectator);
    expect(await settled(watching)).toBe("over");
    const [first, ...others] = await Promise.all([a, b, watching].map(report));
    expect(others).toEqual([first, first]);
    expect(first?.slice(0, before.length)).toEqual(before);
    const downloaded = b.waitForEvent("download");
    await b.getByRole("button", { name: "Download" }).click();
    expect((await downloaded).suggestedFilename()).toMatch(/^sandtable-\w+\.json$/);
    expect(addresses.join()).not.toContain(seat.split("/").at(-1));
  },
);

test(
  "a guest finds their move in their list, is shown what they missed, chats and concedes",
  NEEDS_SERVER,
  async ({ server, visit }) => {
    const { page: a, seat } = await host(server, visit, "Crossroads");
    const b = await visit(PHONE, "Instant", seat);
    // Leaves off where the host is to act in the first round.
    await play([a, b], 2);
    while ((await nextToMove([a, b])) === b) await takeSuggestion(b);
    await b.getByRole("link", { name: "start page" }).click();
    await expect(b.getByText("You as Germany")).toBeVisible();
    await expect(b.getByText("Your move").or(scenarios(b))).toHaveCount(0);

    while ((await state(a)) === "deciding") await takeSuggestion(a);
    const markup = "<img src=x onerror=alert(1)> & good luck";
    await button(a, "Chat").click();
    await button(a, "Give your name").click();
    await a.getByLabel("Your name").fill("<b>Red</b>");
    await button(a, "Save").click();
    await a.getByLabel("Message").fill(markup);
    await a.keyboard.press("Enter");
    await expect(a.locator("[data-testid=chat]").getByText(markup)).toBeVisible();

    await b.evaluate(() => localStorage.setItem("sandtable.speed", "Slow"));
    await b.reload();
    await expect.poll(() => b.title()).toContain("Your move");
    await b.getByText("Your move").click();
    await expect(b.locator("[data-testid=caption]")).toBeVisible();
    await b.locator(".bar [data-testid=unread]").tap();
    await expect(b.locator("[data-testid=chat] li:last-child")).toContainText(
      /<b>Red<\/b> \(United States\)/,
    );
    await expect(b.locator("[data-testid=chat] p")).toHaveText(markup);

    await button(b, "Menu").click();
    await button(b, "Standing orders").click();
    await b.getByLabel("Op fire").selectOption("Never");
    await b.reload();
    await button(b, "Menu").click();
    await button(b, "Standing orders").click();
    await expect(b.getByLabel("Op fire")).toHaveValue("never");
    await button(b, "Close").click();

    await button(b, "Menu").click();
    await button(b, "Concede").click();
    await button(b, "Concede it").click();
    await expect(a.getByText("You have won")).toBeVisible();
    await expect(a.getByText("Conceded by Germany")).toBeVisible();
  },
);

test(
  "a link is replaced only when the host confirms it, which shuts out its holder",
  NEEDS_SERVER,
  async ({ server, visit }) => {
    const { page: a, seat } = await host(server, visit, "Crossroads");
    const b = await visit(DESKTOP, "Instant", seat);
    await button(a, "Invite").click();
    await button(a, "Replace").click();
    await b.reload();
    expect(await settled(b)).toBe("deciding");

    await button(a, "Make a new link").click();
    await expect(b.getByText("the host has replaced the link")).toBeVisible();
    await expect(a.getByText("This link is new")).toBeVisible();
    const link = new URL(await a.getByLabel("To play Germany").inputValue());
    await b.goto(server.url + link.hash);
    expect(await settled(b)).toBe("deciding");
  },
);

test("real dice are entered by their result or their faces, and a slip is undone", async ({
  page,
}) => {
  await page.getByLabel("Real dice").check();
  await button(page, "Play as United States").click();
  const faces = page.getByPlaceholder(/all \d+ faces/);
  while ((await settled(page)) === "deciding" || (await faces.count()) === 0) {
    if ((await state(page)) === "deciding") await takeSuggestion(page);
    else
      await act(page, () => page.locator("[data-testid=panel] fieldset .button").first().click());
  }
  const [asked, before] = [
    await page.locator("[data-testid=instruction]").innerText(),
    await report(page),
  ];
  const dice = Number(/roll (\d+) dice/.exec(asked)?.[1]);
  await faces.fill("7");
  await expect(page.getByText("Each die shows 1 to 6")).toBeVisible();
  await faces.fill("5".repeat(dice));
  await act(page, () => faces.press("Enter"));
  await expect(
    page.locator("[role=log]").getByLabel(`Rolled ${Array(dice).fill(5).join(", ")}`),
  ).toBeVisible();
  await act(page, () => button(page, "Undo").click());
  expect([await page.locator("[data-testid=instruction]").innerText(), await report(page)]).toEqual(
    [asked, before],
  );
});
