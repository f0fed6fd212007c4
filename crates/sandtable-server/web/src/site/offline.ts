import { notify } from "./notify";

const READY = "A new version is ready. It starts once you have closed all of Sandtable's tabs.";

/**
 * Has the service worker keep every file of this version. A new version's worker waits until no tab
 * uses the old, so that nothing changes under a game.
 */
export async function keepOffline(): Promise<void> {
  // Plain HTTP has no service workers, and a browser that blocks storage refuses them.
  const registration = await navigator.serviceWorker?.register("./sw.js").catch(() => undefined);
  const isBusy = /^#\/(game|companion)\//.test(location.hash);
  if (registration?.waiting && registration.active && !isBusy) notify("status", READY);
}
