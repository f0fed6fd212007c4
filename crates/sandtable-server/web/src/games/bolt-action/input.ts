/** What a press, a drag or a key means on this table. */

import type { Arrival, Scene, UnitCard } from "@generated/bolt-action";
import { ARROWS, distance, type Point, type Press } from "../shared/board";
import { inches, xy } from "./geometry";
import { contains } from "./table/shapes";
import { isInside } from "./units";

/** How many inches from a base a dragged unit may be dropped on it. */
const DROP_REACH = 0.6;
/** Nobody may stop this near an enemy, so a press there is not meant for the ground. */
const ENEMY_REACH = 1;

/** The number in the `data-…` attribute of what was pressed, or of anything round it. */
export function pressed({ target }: Press, name: string): number | undefined {
  const value = target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
  return value ? Number(value) : undefined;
}

/** How far `point` is outside the unit's hull, or its nearest base. */
function gap({ vehicle, figures, facing }: UnitCard, point: Point): number {
  if (!vehicle)
    return Math.min(...figures.map(({ at, radius }) => distance(xy(at), point) - inches(radius)));
  const { centre, length, width } = vehicle.hull;
  const angle =
    Math.atan2(point.y - xy(centre).y, point.x - xy(centre).x) - Math.atan2(facing[1], facing[0]);
  const away = distance(xy(centre), point);
  return Math.max(
    Math.abs(away * Math.cos(angle)) - inches(length) / 2,
    Math.abs(away * Math.sin(angle)) - inches(width) / 2,
  );
}

export function unitNear(units: readonly UnitCard[], point: Point, reach = DROP_REACH) {
  const near = units.filter((unit) => unit.place === "table" && gap(unit, point) <= reach);
  return near.sort((a, b) => gap(a, point) - gap(b, point))[0];
}

export const isInFeature = ({ table }: Scene, feature: number, point: Point) =>
  contains(table.features[feature]?.points.map(xy) ?? [], point);

const unitsIndoors = (scene: Scene, point: Point) =>
  scene.units.filter(
    ({ place }) => isInside(place) && isInFeature(scene, place.inside.building, point),
  );

/** The unit that a press means when only a unit can be meant: by its men, its label, or a near miss. */
export function unitAt(scene: Scene, press: Press): UnitCard | undefined {
  return (
    unitNear(scene.units, press.point, 0) ??
    scene.units[pressed(press, "unit") ?? -1] ??
    unitNear(scene.units, press.point, press.reach) ??
    unitsIndoors(scene, press.point)[0]
  );
}

/** The unit that a press means while `mover` could be sent there. Labels and near misses are ground. */
export function unitOn(scene: Scene, { point }: Press, mover: UnitCard): UnitCard | undefined {
  const isEnemy = ({ side }: UnitCard) => side !== mover.side;
  return (
    unitNear(scene.units, point, 0) ??
    unitNear(scene.units.filter(isEnemy), point, ENEMY_REACH) ??
    unitsIndoors(scene, point).find(isEnemy)
  );
}

/** Whether `then` is a way into the building, or aboard the transport, that is at `point`. */
export function leadsInto(
  scene: Scene,
  then: Arrival | null | undefined,
  point: Point | undefined,
) {
  if (!point || !then || typeof then !== "object") return false;
  if ("board" in then) return unitNear(scene.units, point)?.id === then.board;
  return isInFeature(scene, then.enter.building, point);
}

/** `from`, moved an inch by an arrow key, or a quarter of one with Shift. */
export function nudged(from: Point, { key, shiftKey }: KeyboardEvent): Point | undefined {
  const [arrow, step] = [ARROWS[key], shiftKey ? 0.25 : 1];
  return arrow && { x: from.x + arrow.x * step, y: from.y + arrow.y * step };
}
