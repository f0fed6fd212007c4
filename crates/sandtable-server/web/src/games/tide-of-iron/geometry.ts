/** Where hexes are drawn. They stand on a point, and every second row is shifted right. */

import type { Direction, Hex } from "@generated/tide-of-iron";
import type { Focus, Point, Rect } from "../shared/board";

export const RADIUS = 50;
const WIDTH = Math.sqrt(3) * RADIUS;
const ROW = 1.5 * RADIUS;
const LETTERS = 26;

/** Clockwise from the right, so that a direction's angle is 60 degrees times its index. */
export const DIRECTIONS: readonly Direction[] = [
  "east",
  "south-east",
  "south-west",
  "west",
  "north-west",
  "north-east",
];

export const angleOf = (direction: Direction) => 60 * DIRECTIONS.indexOf(direction);

export function cellOf(hex: Hex): { column: number; row: number } {
  const digits = hex.search(/\d/);
  const letter = hex.charCodeAt(digits - 1) - "A".charCodeAt(0);
  return { column: letter + (digits - 1) * LETTERS, row: Number(hex.slice(digits)) - 1 };
}

export function columnName(column: number): string {
  return (
    (column >= LETTERS ? "A" : "") + String.fromCharCode("A".charCodeAt(0) + (column % LETTERS))
  );
}

export const hexOf = (column: number, row: number): Hex => `${columnName(column)}${row + 1}`;

const centreOfCell = (column: number, row: number) => ({
  x: WIDTH * (column + (row & 1) / 2),
  y: ROW * row,
});

export function centre(hex: Hex): Point {
  const { column, row } = cellOf(hex);
  return centreOfCell(column, row);
}

/** The hex that `point` is in, which may be off the map. */
export function hexAt(point: Point): Hex {
  const above = Math.floor(point.y / ROW);
  const [upper, lower] = [above, above + 1].map((row) => {
    const column = Math.round(point.x / WIDTH - (row & 1) / 2);
    const { x, y } = centreOfCell(column, row);
    return { hex: hexOf(column, row), distance: Math.hypot(x - point.x, y - point.y) };
  });
  return (upper && lower && upper.distance <= lower.distance ? upper : lower)?.hex ?? "";
}

export function away(from: Point, degrees: number, distance: number): Point {
  const radians = (degrees * Math.PI) / 180;
  return { x: from.x + distance * Math.cos(radians), y: from.y + distance * Math.sin(radians) };
}

export const neighbour = (hex: Hex, direction: Direction) =>
  hexAt(away(centre(hex), angleOf(direction), WIDTH));

/** Those of `hexes` that lie within `radius` hex widths of `hex`. */
export function within(hexes: readonly Hex[], hex: Hex, radius: number): Hex[] {
  const { x, y } = centre(hex);
  return hexes.filter((it) => Math.hypot(centre(it).x - x, centre(it).y - y) <= radius * WIDTH + 1);
}

export const sideMiddle = (hex: Hex, direction: Direction) =>
  away(centre(hex), angleOf(direction), WIDTH / 2);

export const xy = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;

export const translate = (point: Point) => `translate(${xy(point)})`;

/** A hexside as a path. */
export function side(hex: Hex, direction: Direction): string {
  const corner = (turn: number) => xy(away(centre(hex), angleOf(direction) + turn, RADIUS));
  return `M${corner(-30)}L${corner(30)}`;
}

/** One path that outlines each of `hexes`. */
export function outlines(hexes: readonly Hex[], radius = RADIUS): string {
  const corners = (hex: Hex) =>
    DIRECTIONS.map((it) => xy(away(centre(hex), angleOf(it) + 30, radius)));
  return hexes.map((hex) => `M${corners(hex).join("L")}Z`).join("");
}

/** The border of the region that `hexes` make up. */
export function border(hexes: readonly Hex[]): string {
  const inside = new Set(hexes);
  const outer = (hex: Hex) => DIRECTIONS.filter((it) => !inside.has(neighbour(hex, it)));
  return hexes.flatMap((hex) => outer(hex).map((it) => side(hex, it))).join("");
}

export function boundsOf(hexes: readonly Hex[], margin: number): Rect {
  const [xs, ys] = [hexes.map((hex) => centre(hex).x), hexes.map((hex) => centre(hex).y)];
  const [x, y] = [Math.min(...xs) - WIDTH / 2 - margin, Math.min(...ys) - RADIUS - margin];
  const [right, bottom] = [Math.max(...xs) + WIDTH / 2, Math.max(...ys) + RADIUS];
  return { x, y, width: right + margin - x, height: bottom + margin - y };
}

/** A number from 0 to 1 that is always the same for one hex and index, to scatter scenery by. */
export function scatter(hex: Hex, index: number): number {
  const { column, row } = cellOf(hex);
  const wave = Math.sin(column * 127.1 + row * 311.7 + index * 74.7) * 43758.5453;
  return wave - Math.floor(wave);
}

/** An SVG path through the centres of `hexes`. */
export const line = (hexes: Hex[]) => `M${hexes.map((hex) => xy(centre(hex))).join("L")}`;

export const focusOn = (hexes: readonly Hex[]): Focus => ({
  points: hexes.map(centre),
  margin: 3 * WIDTH,
});
