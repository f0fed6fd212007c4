/** Units drawn where they would stand, and the way there. */

import type { Move, Point as Spot, UnitCard } from "@generated/bolt-action";
import { Layer } from "../../shared/board";
import { useBoard } from "../game";
import { last, points } from "../geometry";
import { Model } from "../table/Units";
import unitsCss from "../table/Units.module.css";
import { Vehicle } from "../table/Vehicle";
import { useIntents } from "../tasks/useIntents";
import css from "./guides.module.css";

interface GhostProps {
  unit: UnitCard;
  at: readonly Spot[];
  facing: Spot;
  tone?: "planned" | "suggested" | "refused";
}

/** A unit where it would stand. The men of a planned one can be dragged. */
export function Ghost({ unit, at, facing, tone = "planned" }: GhostProps) {
  return (
    <g class={unitsCss.ghost} data-tone={tone}>
      {at.map((place, index) => {
        const figure = unit.figures[index];
        return (
          <g key={index} data-ghost={index}>
            {unit.vehicle && (
              <Vehicle look={unit.vehicle} at={place} facing={facing} side={unit.side} />
            )}
            {figure && <Model unit={unit} figure={figure} at={place} facing={facing} />}
          </g>
        );
      })}
    </g>
  );
}

interface RouteProps extends Omit<GhostProps, "at" | "facing"> {
  movement: Move;
  facing?: Spot;
}

/** Where an officer is to go, while the units that he snaps to action are picked and ordered. */
export function PlannedMoves() {
  const { scene } = useBoard();
  const { plannedMove } = useIntents();
  return (
    <>
      {scene.units.map((unit) => {
        const movement = unit.order && plannedMove(unit.id);
        return movement && <Route key={unit.id} unit={unit} movement={movement} tone="suggested" />;
      })}
    </>
  );
}

/** A move's paths, a vehicle's pivots, and the ghost at the end. */
export function Route({ unit, movement, tone = "planned", facing }: RouteProps) {
  const [first = []] = movement.paths;
  const headings = first
    .slice(1)
    .map((to, leg): Spot => [to[0] - (first[leg]?.[0] ?? 0), to[1] - (first[leg]?.[1] ?? 0)]);
  const driven = unit.vehicle && !movement.reverse ? headings : [];
  return (
    <Layer at="over">
      <g class={css.route} data-tone={tone}>
        {movement.paths.map((path, index) => (
          <polyline key={index} points={points(path)} />
        ))}
      </g>
      {driven.map((heading, leg) => (
        <Ghost
          key={leg}
          unit={unit}
          at={first.slice(leg, leg + 1)}
          facing={heading}
          tone="suggested"
        />
      ))}
      <Ghost
        unit={unit}
        at={movement.paths.map(last)}
        facing={facing ?? movement.facing ?? driven.at(-1) ?? unit.facing}
        tone={tone}
      />
    </Layer>
  );
}
