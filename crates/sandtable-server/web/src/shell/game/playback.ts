/** What the game page shows while the frames of an update are played in turn. */

import type { Frame, Passage, Side, Update } from "@generated/shell";

export interface Playback {
  update: Update;
  /** The whole report, as of `update`. */
  log: Passage[];
  /** The frames still to show. The first is on the screen. */
  queue: Frame[];
  /** Whose view the frames are. */
  watcher: Side | null;
  /** The report up to the frame on the screen, which is all that the watcher should know yet. */
  told: Passage[];
}

export function begin(update: Update): Playback {
  const first = update.frames[0]?.passage.input ?? 0;
  const earlier = update.log.filter(({ input }) => input < first);
  const start = { update, log: update.log, watcher: update.viewer, told: earlier };
  return show(start, update.frames);
}

export function receive({ update: before, log }: Playback, update: Update): Playback {
  const kept = log.filter(({ input }) => input <= update.log_kept);
  const next = { update, log: [...kept, ...update.log], watcher: before.viewer, told: log };
  return show(next, update.frames);
}

export function nextFrame(playback: Playback): Playback {
  return show(playback, playback.queue.slice(1));
}

export function skip(playback: Playback): Playback {
  return show(playback, []);
}

function show(playback: Omit<Playback, "queue">, queue: Frame[]): Playback {
  const told = queue[0] ? [...playback.told, queue[0].passage] : playback.told;
  return { ...playback, queue, told };
}

/**
 * The frame that the player is waiting on, if any. The last frame shows the table as it now is, so
 * play goes on beneath its caption, unless the screen is about to be handed over.
 */
export function heldFrame({ queue, update, watcher }: Playback, handOver: boolean): Frame | null {
  const isLeaving = handOver && update.viewer !== watcher;
  return queue.length > 1 || isLeaving ? (queue[0] ?? null) : null;
}
