import { once } from "node:events";
import { createServer, type Server as Listener } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import sirv from "sirv";
import type { Host } from "./server";

/** A folder that `scripts/site` has written, to test in place of the server. */
export const SITE = process.env.SANDTABLE_SITE;
const SUB_PATH = "/club/games/";

/** A plain static host, which has the site under a sub-path and sends no special headers. */
export class Site implements Host {
  url = "";
  hostLink = "";
  /** The browser that `ask` asks, since each has its own storage. */
  page: Page | undefined;
  private listener: Listener | null = null;

  constructor(
    readonly data: string,
    public folder = SITE ?? "",
  ) {}

  async start(): Promise<void> {
    const files = sirv(this.folder, { dev: true });
    this.listener = createServer((request, response) => {
      const { url = "" } = request;
      request.url = url.startsWith(SUB_PATH) ? url.slice(SUB_PATH.length - 1) : "/not-ours";
      files(request, response);
    });
    await once(
      this.listener.listen(this.url ? +new URL(this.url).port : 0, "127.0.0.1"),
      "listening",
    );
    this.url = `http://127.0.0.1:${(this.listener.address() as AddressInfo).port}${SUB_PATH}`;
    this.hostLink = `${this.url}#/`;
  }

  async kill(): Promise<void> {
    const { listener } = this;
    this.listener = null;
    if (!listener) return;
    listener.close().closeAllConnections();
    await once(listener, "close");
  }

  restart(): never {
    throw new Error("a test that restarts the server needs the tag @server");
  }

  async ask(method: string, route: string, body?: unknown) {
    if (!this.page) throw new Error("the site answers only in a page, so visit it first");
    await this.page.waitForFunction(() => "sendToSandtable" in window);
    const sent = JSON.stringify({ method, body: JSON.stringify(body) ?? null });
    const [ok, text] = await this.page.evaluate<[boolean, string]>(
      `sendToSandtable(${JSON.stringify(route)}, ${sent}).then(async (it) => [it.ok, await it.text()])`,
    );
    if (!ok) throw new Error(`${method} ${route}: ${text}`);
    return JSON.parse(text);
  }
}
