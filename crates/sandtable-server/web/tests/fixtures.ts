/**
 * Gives each test a server of its own, or else the static site, and pages on it. An exception or a
 * logged error in any of those pages fails the test.
 */

import { join } from "node:path";
import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { type Host, Server } from "./server";
import { SITE, Site } from "./site";

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** For a test of links, outages or several devices, which is not run against the static site. */
export const NEEDS_SERVER = { tag: "@server" };

/** A folder that Vite has built, to use in place of the browser app inside the binary. */
const BUNDLE = process.env.SANDTABLE_WEB;

/** Opens a page in a new browser profile: as the host and with no playback, unless told. */
export type Visit = (device?: BrowserContextOptions, speed?: string, url?: string) => Promise<Page>;

interface Fixtures {
  /** Decides every die, secret and move of a bot. A file may set another with `test.use`. */
  seed: number;
  server: Host;
  visit: Visit;
  /** The host's start page on a phone, as `page` is on a desktop. */
  phone: Page;
}

export const test = base.extend<Fixtures>({
  seed: [1, { option: true }],

  server: async ({ seed }, use, info) => {
    const data = info.outputPath("data");
    const server = SITE ? new Site(data) : new Server(data, ["--test-seed", String(seed)]);
    await server.start();
    await use(server);
    await server.kill();
  },

  visit: async ({ browser, server, seed }, use) => {
    const errors: string[] = [];
    await use(async (device = DESKTOP, speed = "Instant", url = server.hostLink) => {
      const context = await browser.newContext(device);
      context.on("weberror", (thrown) => errors.push(thrown.error().stack ?? `${thrown.error()}`));
      context.on("console", (message) => {
        // The browser logs every refused request, and tests make those on purpose.
        const isRequest = message.text().startsWith("Failed to load resource");
        if (message.type() === "error" && !isRequest) errors.push(message.text());
      });
      await context.addInitScript((chosen) => {
        if (location.host) localStorage["sandtable.speed"] ??= chosen;
      }, speed);
      if (SITE) await context.addInitScript(`window.sandtableTestSeed = ${seed}`);
      if (BUNDLE) {
        await context.route(`${server.url}{,assets/*}`, (route) => {
          const file = route.request().url().slice(server.url.length) || "index.html";
          return route.fulfill({ path: join(BUNDLE, file) });
        });
      }
      const page = await context.newPage();
      if (server instanceof Site) server.page = page;
      await page.goto(url);
      await page.waitForURL(({ hash }) => !hash.startsWith("#/host/"));
      return page;
    });
    for (const context of browser.contexts()) await context.close();
    expect(errors).toEqual([]);
  },

  page: async ({ visit }, use) => use(await visit()),
  phone: async ({ visit }, use) => use(await visit(PHONE)),
});

export { expect, type Page };
