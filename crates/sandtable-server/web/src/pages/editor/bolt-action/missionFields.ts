/** What the parts of the Mission panel share. */

import { type Fields, fieldsOf } from "../document";
import type { Draft } from "../draft";

export const MISSION = ["mission"];
export const field = (key: string) => [...MISSION, key];
export const ROLL = ["roll", "Roll for it"] as const;
/** The option for a battle, or for zones, that the scenario describes itself. */
export const OWN = "own";

/** The mission as it last was when it `suited`, so that choosing that again brings back its parts. */
export function missionWhen({ past }: Draft, suited: (mission: Fields) => boolean): Fields {
  return past.map(({ document }) => fieldsOf(document.mission)).findLast(suited) ?? {};
}
