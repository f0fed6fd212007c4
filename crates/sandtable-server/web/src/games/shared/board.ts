/**
 * The contract between the game page and a game's board, and the pieces that boards share.
 *
 * A board is the default export of `src/games/<game id>/index.tsx`. It holds no rules: it draws the
 * scene, asks the server what would happen, and sends decisions. The page draws the prompt and its
 * choices, the dice, the report and the result. A still picture hides whatever has `data-overlay`.
 *
 * Every board is a `BoardFrame` round a `Table` and a task. `table/` draws a scene and needs no game.
 * `tasks/` has a component for each thing that can be asked, which takes presses with `useInput`,
 * draws `guides/` on a `Layer`, and puts parts from `panel/` in `Controls`.
 */

import type { Brief, Prompt, Refusal, Side } from "@generated/shell";

/** A game's JSON types, from its module under `@generated`. */
export interface GameTypes {
  scene: unknown;
  decision: unknown;
  query: unknown;
  answer: unknown;
  cue: unknown;
}

/** The reply to a query. Both are missing if the server could not be asked. */
export interface Reply<Answer> {
  answer?: Answer;
  refusal?: Refusal;
}

export interface BoardProps<G extends GameTypes = GameTypes> {
  /** The table now or, while events are played back or reviewed, just after the one shown. */
  scene: G["scene"];
  brief: Brief;
  /** Whose view this is. Null is a spectator. With two people at one screen, it changes. */
  viewer: Side | null;
  /** Whether the viewer must decide now. While false, ignore any choices that the scene offers. */
  canAct: boolean;
  /** What the viewer is asked. Null unless `canAct`. */
  prompt: Prompt<G["decision"]> | null;
  /** The move of the hint that is being read. It is also the prompt's suggestion. */
  hinted: G["decision"] | null;
  /** Changes whenever the game moves on or back: the time to drop a half-made decision. */
  moment: string;
  /** The cues of the lines being shown. The array keeps its identity for as long as they are. */
  cues: readonly G["cue"][];
  /** How long an animation may take, 0 for none. CSS has it as `var(--motion)`. */
  motionMs: number;
  /**
   * Resolves to whether the decision was accepted. The game page explains a refusal. One that completes
   * the last, as the second half of one gesture, is undone together with it.
   */
  decide(decision: G["decision"], completes?: "completes the last"): Promise<boolean>;
  /** Asks about the game as it stands, changing nothing. For drags, see `usePreview`. */
  ask(query: G["query"]): Promise<Reply<G["answer"]>>;
}

export { Button } from "../../kit/Button";
export { Distribution } from "../../kit/Distribution";
export { Modifiers } from "../../kit/Modifiers";
export { percent } from "../../kit/percent";
export { Refused, RuleLink } from "../../kit/RuleLink";
export { SideMark } from "../../kit/sides";
export {
  BoardFrame,
  Layer,
  type TableExtras,
  useBoardProps,
  useFocus,
  useHighlight,
  useInput,
  useTakeKeys,
} from "./BoardFrame";
export {
  Action,
  Confirm,
  Controls,
  NextUnit,
  Note,
  useChoiceLayout,
  useInstruction,
} from "./Controls";
export type { Focus, Point, Rect } from "./camera";
export { ARROWS, distance } from "./camera";
export type { Drag, Press } from "./gestures";
export { ScoreBar } from "./ScoreBar";
export { usePreview } from "./usePreview";
export { useScale } from "./Viewport";
