/** Each side's points and cards. */

import type { Side } from "@generated/shell";
import type { HeldCard, Scene } from "@generated/tide-of-iron";
import { SideMark } from "../shared/board";
import { useBoard } from "./game";
import css from "./Scores.module.css";

const PILES: Partial<Record<HeldCard["pile"], string>> = {
  "in-play": "in play",
  "next-round": "next round",
};

export function Scores() {
  const { scene, brief } = useBoard();
  return (
    <div class={css.scores}>
      {(["a", "b"] as const).map((side) => (
        <Score key={side} side={side} name={brief.sides[side]} scene={scene} />
      ))}
    </div>
  );
}

function Score({ side, name, scene }: { side: Side; name: string; scene: Scene }) {
  const { points, income, keys_needed, cards, operations, waiting } = scene.sides[side];
  const keys = scene.objectives.filter((objective) => objective.key);
  const score =
    keys.length > 0
      ? `${keys.filter((it) => it.holder === side).length} ★${keys_needed ? ` (needs ${keys_needed})` : ""}`
      : `${points.victory} VP`;
  return (
    <details data-side={side}>
      <summary>
        <SideMark side={side} /> <span class={css.name}>{name}</span> <b>{score}</b>{" "}
        <span>{points.command} CP</span>
        <span>
          {cards.length} {cards.length === 1 ? "card" : "cards"}
        </span>
        {scene.initiative === side && <span title="Has the initiative">⚑</span>}
      </summary>
      <ul>
        <li>
          Earns {income} command points (CP) a round. Initiative pile: {points.initiative}.
        </li>
        {cards.map(({ title, cost, phase, pile, text }, index) => (
          <li key={index}>
            <b>{title}</b> ({PILES[pile] ?? `${cost} CP, ${phase} phase`}). {text}
          </li>
        ))}
        {operations.length > 0 && <li>Operations: {operations.join(", ")}.</li>}
        {waiting.length > 0 && <li>To come: {waiting.join(", ")}.</li>}
      </ul>
    </details>
  );
}
