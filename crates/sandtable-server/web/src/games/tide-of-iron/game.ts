import type { Answer, BoardTask, Cue, Decision, Query, Scene } from "@generated/tide-of-iron";
import { useBoardProps, usePreview } from "../shared/board";

export type Game = { scene: Scene; decision: Decision; query: Query; answer: Answer; cue: Cue };
export type TaskOf<Kind extends BoardTask["kind"]> = Extract<BoardTask, { kind: Kind }>;

export const useBoard = useBoardProps<Game>;

/** The latest answer of one kind, and whether it is to the very query given. */
export function useAnswer<Kind extends Answer["kind"]>(kind: Kind, query: Query | null) {
  const preview = usePreview(useBoard().ask, query);
  const answer =
    preview?.answer?.kind === kind ? (preview.answer as Extract<Answer, { kind: Kind }>) : null;
  return { answer, refusal: preview?.refusal, fresh: preview?.fresh ?? false };
}

/** Turns an id such as `tank-trap` into words. */
export const words = (id: string) => id.replaceAll("-", " ");

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function toggled<T>(items: readonly T[], item: T): T[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
