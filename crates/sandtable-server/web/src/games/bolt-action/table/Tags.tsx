import type { Scene, Point as Spot, UnitCard } from "@generated/bolt-action";
import { useScale } from "../../../shell/board";
import { inches, xy } from "../measure";
import { around, type Box, centred, roomFor, shortened } from "./labels";

const HEIGHT = 17;
const LETTER = 6.3;
/** Below this many pixels to the inch there is no room for names. */
const ROOM_FOR_NAMES = 7;

interface Props {
  scene: Scene;
  /** The units that can be given an order now. */
  ready: readonly number[];
  active: number | undefined;
}

/** A label beside each unit, at a constant size. */
export function Tags({ scene, ready, active }: Props) {
  const scale = useScale();
  const shown = scene.units.filter(({ centre, place }) => centre && place !== "wrecked");
  const footprints = shown.map((unit) => footprint(unit, scene, scale));
  const obstacles = footprints.flat();
  const [width, depth] = [inches(scene.table.width) * scale, inches(scene.table.depth) * scale];
  const frame = centred(width / 2, depth / 2, width + HEIGHT, depth + 2 * HEIGHT);
  return (
    <g>
      {shown.map((unit, index) => {
        const singled = unit.id === active || ready.includes(unit.id);
        const name =
          scale < ROOM_FOR_NAMES && !singled && unit.place === "table" ? "" : label(unit, scene);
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
            data-ready={ready.includes(unit.id) || undefined}
            data-active={unit.id === active || undefined}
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

/** Men who are out of sight, indoors or aboard, are counted in their label. */
function label({ name, side, place, figures }: UnitCard, { units }: Scene): string {
  const short = shortened(
    name,
    units.filter((unit) => unit.side === side).map((unit) => unit.name),
  );
  if (typeof place === "string") return short;
  const men = figures.filter(({ man }) => man !== null).length;
  const floor = "inside" in place && place.inside.floor > 0 ? `, floor ${place.inside.floor}` : "";
  return `${short} (${men} ${"inside" in place ? "inside" : "aboard"}${floor})`;
}

/** What a unit covers on the screen. Indoors that is nothing, so its label lies on the roof. */
function footprint(unit: UnitCard, scene: Scene, scale: number): Box[] {
  const box = (at: Spot, width: number, height = width) =>
    centred(xy(at).x * scale, xy(at).y * scale, inches(width) * scale, inches(height) * scale);
  const { place, vehicle, figures, facing, centre } = unit;
  const transport = typeof place === "object" && "aboard" in place && scene.units[place.aboard];
  if (transport) return footprint(transport, scene, scale);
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
