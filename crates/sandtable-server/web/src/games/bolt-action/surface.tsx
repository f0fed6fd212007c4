/** What the board lends to the task in hand: the scene, the pointer, and layers to draw on. */

import type { Answer, Cue, Decision, Query, Scene, Task, UnitCard } from "@generated/bolt-action";
import { type ComponentChildren, createContext, createPortal } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import { type BoardProps, type Drag, type Press, usePreview } from "../shared/board";
import type { Intents } from "./intents";

export type Game = { scene: Scene; decision: Decision; query: Query; answer: Answer; cue: Cue };
export type TaskOf<Name extends Task["task"]> = Extract<Task, { task: Name }>;

export interface Handlers {
  onTap?(press: Press): void;
  onDrag?(press: Press): Drag | null | undefined;
  onHover?(press: Press | null): void;
  onKey?(event: KeyboardEvent): boolean;
}

export interface Surface extends BoardProps<Game>, Intents {
  handlers: { current: Handlers };
  layers: Record<"under" | "over", SVGGElement | null>;
  /** Singles out the unit that the player has selected. */
  single(unit: number | undefined): void;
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
