/** Who a browser is taken for, and what it is told when something stands in the way. */

import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { type App, DESKTOP, PHONE, settled, test } from "./harness";

const isIn = (page: Page) => page.locator(".scenarios").first().waitFor();
const isOut = (page: Page) => page.getByText("You need a link to come in").waitFor();
const stored = (page: Page) => page.evaluate(() => JSON.stringify(localStorage));

async function restart({ server }: App, ...flags: string[]) {
  await server.kill();
  server.flags = flags;
  await server.start();
}

/** Serves other games at the same address while `work` runs. */
async function withAnotherFolder(app: App, work: () => Promise<void>) {
  const { data } = app.server;
  app.server.data = join(data, "another");
  await restart(app);
  await work().finally(() => {
    app.server.data = data;
  });
  await restart(app);
}

test("a browser is let in only by the host's link, and stays in until that is replaced", async ({
  app,
}) => {
  const page = await app.visit(PHONE, "Instant", app.server.url);
  await isOut(page);
  await page.getByText("sandtable link").waitFor();
  const field = page.getByLabel("The host’s link");
  await field.fill(`${app.server.hostLink}0`);
  await field.press("Enter");
  await page.getByText("mistyped").waitFor();
  await field.fill(` ${app.server.hostLink} `);
  await page.getByRole("button", { name: "Sign in" }).click();
  await isIn(page);
  expect(page.url()).toBe(`${app.server.url}#/`);
  expect(await page.context().cookies()).toEqual([]);
  expect(await stored(page)).not.toContain(app.server.hostLink.split("/").at(-1));

  await withAnotherFolder(app, async () => {
    await page.reload();
    await isOut(page);
    await page.goto(app.server.hostLink);
    await isIn(page);
  });
  await page.reload();
  await isIn(page);

  await restart(app, "--new-host-link");
  await page.reload();
  await isOut(page);
});

test("a guest's browser forgets a seat only when its link is dead", async ({ app }) => {
  const headers = app.server.asHost;
  const games = `${app.server.url}api/games`;
  const seating = { seats: { a: "person", b: "person" }, remote: true };
  const body = JSON.stringify({ source: { scenario: "crossroads" }, seating });
  const { id, links } = await (await fetch(games, { method: "POST", headers, body })).json();
  const page = await app.visit(DESKTOP, "Instant", `${app.server.url}#/game/${id}/${links[0].key}`);
  await settled(page);
  const held = () => page.evaluate(() => JSON.parse(localStorage["sandtable.links"]).length);
  await expect.poll(held).toBe(1);

  const json = { error: "start the server with --url", rule: null, cause: "wrong_address" };
  await page.route("**/summary", (route) => route.fulfill({ status: 403, json }));
  await page.getByRole("link", { name: "start page" }).click();
  await page.getByText(json.error).waitFor();
  await page.unrouteAll();
  await withAnotherFolder(app, async () => {
    await page.reload();
    await isOut(page);
  });
  await page.reload();
  await page.getByText("You as").waitFor();

  await fetch(`${games}/${id}`, { method: "DELETE", headers });
  await page.reload();
  await isOut(page);
  expect(await held()).toBe(0);
});

test("a proxy's own refusals are told as such", async ({ app }) => {
  const page = await app.visit();
  const refusals = { 413: "too large", 502: "cannot reach it", 504: "gave up waiting", 403: "403" };
  for (const [status, words] of Object.entries(refusals)) {
    const refusal = { status: Number(status), contentType: "text/html", body: "<h1>nginx</h1>" };
    await page.route("**/api/games*", (route) => route.fulfill(refusal));
    await page.reload();
    await page.getByText(new RegExp(`A proxy in front of Sandtable .*${words}`)).waitFor();
  }
});
