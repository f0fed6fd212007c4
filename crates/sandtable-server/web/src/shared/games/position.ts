/** How other pages hand the Position page something to start from. */

import type { Selection, Source } from "@generated/shell";
import { handover } from "../../kit/handover";
import { links } from "../../kit/route";

export interface Start {
  source: Source;
  rules: Selection;
}

const handed = handover<Start>();

export function openPosition(start: Start): void {
  handed.give(start);
  location.hash = links.position;
}

export const takeStart = handed.take;
