/** What lies over the map: each side's points and cards, and what is in the hex pointed at. */

import type { Side } from "@generated/shell";
import type { HeldCard, Hex, Scene } from "@generated/tide-of-iron";
import { SideMark } from "../shared/board";
import { type Props, words } from "./game";

const PILES: Partial<Record<HeldCard["pile"], string>> = {
  "in-play": "in play",
  "next-round": "next round",
};

export function Standings({ scene, brief }: Pick<Props, "scene" | "brief">) {
  return (
    <div class="toi-standings board-overlay">
      {(["a", "b"] as const).map((side) => (
        <Standing key={side} side={side} name={brief.sides[side]} scene={scene} />
      ))}
    </div>
  );
}

function Standing({ side, name, scene }: { side: Side; name: string; scene: Scene }) {
  const { points, income, keys_needed, cards, operations, waiting } = scene.sides[side];
  const keys = scene.objectives.filter((objective) => objective.key);
  const score =
    keys.length > 0
      ? `${keys.filter((it) => it.holder === side).length} ★${keys_needed ? ` (needs ${keys_needed})` : ""}`
      : `${points.victory} VP`;
  return (
    <details data-side={side}>
      <summary>
        <SideMark side={side} /> <span class="toi-name">{name}</span> <b>{score}</b>{" "}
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

export function describe(scene: Scene, hex: Hex): string {
  const tile = scene.tiles.find((it) => it.hex === hex);
  const here = <T extends { hex: Hex }>(things: T[]) => things.filter((it) => it.hex === hex);
  const facts = [
    ...here(scene.objectives).map((objective) => objective.name),
    tile && words(tile.terrain),
    tile?.cover && `cover ${tile.cover}`,
    tile?.blocks_sight && "blocks sight",
    tile?.level && `level ${tile.level}`,
    tile?.roads.length && "road",
    ...here(scene.markers).map(({ marker }) => words(marker)),
    scene.smoke.includes(hex) && "smoke",
    ...here(scene.units).map((piece) => piece.name),
  ];
  return `${hex}: ${facts.filter(Boolean).join(", ")}`;
}

interface FooterProps {
  text: string;
  sighting: boolean;
  toggleSight(): void;
}

export function Footer({ text, sighting, toggleSight }: FooterProps) {
  return (
    <div class="toi-footer board-overlay">
      <button
        type="button"
        aria-pressed={sighting}
        title="Show what can be seen from a hex (V)"
        onClick={toggleSight}
      >
        Sight
      </button>
      <span aria-live="polite">{text}</span>
    </div>
  );
}
