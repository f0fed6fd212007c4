/** What the board lends to the task in hand: the scene, the pointer, and layers to draw on. */

import type {
  Aim,
  Answer,
  Cue,
  Decision,
  Move,
  Query,
  Scene,
  Task,
  UnitCard,
} from "@generated/bolt-action";
import { type ComponentChildren, createContext, createPortal } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import { type BoardProps, type Drag, type Press, usePreview } from "../../shell/board";

export type Game = { scene: Scene; decision: Decision; query: Query; answer: Answer; cue: Cue };
export type TaskOf<Name extends Task["task"]> = Extract<Task, { task: Name }>;

export interface Handlers {
  onTap?(press: Press): void;
  onDrag?(press: Press): Drag | null | undefined;
  onHover?(press: Press | null): void;
  onKey?(event: KeyboardEvent): boolean;
}

/** What the player meant a unit to do when giving its order, kept until the unit has obeyed. */
export interface Intent {
  unit: number;
  movement?: Move;
  aims?: Aim[];
  /** Whether it has more than one weapon to aim. */
  splits?: boolean;
}

export interface Surface extends BoardProps<Game> {
  handlers: { current: Handlers };
  layers: Record<"under" | "over", SVGGElement | null>;
  intend(intent: Intent): void;
  /** The move planned for an officer who has his order and is waiting to carry it out. */
  plannedMove(unit: number): Move | undefined;
  /** The unit's intent, once. It is `fresh` if nothing else has been decided since. */
  takeIntent(unit: number): (Intent & { fresh: boolean }) | undefined;
}

export const SurfaceContext = createContext<Surface | null>(null);

export function useSurface(): Surface {
  const surface = useContext(SurfaceContext);
  if (!surface) throw new Error("a task is outside the board");
  return surface;
}

export function useUnit(id: number): UnitCard {
  const unit = useSurface().scene.units[id];
  if (!unit) throw new Error(`the scene has no unit ${id}`);
  return unit;
}

/** Takes the board's presses and keys for as long as the caller is shown. */
export function useHandlers(handlers: Handlers): void {
  const { handlers: shared } = useSurface();
  useLayoutEffect(() => {
    shared.current = handlers;
    return () => {
      shared.current = {};
    };
  });
}

/** The latest reply to `query`, whose answer is known to be of the kind named. */
export function useAnswer<Kind extends Answer["ask"]>(_kind: Kind, query: Query | null) {
  const preview = usePreview(useSurface().ask, query);
  return (
    preview && { ...preview, answer: preview.answer as Extract<Answer, { ask: Kind }> | undefined }
  );
}

export function useOptions(unit: number | undefined) {
  const preview = useAnswer("unit", unit === undefined ? null : { ask: "unit", unit });
  return preview?.fresh ? preview.answer : undefined;
}

export function useSuggestion(): Exclude<Decision, string> | undefined {
  const decision = useSurface().prompt?.choices.find((choice) => choice.suggested)?.decision;
  return typeof decision === "object" ? decision : undefined;
}

/** Draws SVG under the units or over them. */
export function Layer({ at, children }: { at: "under" | "over"; children: ComponentChildren }) {
  const layer = useSurface().layers[at];
  return layer ? createPortal(children, layer) : null;
}
