import type { Event } from "@generated/site";

/** As the server does, since the page takes silence for a lost connection. */
const KEEP_ALIVE_MS = 15_000;
const encoder = new TextEncoder();

interface Open {
  send(text: string): void;
  end(): void;
}

/** The streams of events by which the page follows games, in the server's format. */
export class Streams {
  private readonly open = new Map<number, Open>();

  constructor(private readonly onEnd: (stream: number) => void) {}

  start(stream: number, opened: string, signal?: AbortSignal): ReadableStream<Uint8Array> {
    return new ReadableStream({
      start: (controller) => {
        const send = (text: string) => controller.enqueue(encoder.encode(`${text}\n\n`));
        const timer = setInterval(() => send(":"), KEEP_ALIVE_MS);
        const end = () => {
          if (!this.open.delete(stream)) return;
          clearInterval(timer);
          controller.close();
          this.onEnd(stream);
        };
        this.open.set(stream, { send, end });
        send(`event: opened\ndata: ${opened}`);
        if (signal?.aborted) end();
        signal?.addEventListener("abort", end);
      },
    });
  }

  tell({ stream, update }: Event): void {
    if (update === null) this.open.get(stream)?.end();
    else this.open.get(stream)?.send(`event: update\ndata: ${update}`);
  }

  endAll(): void {
    for (const { end } of [...this.open.values()]) end();
  }
}
