import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const ROOT = resolve(import.meta.dirname, "../../../..");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const BINARY = process.env.SANDTABLE_BIN ?? resolve(TARGET, "release/sandtable");

/** What a test can do with either host of the app. */
export type Host = Pick<Server, keyof Server>;

/** The built `sandtable` binary, serving the games in the folder `data`. */
export class Server {
  url = "";
  hostLink = "";
  private process: ChildProcess | null = null;

  constructor(
    public data: string,
    /** For every start. */
    private readonly flags: string[] = [],
  ) {}

  /** Starts on a free port or, after `kill`, on the same one again. */
  async start(...more: string[]): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const usual = ["serve", "--no-open", "--json", "--port", port, "--data", this.data];
    const child = spawn(BINARY, [...usual, ...this.flags, ...more]);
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

  /** Ends the process with no chance to tidy up. */
  async kill(): Promise<void> {
    const child = this.process;
    this.process = null;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async restart(...more: string[]): Promise<void> {
    await this.kill();
    await this.start(...more);
  }

  /** Asks one of the routes under `/api` as the host, and gives its JSON. */
  async ask(method: string, route: string, body?: unknown) {
    const headers = { authorization: `Bearer ${this.hostLink.split("/").at(-1)}` };
    const request = { method, headers, body: JSON.stringify(body) };
    const response = await fetch(`${this.url}api/${route}`, request);
    if (!response.ok) throw new Error(`${method} ${route}: ${await response.text()}`);
    return response.json();
  }
}
