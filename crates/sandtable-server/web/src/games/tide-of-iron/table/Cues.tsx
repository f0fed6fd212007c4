import type { Cue, Hex, Piece } from "@generated/tide-of-iron";
import { centre } from "../geometry";
import css from "./Cues.module.css";

/** Tracers and shell bursts for the lines being shown. */
export function Cues({ cues }: { cues: readonly Cue[] }) {
  return (
    <g class={css.effects} data-cues key={JSON.stringify(cues)}>
      {cues.map((cue, index) => {
        if (cue.kind !== "fire" && cue.kind !== "blast") return null;
        const at = centre(cue.kind === "fire" ? cue.at : cue.hex);
        const from = cue.kind === "fire" ? centre(cue.from) : at;
        return (
          <g key={index}>
            <line x1={from.x} y1={from.y} x2={at.x} y2={at.y} />
            <circle cx={at.x} cy={at.y} r={40} />
          </g>
        );
      })}
    </g>
  );
}

/** Where `cues` take place. */
export function placesOf(cues: readonly Cue[], units: readonly Piece[]): Hex[] {
  return cues.flatMap((cue) => {
    if (cue.kind === "fire") return [cue.from, cue.at];
    if (cue.kind === "blast") return [cue.hex];
    const now = units.filter(({ id }) => id === cue.unit).map(({ hex }) => hex);
    return cue.kind === "move" ? [...cue.path, ...now] : now;
  });
}
