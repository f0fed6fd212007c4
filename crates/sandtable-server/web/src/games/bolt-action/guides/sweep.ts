/** The ground that a vehicle can cover, as opposed to where its middle can stop. */

import type { Point as Spot } from "@generated/bolt-action";

const RAYS = 360;

/** Points along the edges of `outline`, no more than `gap` apart. */
function along(outline: readonly Spot[], gap: number): Spot[] {
  return outline.flatMap(([x, y], index) => {
    const [toX, toY] = outline[(index + 1) % outline.length] ?? [x, y];
    const length = Math.max(1, Math.ceil(Math.hypot(toX - x, toY - y) / gap));
    return Array.from(
      { length },
      (_, step): Spot => [x + ((toX - x) * step) / length, y + ((toY - y) * step) / length],
    );
  });
}

/**
 * One outline round `outlines`, each of which surrounds `centre`, and `margin` outside them. A gap
 * that the vehicle only just fits through becomes a lane of its own width, and not a spike.
 */
export function sweep(
  [x, y]: Spot,
  outlines: readonly (readonly Spot[])[],
  margin: number,
): Spot[] {
  const rim = outlines.flatMap((outline) => along(outline, margin / 3));
  return Array.from({ length: RAYS }, (_, ray) => {
    const angle = (2 * Math.PI * ray) / RAYS;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    let furthest = margin;
    for (const at of rim) {
      const aside = (at[0] - x) * sin - (at[1] - y) * cos;
      if (Math.abs(aside) > margin) continue;
      const ahead = (at[0] - x) * cos + (at[1] - y) * sin;
      furthest = Math.max(furthest, ahead + Math.sqrt(margin ** 2 - aside ** 2));
    }
    return [x + furthest * cos, y + furthest * sin];
  });
}
