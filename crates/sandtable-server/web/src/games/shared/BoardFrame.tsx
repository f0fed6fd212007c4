/** The frame of every board, and the hooks by which a task takes its input and draws on it. */

import { type ComponentChildren, createContext, createPortal } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import css from "./BoardFrame.module.css";
import type { BoardProps, GameTypes } from "./board";
import type { Focus } from "./camera";
import type { InputHandlers } from "./gestures";
import { Viewport, type ViewportProps } from "./Viewport";

/** Units to mark as waiting to be picked, and as picked or acting. */
interface Highlight {
  ready?: readonly number[];
  selected?: readonly number[];
}

/** What a game's `Table` draws besides the scene. An editor may leave all of it out. */
export interface TableExtras extends Highlight {
  /** SVG to go under the units, and over them. */
  under?: ComponentChildren;
  over?: ComponentChildren;
}

interface Frame {
  game: BoardProps;
  handlers: { current: InputHandlers };
  layers: Record<"under" | "over", SVGGElement | null>;
  setHighlight(highlight: Highlight): void;
  setFocus(focus: Focus): void;
}

const FrameContext = createContext<Frame | null>(null);

interface Props extends Pick<ViewportProps, "label" | "bounds" | "touchScale"> {
  game: BoardProps;
  /** Where the events being shown take place. */
  action: Focus | null;
  scores: ComponentChildren;
  table(extras: TableExtras): ComponentChildren;
  /** The task: the component for what the player is being asked. */
  children: ComponentChildren;
}

export function BoardFrame({ game, action, scores, table, children, ...view }: Props) {
  const [under, setUnder] = useState<SVGGElement | null>(null);
  const [over, setOver] = useState<SVGGElement | null>(null);
  const [highlight, setHighlight] = useState<Highlight>({});
  const [focus, setFocus] = useState<Focus | null>(null);
  const handlers = useRef<InputHandlers>({});
  const frame = useMemo(
    () => ({ game, handlers, layers: { under, over }, setHighlight, setFocus }),
    [game, under, over],
  );
  return (
    <FrameContext.Provider value={frame}>
      <div class={css.scores} data-overlay>
        {scores}
      </div>
      <div class={css.window}>
        <Viewport {...view} focus={focus} handlers={handlers}>
          {table({
            ...highlight,
            under: <g class={css.layer} ref={setUnder} />,
            over: <g class={css.layer} ref={setOver} />,
          })}
        </Viewport>
        <Follow key={game.moment} focus={action} />
        {children}
      </div>
    </FrameContext.Provider>
  );
}

function Follow({ focus }: { focus: Focus | null }) {
  useFocus(focus);
  return null;
}

function useFrame(): Frame {
  const frame = useContext(FrameContext);
  if (!frame) throw new Error("a task must be inside a BoardFrame");
  return frame;
}

export const useBoardProps = <G extends GameTypes>() => useFrame().game as BoardProps<G>;

/** Takes the board's presses and keys for as long as the caller is shown. */
export function useInput(handlers: InputHandlers): void {
  const { handlers: shared } = useFrame();
  useLayoutEffect(() => {
    shared.current = handlers;
    return () => {
      shared.current = {};
    };
  });
}

export function useHighlight(highlight: Highlight): void {
  const { setHighlight } = useFrame();
  useLayoutEffect(() => {
    setHighlight(highlight);
    return () => setHighlight({});
  }, [JSON.stringify(highlight)]);
}

/** Brings `focus` into view whenever it changes. With null, the camera stays where it is. */
export function useFocus(focus: Focus | null | undefined): void {
  const { setFocus, game } = useFrame();
  useLayoutEffect(() => {
    // A free choice of units can wait until the player has seen what just happened.
    if (focus?.points.length && !(focus.any && game.cues.length > 0)) setFocus(focus);
  }, [JSON.stringify(focus)]);
}

/** Gives the keyboard to the board, as when the button that had it goes away. */
export function useTakeKeys(): () => void {
  const { layers } = useFrame();
  return () => layers.over?.ownerSVGElement?.focus({ preventScroll: true });
}

/** Draws SVG under the units or over them. */
export function Layer({ at, children }: { at: "under" | "over"; children: ComponentChildren }) {
  const layer = useFrame().layers[at];
  return layer ? createPortal(<g>{children}</g>, layer) : null;
}
