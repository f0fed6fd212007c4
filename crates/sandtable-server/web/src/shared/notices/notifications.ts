/** Telling the player, by the browser's own notifications, that a move or a challenge waits. */

import type { Notice } from "@generated/club";
import { useEffect } from "preact/hooks";
import { clubApi } from "../../api/club";
import { savedLinks } from "../../api/savedLinks";
import { links } from "../../kit/route";
import { loadLocal, saveLocal } from "../../kit/storage";
import workerUrl from "./worker?worker&url";

const GLANCE_MS = 15_000;
/** Between two notifications. Whatever comes meanwhile is in the next. */
const GAP_MS = 60_000;
/** As many as one request may ask about. */
const MOST_LINKS = 100;
/** So that each takes the place of the one before. */
const TAG = "waiting";

/** All the tabs share it, so that only one of them tells. */
interface Told {
  ids: string[];
  at: number;
}

export const isPossible = () => "Notification" in window && "serviceWorker" in navigator;
export const isOn = () =>
  isPossible() && Notification.permission === "granted" && loadLocal("notify") === true;

/** A browser asks for permission only in answer to a press. */
export async function turnOn(): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted") return;
  await registration();
  saveLocal("notify", true);
}

export const turnOff = () => saveLocal("notify", false);

/** The worker controls no page, so `serviceWorker.ready` would never settle. */
async function registration(): Promise<ServiceWorkerRegistration> {
  const registered = await navigator.serviceWorker.register(workerUrl);
  const starting = registered.installing ?? registered.waiting;
  while (!registered.active && starting && starting.state !== "redundant") {
    await new Promise((next) => starting.addEventListener("statechange", next, { once: true }));
  }
  return registered;
}

function placeOf([first, ...others]: Notice[]): string {
  if (!first || others.length > 0) return links.start;
  if (!first.game) return links.club(first.id);
  const link = savedLinks().find(({ id, side }) => id === first.game && side);
  return links.game(first.game, link?.key);
}

/** The player has only just looked away from the page at the address `left`, and knows its state. */
async function glance(left = "") {
  if (!isOn()) return;
  const seats = savedLinks().filter(({ side }) => side);
  const waiting = await clubApi.notices(
    seats.slice(0, MOST_LINKS).map(({ id, key }) => ({ id, key })),
  );
  const told = loadLocal<Told>("told") ?? { ids: [], at: 0 };
  const isSeen = ({ is_seen, game }: Notice) =>
    is_seen || (!!game && left.includes(links.game(game)));
  const isKnown = (notice: Notice) => told.ids.includes(notice.id) || isSeen(notice);
  const isDue = !waiting.every(isKnown) && Math.abs(Date.now() - told.at) >= GAP_MS;
  const ids = waiting.filter((notice) => isDue || isKnown(notice)).map(({ id }) => id);
  saveLocal<Told>("told", { ids, at: isDue ? Date.now() : told.at });

  const unseen = waiting.filter((notice) => !isSeen(notice));
  if (!isDue && unseen.length > 0) return;
  const worker = await registration();
  // One that only replaced another would make no sound.
  for (const old of await worker.getNotifications({ tag: TAG })) old.close();
  if (!isDue) return;
  const body = unseen.map(({ text }) => text).join("\n");
  const data = `${location.origin}/${placeOf(unseen)}`;
  await worker.showNotification("Sandtable", { body, data, tag: TAG });
}

/** Keeps watch for as long as any page of the app is open. */
export function useNotifications(isWanted: boolean): void {
  useEffect(() => {
    if (!isWanted || !isPossible()) return;
    // If it cannot ask now, it asks again soon.
    const look = (left?: string) => glance(left).catch(() => {});
    const timer = setInterval(() => look(), GLANCE_MS);
    const stop = new AbortController();
    const options = { signal: stop.signal };
    const follow = ({ data }: MessageEvent) => data?.show && location.assign(data.show);
    document.addEventListener("visibilitychange", () => look(location.hash), options);
    addEventListener("hashchange", ({ oldURL }) => look(oldURL), options);
    navigator.serviceWorker.addEventListener("message", follow, options);
    navigator.serviceWorker.startMessages();
    return () => {
      clearInterval(timer);
      stop.abort();
    };
  }, [isWanted]);
}
