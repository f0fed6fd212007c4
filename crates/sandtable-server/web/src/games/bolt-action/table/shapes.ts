/** Geometry for drawing terrain. None of it decides anything. */

import type { Point } from "../../shared/board";

/** A repeatable number from 0 to 1, so that a table always looks the same. */
export function noise(x: number, y: number, salt = 0): number {
  const wave = Math.sin(x * 12.9898 + y * 78.233 + salt * 37.719) * 43758.5453;
  return wave - Math.floor(wave);
}

export function contains(corners: readonly Point[], { x, y }: Point): boolean {
  return edges(corners).reduce(
    (inside, [a, b]) =>
      inside !== (a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y)),
    false,
  );
}

export function edges(corners: readonly Point[]): [Point, Point][] {
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length] ?? corner]);
}

export const between = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

export function centreOf(corners: readonly Point[]): Point {
  const mean = (axis: "x" | "y") =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return { x: mean("x"), y: mean("y") };
}

/** Irregular points about `spacing` apart, filling a shape. */
export function scatter(corners: readonly Point[], spacing: number): Point[] {
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const found = [];
  for (
    let y = Math.min(...ys) + spacing / 2, row = 0;
    y < Math.max(...ys);
    y += spacing * 0.87, row++
  ) {
    for (
      let x = Math.min(...xs) + spacing * (0.3 + (row % 2) / 2);
      x < Math.max(...xs);
      x += spacing
    ) {
      const jitter = (salt: number) => (noise(x, y, salt) - 0.5) * spacing * 0.5;
      const point = { x: x + jitter(1), y: y + jitter(2) };
      if (contains(corners, point)) found.push(point);
    }
  }
  return found;
}

export const outline = (corners: readonly Point[]) =>
  corners.map(({ x, y }) => `${x},${y}`).join(" ");

export function shrunk(corners: readonly Point[], share: number): Point[] {
  const centre = centreOf(corners);
  return corners.map((corner) => between(centre, corner, share));
}

/** A tree's crown from above, as a path: spiky for a fir, rounder for others. */
export function crown({ x, y }: Point, radius: number, spiky: boolean): string {
  const tips = 9;
  const at = (index: number, reach: number) => {
    const angle = ((index + noise(x, y)) * 2 * Math.PI) / tips;
    return `${(x + reach * Math.cos(angle)).toFixed(2)} ${(y + reach * Math.sin(angle)).toFixed(2)}`;
  };
  const lobe = (index: number) =>
    spiky
      ? `L${at(index + 0.5, radius * 0.62)}L${at(index + 1, radius)}`
      : `Q${at(index + 0.5, radius * 1.25)} ${at(index + 1, radius * 0.85)}`;
  return `M${at(0, radius * (spiky ? 1 : 0.85))}${Array.from({ length: tips }, (_, index) => lobe(index)).join("")}Z`;
}
