import type { Passage, Picture, Side, Update } from "@generated/shell";
import { heldFrame } from "./playback";
import type { Game } from "./useGame";
import type { Review } from "./useReview";

export type Mode =
  "deciding" | "rolling" | "waiting" | "playing" | "reviewing" | "offline" | "over";

/** What the game page shows at this moment. */
export interface Stage {
  mode: Mode;
  picture: Picture;
  viewer: Side | null;
  report: Passage[];
  /** What has just happened, while it is captioned and animated. */
  passage: Passage | undefined;
  moment: string;
}

export function stageOf({ playback, offline, opened }: Game, review: Review): Stage {
  const { update, log, queue, told, watcher } = playback;
  const { picture, viewer } = update;
  if (review.step !== null) {
    const shown = review.shown ?? { picture, report: log };
    const [passage, moment] = [review.shown?.report.at(-1), `review ${shown.report.length}`];
    return { mode: "reviewing", ...shown, viewer, passage, moment };
  }
  const held = heldFrame(playback, opened.seating.hand_over);
  if (held) {
    const moment = `frame ${held.passage.number}`;
    return { mode: "playing", ...held, viewer: watcher, report: told, moment };
  }
  const mode = offline ? "offline" : modeOf(update);
  const moment = `revision ${update.revision}`;
  return { mode, picture, viewer, report: log, passage: queue[0]?.passage, moment };
}

export function modeOf(update: Update): Mode {
  if (update.winner) return "over";
  if (update.picture.prompt) return "deciding";
  return update.throw ? "rolling" : "waiting";
}
