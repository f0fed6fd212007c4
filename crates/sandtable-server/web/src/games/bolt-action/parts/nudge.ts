import type { Point } from "../../shared/board";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** `from`, moved an inch by an arrow key, or a quarter of one with Shift. */
export function nudged(from: Point, { key, shiftKey }: KeyboardEvent): Point | undefined {
  const [arrow, step] = [ARROWS[key], shiftKey ? 0.25 : 1];
  return arrow && { x: from.x + arrow.x * step, y: from.y + arrow.y * step };
}
