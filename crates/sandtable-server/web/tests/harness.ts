/**
 * Runs the built `sandtable` binary and Chromium for a browser test.
 *
 * ```ts
 * test("a battle can be finished", async ({ app }) => {
 *   const page = await app.visit();
 *   await page.getByRole("button", { name: "Play as Germany" }).click();
 *   await playToTheEnd(page);
 * });
 * ```
 */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { test as base, expect } from "vitest";
import type { Point } from "../src/games/shared/board";

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const ROOT = resolve(import.meta.dirname, "../../../..");
export const BINARY =
  process.env.SANDTABLE_BIN ??
  resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "release/sandtable");
const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const PATIENCE_MS = 20_000;

/** The `sandtable` binary, serving from a folder of its own. */
class Server {
  data = mkdtempSync(join(tmpdir(), "sandtable-test-"));
  url = "";
  hostLink = "";
  /** Beyond those that every start has. */
  flags: string[] = [];
  private process: ChildProcess | null = null;

  /** Starts on a free port or, after `kill`, on the same one again. */
  async start(): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const flags = [
      "serve",
      "--no-open",
      "--json",
      "--port",
      port,
      "--data",
      this.data,
      ...this.flags,
    ];
    const child = spawn(BINARY, flags, { stdio: ["ignore", "pipe", "pipe"] });
    let complaints = "";
    child.stderr.on("data", (text) => {
      complaints += text;
    });
    await once(child, "spawn");
    this.process = child;
    for await (const line of createInterface(child.stdout)) {
      ({ url: this.url, host_link: this.hostLink } = JSON.parse(line));
      return;
    }
    throw new Error(`${BINARY} did not start: ${complaints}`);
  }

  /** Makes a request the host's. */
  get asHost() {
    return { authorization: `Bearer ${this.hostLink.split("/").at(-1)}` };
  }

  /** Starts it again as a host would. The tests still reach it on loopback only. */
  async openToOthers(): Promise<void> {
    await this.kill();
    this.flags = ["--host", "0.0.0.0"];
    await this.start();
  }

  /** Ends the process with no chance to tidy up. */
  async kill(): Promise<void> {
    const child = this.process;
    this.process = null;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async discard(): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }
}

export class App {
  readonly server = new Server();
  /** Exceptions and logged errors from every page. A test fails if there are any. */
  readonly errors: string[] = [];

  constructor(private readonly browser: Browser) {}

  /** Opens a page in a new browser profile, as the host unless given a `url`. Events are not played back unless asked. */
  async visit(
    device: BrowserContextOptions = DESKTOP,
    speed = "Instant",
    url = this.server.hostLink,
  ): Promise<Page> {
    const page = await this.browser.newPage(device);
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      // The browser logs every refused request, and tests make those on purpose.
      const isRequest = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isRequest) this.errors.push(message.text());
    });
    await page.addInitScript((chosen) => {
      localStorage["sandtable.speed"] ??= chosen;
    }, speed);
    // What a test asks beside the page, it asks as the host.
    const get = page.request.get.bind(page.request);
    page.request.get = (address) => get(address, { headers: this.server.asHost });
    await page.goto(url);
    await page.waitForURL(({ hash }) => !hash.startsWith("#/host/"));
    return page;
  }
}

/** Chromium from PATH, or else the one that `scripts/test` has had Playwright install. */
function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = CHROMIUM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return candidates.find(existsSync) ?? chromium.executablePath();
}

export const test = base.extend<{ app: App }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  app: async ({}, use) => {
    const browser = await chromium.launch({ executablePath: findChromium() });
    const app = new App(browser);
    try {
      await app.server.start();
      await use(app);
    } finally {
      await browser.close();
      await app.server.discard();
    }
    expect(app.errors).toEqual([]);
  },
});

/** Waits until the game page wants something of a player, and says what. */
export async function settled(page: Page): Promise<string | null> {
  const states = ["deciding", "rolling", "covered", "over"].map((it) => `[data-state="${it}"]`);
  const remotelyWaiting = '[data-state="waiting"]:has(.tabs)';
  return page.locator([...states, remotelyWaiting].join()).getAttribute("data-state");
}

export async function revision(page: Page): Promise<number> {
  return Number(await page.locator(".game").getAttribute("data-revision"));
}

/** Does something that sends an input, and waits until the game has moved on and settled. */
export async function act(page: Page, action: () => Promise<unknown>): ReturnType<typeof settled> {
  const before = await revision(page);
  await action();
  await page.locator(`.game[data-revision="${before}"]`).waitFor({ state: "detached" });
  return settled(page);
}

/** Clicks the prompt's suggested choice, or else its first. */
export async function takeSuggestion(page: Page): ReturnType<typeof settled> {
  const suggested = page.locator(".choices .primary:enabled");
  const choices =
    (await suggested.count()) > 0 ? suggested : page.locator(".choices .button:enabled");
  return act(page, () => choices.first().click());
}

export async function playToTheEnd(page: Page): Promise<void> {
  for (let state = await settled(page); state !== "over"; ) state = await takeSuggestion(page);
}

/** Where a point of the board, in its own units, is on the screen. */
export function onScreen(page: Page, point: Point): Promise<Point> {
  return page.locator(".viewport").evaluate((svg: SVGSVGElement, at) => {
    const { x, y } = DOMPoint.fromPoint(at).matrixTransform(svg.getScreenCTM() ?? undefined);
    return { x, y };
  }, point);
}

/** Drags the mouse between two points of the screen. */
export async function drag(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 5 });
  await page.mouse.up();
}
