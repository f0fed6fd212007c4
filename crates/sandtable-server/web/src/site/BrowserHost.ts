/** Answers the page's requests with workers, as the server would. `sandtable-wasm` explains them. */

import type { Job, Outcome, Reply, Request, Task } from "@generated/site";
import type { Sent } from "../api/client";
import { Pool } from "./Pool";
import { Streams } from "./Streams";
import { failure, Thread } from "./Thread";
import type { Setup } from "./worker";

/** As on the server. */
const LARGEST_BODY = 64 << 20;
/** One thinks for the computer while another gives a hint or odds. */
const FOREGROUND_WORKERS = 2;
const BACKGROUND_WORKERS = Math.min(Math.max((navigator.hardwareConcurrency || 1) - 1, 2), 6);

export class BrowserHost {
  private keeper: Thread;
  private readonly foreground: Pool;
  private readonly background: Pool;
  private readonly streams = new Streams((stream) => this.tell({ unfollow: { stream } }));
  private readonly otherTabs = new BroadcastChannel("sandtable.stored");
  private requests = 0;
  private willLook = false;
  private labWorkers = 0;

  constructor(
    private readonly setup: Setup,
    private readonly onStored: () => void,
  ) {
    this.keeper = new Thread(setup);
    this.foreground = new Pool(setup, FOREGROUND_WORKERS);
    this.background = new Pool(setup, BACKGROUND_WORKERS);
    this.otherTabs.onmessage = () => this.look();
  }

  async send(address: string, { method, body, signal }: Sent): Promise<Response> {
    const [path = "", search] = address.split("?");
    const query = Object.fromEntries(new URLSearchParams(search));
    const request: Request = { method, path, query, stream: ++this.requests };
    const sent = body instanceof Blob ? body : await new Response(body).blob();
    const bytes = sent.size <= LARGEST_BODY && new Uint8Array(await sent.arrayBuffer());
    const tooLarge = failure(413, "the file or request is too large");
    const reply = bytes ? await this.answer(request, bytes) : tooLarge;
    const isStream = reply.media_type === "text/event-stream";
    const content = isStream ? this.streams.start(request.stream, reply.body, signal) : reply.body;
    const headers = { "content-type": reply.media_type };
    return new Response(content, { status: reply.status, headers });
  }

  /** Says whether this tab is the one that plays the lab's runs. */
  playLab(isOurs: boolean): void {
    this.labWorkers = isOurs ? this.background.size : 0;
    this.tell({ share_lab: { workers: this.labWorkers } });
  }

  private async answer(request: Request, body: Uint8Array): Promise<Reply> {
    const { reply, deferred } = await this.tell({ request }, body);
    const late = deferred && (await this.work(this.foreground, deferred, body));
    return reply ?? late ?? failure(500, "Sandtable met a fault; try again");
  }

  private async work(pool: Pool, job: Job, body?: Uint8Array): Promise<Reply | null> {
    const { keeper } = this;
    const reply = await pool.work(job, body);
    // A new keeper has handed out jobs of its own.
    return keeper === this.keeper ? (await this.tell({ done: { job, reply } })).reply : null;
  }

  private async tell(task: Task, body?: Uint8Array): Promise<Outcome> {
    if (!this.keeper.isAlive) {
      this.keeper = new Thread(this.setup);
      this.playLab(this.labWorkers > 0);
    }
    const { keeper } = this;
    const outcome = await keeper.perform(task, body);
    if (outcome.writes.length > 0) {
      this.otherTabs.postMessage(null);
      this.onStored();
    }
    for (const event of outcome.events) this.streams.tell(event);
    for (const job of outcome.jobs) this.work(this.foreground, job);
    for (const job of outcome.background) this.work(this.background, job);
    // The page follows its games afresh, and that starts a new keeper.
    if (!keeper.isAlive) this.streams.endAll();
    else if (task !== "look") this.look();
    return outcome;
  }

  private look(): void {
    if (this.willLook) return;
    this.willLook = true;
    queueMicrotask(() => {
      this.willLook = false;
      this.tell("look");
    });
  }
}
