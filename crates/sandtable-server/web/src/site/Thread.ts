import type { Outcome, Reply, Task } from "@generated/site";
import type { Order, Report, Setup } from "./worker";

export const NO_BODY = new Uint8Array();

export function failure(status: number, error: string): Reply {
  return { status, media_type: "application/json", body: JSON.stringify({ error, rule: null }) };
}

function failed(error: string): Outcome {
  const reply = failure(500, error);
  return { reply, wanted: null, deferred: null, writes: [], events: [], jobs: [], background: [] };
}

/** The page's end of one worker, which reports on its tasks in the order of their giving. */
export class Thread {
  isAlive = true;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url));
  private readonly waiting: ((outcome: Outcome) => void)[] = [];

  constructor(setup: Setup) {
    this.worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if ("crash" in data) this.crash(data.crash);
      else this.waiting.shift()?.("failure" in data ? failed(data.failure) : data.outcome);
    };
    this.worker.onerror = ({ message }) => this.crash(message ?? "a worker could not be loaded");
    this.worker.postMessage(setup);
  }

  perform(task: Task, body: Uint8Array = NO_BODY): Promise<Outcome> {
    this.worker.postMessage({ task, body } satisfies Order);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  end(): void {
    this.isAlive = false;
    this.worker.terminate();
  }

  private crash(cause: string): void {
    this.end();
    const error = `Sandtable ran out of memory or met a fault, but what was stored is safe (${cause}).`;
    for (const resolve of this.waiting.splice(0)) resolve(failed(error));
  }
}
