import type { Passage, Picture, Side } from "@generated/shell";
import { heldFrame } from "./playback";
import type { Game } from "./useGame";
import type { Review } from "./useReview";

export type Mode = "deciding" | "playing" | "reviewing" | "offline" | "over";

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

export function stageOf({ playback, offline }: Game, review: Review, handOver: boolean): Stage {
  const { update, log, queue, told, watcher } = playback;
  const { picture, viewer } = update;
  if (review.step !== null) {
    const shown = review.shown ?? { picture, report: log };
    const [passage, moment] = [review.shown?.report.at(-1), `review ${shown.report.length}`];
    return { mode: "reviewing", ...shown, viewer, passage, moment };
  }
  const held = heldFrame(playback, handOver);
  if (held) {
    const moment = `frame ${held.passage.input}`;
    return { mode: "playing", ...held, viewer: watcher, report: told, moment };
  }
  const mode = offline ? "offline" : update.winner ? "over" : "deciding";
  const moment = `revision ${update.revision}`;
  return { mode, picture, viewer, report: log, passage: queue[0]?.passage, moment };
}
