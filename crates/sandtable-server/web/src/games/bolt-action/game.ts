import type { Answer, Cue, Decision, Query, Scene, Task, UnitCard } from "@generated/bolt-action";
import { useBoardProps, usePreview } from "../shared/board";

export type Game = { scene: Scene; decision: Decision; query: Query; answer: Answer; cue: Cue };
export type TaskOf<Name extends Task["task"]> = Extract<Task, { task: Name }>;

export const useBoard = useBoardProps<Game>;

export function useUnit(id: number): UnitCard {
  const unit = useBoard().scene.units[id];
  if (!unit) throw new Error(`the scene has no unit ${id}`);
  return unit;
}

/** The latest reply to `query`, whose answer is known to be of the kind named. */
export function useAnswer<Kind extends Answer["ask"]>(_kind: Kind, query: Query | null) {
  const preview = usePreview(useBoard().ask, query);
  return (
    preview && { ...preview, answer: preview.answer as Extract<Answer, { ask: Kind }> | undefined }
  );
}

export function useOptions(unit: number | undefined) {
  const preview = useAnswer("unit", unit === undefined ? null : { ask: "unit", unit });
  return preview?.fresh ? preview.answer : undefined;
}

export function useSuggestion(): Exclude<Decision, string> | undefined {
  const decision = useBoard().prompt?.choices.find((choice) => choice.suggested)?.decision;
  return typeof decision === "object" ? decision : undefined;
}
