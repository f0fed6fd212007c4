/** The static site's way in. The page is the same as the server's, and asks workers instead. */

import engineUrl from "@engine/engine.bin?url";
import { XzReadableStream } from "xz-decompress";
import { type Sent, setTransport } from "../api/client";
import { BrowserHost } from "./BrowserHost";
import { connect, explain } from "./database";
import { takeTurnsAtLab } from "./labTurns";
import { notify } from "./notify";
import { keepOffline } from "./offline";
import { failure } from "./Thread";

declare global {
  /** Set by tests, as the server's `--test-seed` is. They then make requests of their own too. */
  var sandtableTestSeed: number | undefined;
}
const testSeed = globalThis.sandtableTestSeed ?? null;

/** It is packed in its file, since xz makes it a third smaller than a host's gzip would. */
async function loadEngine(): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(engineUrl);
  if (!ok || !body) throw new Error(`status ${status}`);
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(body), { headers }));
}

let hasAsked = false;

/** Not before there is something to keep, since some browsers put the question to the player. */
function askToPersist(): void {
  if (!hasAsked) navigator.storage?.persist?.();
  hasAsked = true;
}

const host = loadEngine().then((engine) => new BrowserHost({ engine, testSeed }, askToPersist));

async function send(path: string, sent: Sent): Promise<Response> {
  return host.then(
    (ready) => ready.send(path, sent),
    (thrown) => {
      const why = `Sandtable could not be loaded. It needs a network the first time, and a browser of 2023 or later. (${thrown})`;
      const { status, body } = failure(500, why);
      return new Response(body, { status });
    },
  );
}

setTransport(send);
if (testSeed !== null) Object.assign(window, { sendToSandtable: send });
host.then(
  (ready) => {
    takeTurnsAtLab((isOurs) => ready.playLab(isOurs));
    keepOffline();
  },
  () => {},
);
connect().catch((thrown) => notify("alert", explain(thrown)));
