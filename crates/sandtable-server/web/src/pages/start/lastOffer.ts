/** The battle that the start page opens at. */

import type { GameInfo, Offer } from "@generated/shell";
import { loadLocal, saveLocal } from "../../kit/storage";

/** A battle of the player's own outlasts a look at another page, but not a reload. */
let last: Offer | undefined;

export function keepOffer(offer: Offer): void {
  if ("record" in offer.source) return;
  last = offer;
  if ("scenario" in offer.source) saveLocal("scenario", offer.source.scenario);
}

export function lastOffer(games: GameInfo[]): Offer | undefined {
  const [builtIn, id] = [
    games.flatMap(({ scenarios }) => scenarios),
    loadLocal<string>("scenario"),
  ];
  const named = builtIn.find(({ source }) => "scenario" in source && source.scenario === id);
  return last ?? named ?? builtIn[0];
}
