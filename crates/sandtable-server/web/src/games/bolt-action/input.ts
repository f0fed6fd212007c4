/** What a press, a drag or a key means on this table. */

import type { Arrival, Scene, UnitCard } from "@generated/bolt-action";
import { ARROWS, distance, type Point, type Press } from "../shared/board";
import { inches, xy } from "./geometry";
import { contains } from "./table/shapes";

/** How many inches from a base still count as on it. */
const REACH = { mouse: 0.3, drop: 0.6, touch: 1.1 };

/** The number in the `data-…` attribute of what was pressed, or of anything round it. */
export function pressed({ target }: Press, name: string): number | undefined {
  const value = target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
  return value ? Number(value) : undefined;
}

function gap({ vehicle, figures }: UnitCard, point: Point): number {
  const discs = vehicle ? [{ at: vehicle.hull.centre, radius: vehicle.hull.width / 2 }] : figures;
  return Math.min(...discs.map(({ at, radius }) => distance(xy(at), point) - inches(radius)));
}

export function unitNear(units: readonly UnitCard[], point: Point, reach = REACH.drop) {
  const near = units.filter((unit) => unit.place === "table" && gap(unit, point) < reach);
  return near.sort((a, b) => gap(a, point) - gap(b, point))[0];
}

/** The unit that was pressed, or very nearly. */
export function unitAt(units: readonly UnitCard[], press: Press): UnitCard | undefined {
  const nearest = unitNear(units, press.point, REACH[press.touch ? "touch" : "mouse"]);
  const hit = pressed(press, "unit");
  // A man under another unit's label is still the one that is meant.
  return hit === undefined || (nearest && gap(nearest, press.point) <= 0) ? nearest : units[hit];
}

/** Whether `then` is a way into the building, or aboard the transport, that is at `point`. */
export function leadsInto(
  scene: Scene,
  then: Arrival | null | undefined,
  point: Point | undefined,
) {
  if (!point || !then || typeof then !== "object") return false;
  if ("board" in then) return unitNear(scene.units, point)?.id === then.board;
  return contains(scene.table.features[then.enter.building]?.points.map(xy) ?? [], point);
}

/** `from`, moved an inch by an arrow key, or a quarter of one with Shift. */
export function nudged(from: Point, { key, shiftKey }: KeyboardEvent): Point | undefined {
  const [arrow, step] = [ARROWS[key], shiftKey ? 0.25 : 1];
  return arrow && { x: from.x + arrow.x * step, y: from.y + arrow.y * step };
}
