import type { Job, Reply } from "@generated/site";
import { failure, Thread } from "./Thread";
import type { Setup } from "./worker";

/** WebAssembly never gives memory back, so a worker with nothing to do is ended. */
const IDLE_MS = 60_000;

/** Workers that do jobs in the order of their coming. They start when they are needed. */
export class Pool {
  private readonly idle: { thread: Thread; timer: ReturnType<typeof setTimeout> }[] = [];
  private readonly queue: (() => void)[] = [];
  private busy = 0;

  constructor(
    private readonly setup: Setup,
    readonly size: number,
  ) {}

  async work(job: Job, body?: Uint8Array): Promise<Reply> {
    if (this.busy < this.size) this.busy += 1;
    else await new Promise<void>((resolve) => this.queue.push(resolve));
    const rested = this.idle.pop();
    clearTimeout(rested?.timer);
    const thread = rested?.thread.isAlive ? rested.thread : new Thread(this.setup);
    const { reply } = await thread.perform({ work: job }, body);
    if (thread.isAlive) this.idle.push({ thread, timer: setTimeout(() => thread.end(), IDLE_MS) });
    const next = this.queue.shift();
    if (next) next();
    else this.busy -= 1;
    return reply ?? failure(500, "a job came to nothing");
  }
}
