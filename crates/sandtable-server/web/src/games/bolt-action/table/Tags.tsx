import type { Scene, Point as Spot, UnitCard } from "@generated/bolt-action";
import { useScale } from "../../shared/board";
import { inches, xy } from "../measure";
import { isInside, menIn, passengers, shortName } from "../units";
import { around, type Box, centred, roomFor } from "./labels";

const HEIGHT = 17;
const LETTER = 6;
/** Below this many pixels to the inch there is no room for names. */
const ROOM_FOR_NAMES = 7;
const SMALL_TABLE = 16;

interface Props {
  scene: Scene;
  /** The units that can be given an order now. */
  ready: readonly number[];
  /** The unit that is acting, or those to pick from. */
  active: readonly (number | undefined)[];
}

/** A label beside each unit, at a constant size. */
export function Tags({ scene, ready, active }: Props) {
  // Labels are drawn a little smaller when the table itself is small on the screen.
  const pixels = useScale();
  const scale = pixels < SMALL_TABLE ? pixels * 1.2 : pixels;
  const shown = scene.units.filter(({ place }) => place === "table" || isInside(place));
  const footprints = shown.map((unit) => footprint(unit, scale));
  const obstacles = footprints.flat();
  const [width, depth] = [inches(scene.table.width) * scale, inches(scene.table.depth) * scale];
  const frame = centred(width / 2, depth / 2, width + HEIGHT, depth + 2 * HEIGHT);
  return (
    <g>
      {shown.map((unit, index) => {
        const isReady = [unit, ...passengers(scene.units, unit)].some(({ id }) =>
          ready.includes(id),
        );
        const singled = active.includes(unit.id) || isReady;
        const name =
          pixels < ROOM_FOR_NAMES && !singled && unit.place === "table" ? "" : label(unit, scene);
        const size = {
          width: widths(unit, name).reduce((sum, part) => sum + part),
          height: HEIGHT,
        };
        const box = roomFor(size, around(footprints[index] ?? []), obstacles, frame);
        // Twice, since covering another label is worse than covering a man.
        obstacles.push(box, box);
        return (
          <g
            key={unit.id}
            class="tag"
            data-unit={unit.id}
            data-side={unit.side}
            data-ready={isReady || undefined}
            data-active={active.includes(unit.id) || undefined}
            style={{
              transform: `translate(${box.left / scale}px, ${(box.top + HEIGHT / 2) / scale}px)`,
            }}
          >
            <g transform={`scale(${1 / scale})`}>
              <Tag unit={unit} name={name} />
            </g>
          </g>
        );
      })}
    </g>
  );
}

/** Men who are out of sight, indoors or aboard, are counted in the label. */
function label(unit: UnitCard, scene: Scene): string {
  const [short, { place }] = [shortName(unit, scene.units), unit];
  if (isInside(place)) {
    const { floor } = place.inside;
    return `${short} (${menIn(unit)} ${floor > 0 ? `on floor ${floor}` : "inside"})`;
  }
  const aboard = passengers(scene.units, unit).reduce((men, riders) => men + menIn(riders), 0);
  return aboard > 0 ? `${short} +${aboard}` : short;
}

/** What a unit covers on the screen. Indoors that is nothing, so its label lies on the roof. */
function footprint(unit: UnitCard, scale: number): Box[] {
  const box = (at: Spot, width: number, height = width) =>
    centred(xy(at).x * scale, xy(at).y * scale, inches(width) * scale, inches(height) * scale);
  const { place, vehicle, figures, facing, centre } = unit;
  if (vehicle) {
    const [across = 0, down = 0] = facing.map((part) => Math.abs(part) / Math.hypot(...facing));
    const { length, width } = vehicle.hull;
    return [
      box(vehicle.hull.centre, across * length + down * width, down * length + across * width),
    ];
  }
  return place === "table"
    ? figures.map(({ at, radius }) => box(at, 2 * radius))
    : [box(centre ?? [0, 0], 0)];
}

function widths({ order, pins }: UnitCard, name: string): [number, number, number] {
  return [
    name ? name.length * LETTER + 12 : 0,
    order ? order.length * 7 + 9 : 0,
    pins > 0 ? HEIGHT + 2 : 0,
  ];
}

function Tag({ unit, name }: { unit: UnitCard; name: string }) {
  const [plate, die, pins] = widths(unit, name);
  const box = { y: -HEIGHT / 2, height: HEIGHT };
  return (
    <>
      {name && (
        <>
          <rect class="plate" {...box} width={plate} rx={unit.side === "a" ? HEIGHT / 2 : 1} />
          <text class="name" x={plate / 2}>
            {name}
          </text>
        </>
      )}
      {unit.order && (
        <g class="order">
          <rect {...box} x={plate + 1} width={die - 1} rx="3" />
          <text x={plate + die / 2}>{unit.order.toUpperCase()}</text>
        </g>
      )}
      {unit.pins > 0 && (
        <g class="pins" transform={`translate(${plate + die + pins / 2} 0)`}>
          <title>{`Pins: ${unit.pins}`}</title>
          <circle r={HEIGHT / 2} />
          <text>{unit.pins}</text>
        </g>
      )}
    </>
  );
}
