/** Who a browser is taken for, and what it is told when something stands in the way. */

import { join } from "node:path";
import { scenarios } from "./app";
import { DESKTOP, expect, NEEDS_SERVER, type Page, PHONE, test } from "./fixtures";
import { settled } from "./game";
import type { Host } from "./server";

const isIn = (page: Page) => expect(scenarios(page)).toBeVisible();
const isOut = (page: Page) => expect(page.getByText("You need a link to come in")).toBeVisible();
const stored = (page: Page) => page.evaluate(() => JSON.stringify(localStorage));

/** Serves other games at the same address while `work` runs. */
async function withAnotherFolder(server: Host, work: () => Promise<void>) {
  const { data } = server;
  server.data = join(data, "another");
  await server.restart();
  await work().finally(() => {
    server.data = data;
  });
  await server.restart();
}

test(
  "a browser is let in only by the host's link, and stays in until that is replaced",
  NEEDS_SERVER,
  async ({ server, visit }) => {
    const page = await visit(PHONE, "Instant", server.url);
    await isOut(page);
    await expect(page.getByText("sandtable link")).toBeVisible();
    const field = page.getByLabel("The host’s link");
    await field.fill(`${server.hostLink}0`);
    await field.press("Enter");
    await expect(page.getByText("mistyped")).toBeVisible();
    await field.fill(` ${server.hostLink} `);
    await page.getByRole("button", { name: "Sign in" }).click();
    await isIn(page);
    expect(page.url()).toBe(`${server.url}#/`);
    expect(await page.context().cookies()).toEqual([]);
    expect(await stored(page)).not.toContain(server.hostLink.split("/").at(-1));

    await withAnotherFolder(server, async () => {
      await page.reload();
      await isOut(page);
      await page.goto(server.hostLink);
      await isIn(page);
    });
    await page.reload();
    await isIn(page);

    await server.restart("--new-host-link");
    await page.reload();
    await isOut(page);
  },
);

test(
  "a guest's browser forgets a seat only when its link is dead",
  NEEDS_SERVER,
  async ({ server, visit }) => {
    const seating = { seats: { a: "person", b: "person" }, remote: true };
    const source = { scenario: "crossroads" };
    const { id, links } = await server.ask("POST", "games", { source, seating });
    const page = await visit(DESKTOP, "Instant", `${server.url}#/game/${id}/${links[0].key}`);
    await settled(page);
    const held = () => page.evaluate(() => JSON.parse(localStorage["sandtable.links"]).length);
    await expect.poll(held).toBe(1);

    const json = { error: "start the server with --url", rule: null, cause: "wrong_address" };
    await page.route("**/summary", (route) => route.fulfill({ status: 403, json }));
    await page.getByRole("link", { name: "start page" }).click();
    await expect(page.getByText(json.error)).toBeVisible();
    await page.unrouteAll();
    await withAnotherFolder(server, async () => {
      await page.reload();
      await isOut(page);
    });
    await page.reload();
    await expect(page.getByText("You as")).toBeVisible();

    await server.ask("DELETE", `games/${id}`);
    await page.reload();
    await isOut(page);
    expect(await held()).toBe(0);
  },
);

test("a proxy's own refusals are told as such", NEEDS_SERVER, async ({ page }) => {
  const refusals = { 413: "too large", 502: "cannot reach it", 504: "gave up waiting", 403: "403" };
  for (const [status, words] of Object.entries(refusals)) {
    const refusal = { status: Number(status), contentType: "text/html", body: "<h1>nginx</h1>" };
    await page.route("**/api/games*", (route) => route.fulfill(refusal));
    await page.reload();
    await expect(
      page.getByText(new RegExp(`A proxy in front of Sandtable .*${words}`)),
    ).toBeVisible();
  }
});
