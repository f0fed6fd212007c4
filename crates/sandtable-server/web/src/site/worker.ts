/** A worker: one `Host`, which it gives tasks one at a time, reading and writing on its behalf. */

import start, { Host } from "@engine/sandtable_wasm.js";
import type { Circumstances, Outcome, Task } from "@generated/site";
import { changed, commit, explain, type Group, read, Unavailable } from "./database";

export interface Setup {
  engine: WebAssembly.Module;
  testSeed: number | null;
}

export interface Order {
  task: Task;
  body: Uint8Array;
}

/** After a `crash` the worker is of no more use. */
export type Report = { outcome: Outcome } | { failure: string } | { crash: string };

const EMPTY: Group = { version: "", keys: [], values: [] };

/** A failure of the database, as against one of the host. */
class Unreadable extends Error {}

/** With no database there is nothing stored, and all that needs none still works. */
async function reading<T>(found: Promise<T>, without: T): Promise<T> {
  try {
    return await found;
  } catch (thrown) {
    if (thrown instanceof Unavailable) return without;
    throw new Unreadable(explain(thrown));
  }
}

async function perform(host: Host, { task, body }: Order): Promise<Outcome> {
  for (const group of await reading(changed(JSON.parse(host.held())), [])) host.forget(group);
  let refusal: string | null = null;
  // The same for every try, or a new game would want the rows of a new id each time.
  const entropy = [...crypto.getRandomValues(new Uint32Array(4))];
  for (;;) {
    const circumstances: Circumstances = { now: Date.now(), entropy, refusal };
    const outcome: Outcome = JSON.parse(
      host.perform(JSON.stringify(task), body, JSON.stringify(circumstances)),
    );
    if (outcome.wanted) {
      const { version, keys, values } = await reading(read(outcome.wanted), EMPTY);
      host.load(outcome.wanted, version, keys, values);
      continue;
    }
    try {
      if (outcome.writes.length === 0 || (await commit(outcome.writes))) return outcome;
    } catch (thrown) {
      refusal = explain(thrown);
    }
    for (const { group } of outcome.writes) host.forget(group);
  }
}

async function report(host: Promise<Host>, order: Order): Promise<Report> {
  try {
    return { outcome: await perform(await host, order) };
  } catch (thrown) {
    return thrown instanceof Unreadable ? { failure: thrown.message } : { crash: `${thrown}` };
  }
}

self.onmessage = ({ data: { engine, testSeed } }: MessageEvent<Setup>) => {
  const host = start({ module_or_path: engine }).then(() => new Host(testSeed));
  let last = Promise.resolve();
  self.onmessage = ({ data }: MessageEvent<Order>) => {
    last = last.then(async () => postMessage(await report(host, data)));
  };
};
