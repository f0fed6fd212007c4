import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useMemo } from "preact/hooks";
import css from "./GameBoard.module.css";
import type { BoardProps } from "./shared/board";

const BOARDS = import.meta.glob<ComponentType<BoardProps>>("./*/index.tsx", {
  eager: true,
  import: "default",
});

/** The board of `game`. One that fails leaves the rest of the page working. */
export function GameBoard({ game, ...props }: BoardProps & { game: string }) {
  const [failure, retry] = useErrorBoundary((error) => reportError(error));
  useEffect(() => failure && retry(), [props.moment]);
  const Board = BOARDS[`./${game}/index.tsx`];
  // A board is costly to draw, so it is left alone while only the game page around it changes.
  const board = useMemo(() => Board && <Board {...props} />, [Board, ...Object.values(props)]);
  return (
    <div class={css.board} style={{ "--motion": `${props.motionMs}ms` }}>
      {board && !failure ? board : <p class={css.noBoard}>The board cannot be drawn.</p>}
    </div>
  );
}

const noop = async () => false;
const noReply = async () => ({});
export const NO_CUES: readonly unknown[] = [];

/** The board as a still picture. */
export function StillBoard(props: Pick<BoardProps, "scene" | "brief"> & { game: string }) {
  return (
    <div class={css.still} inert>
      <GameBoard
        {...props}
        viewer={null}
        canAct={false}
        prompt={null}
        hinted={null}
        moment=""
        cues={NO_CUES}
        motionMs={0}
        decide={noop}
        ask={noReply}
      />
    </div>
  );
}
