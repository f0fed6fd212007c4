/** What the game page shows while the frames of its updates are played in turn. */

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
  /** How many of the queue happened before the page was opened. */
  missed: number;
}

export function begin(update: Update): Playback {
  const { log, viewer, frames } = update;
  const told = log.slice(0, (frames[0]?.passage.number ?? 1) - 1);
  return show({ update, log, watcher: viewer, told, missed: frames.length }, frames);
}

/** New frames wait behind those that are still being shown. */
export function receive(now: Playback, update: Update): Playback {
  const log = [...now.log.slice(0, update.log_kept), ...update.log];
  if (now.queue.length > 0) return { ...now, update, log, queue: [...now.queue, ...update.frames] };
  return show({ update, log, watcher: now.update.viewer, told: now.log, missed: 0 }, update.frames);
}

export function nextFrame(playback: Playback): Playback {
  return show({ ...playback, missed: Math.max(0, playback.missed - 1) }, playback.queue.slice(1));
}

export function skip(playback: Playback): Playback {
  return show({ ...playback, missed: 0 }, []);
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

/** How many passages of the report have been before the player's eyes. */
export function watched({ queue, told, log }: Playback): number {
  return queue.length > 1 ? told.length : log.length;
}
