import type { Decision, Hex, Piece, Shot, UnitId } from "@generated/tide-of-iron";
import { Layer } from "../../shared/board";
import { line, outlines } from "../geometry";
import { hexesOf } from "../tasks/useMoveDraft";
import css from "./guides.module.css";

interface Sketch {
  /** Ends where the unit goes, or where it aims. */
  path: Hex[];
  attacks: boolean;
}

function sketch(decision: Decision, units: Piece[]): Sketch | null {
  if (typeof decision !== "object") return null;
  const at = (id?: UnitId) => units.filter((piece) => piece.id === id).map((piece) => piece.hex);
  const aimed = ({ unit, hex }: { unit: UnitId; hex: Hex }) => ({
    path: [...at(unit), hex],
    attacks: true,
  });
  const fired = ({ firers, targets }: Shot) => ({
    path: [...at(firers[0]?.unit), ...at(targets[0])],
    attacks: true,
  });
  if ("move" in decision)
    return { path: [...at(decision.move.unit), ...hexesOf(decision.move.route)], attacks: false };
  if ("retreat" in decision) return { path: [decision.retreat], attacks: false };
  if ("fire" in decision) return fired(decision.fire);
  if ("fire-and-move" in decision) return fired(decision["fire-and-move"]);
  if ("op-fire" in decision) return fired(decision["op-fire"]);
  if ("bombard" in decision) return aimed(decision.bombard);
  if ("assault" in decision) return aimed(decision.assault);
  if ("smoke" in decision) return aimed(decision.smoke);
  if ("call-fire" in decision) return { path: [decision["call-fire"]], attacks: true };
  return null;
}

/** A hint's route, or its line of fire. */
export function Hinted({ decision, units }: { decision: Decision; units: Piece[] }) {
  const { path = [], attacks } = sketch(decision, units) ?? {};
  if (path.length === 0) return null;
  return (
    <Layer at="under">
      <path
        class={attacks ? css.targets : css.route}
        data-testid="hinted"
        d={line(path) + outlines(path.slice(-1), 44)}
      />
    </Layer>
  );
}
