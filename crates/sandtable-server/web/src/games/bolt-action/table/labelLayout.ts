/** Finding room for units' labels. Everything here is in pixels. */

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const GAP = 2;

export const around = (boxes: readonly Box[]): Box => ({
  left: Math.min(...boxes.map(({ left }) => left)),
  top: Math.min(...boxes.map(({ top }) => top)),
  right: Math.max(...boxes.map(({ right }) => right)),
  bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
});

export const centred = (x: number, y: number, width: number, height: number): Box => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

function overlap(a: Box, b: Box): number {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > 0 && down > 0 ? across * down : 0;
}

/** The place beside `unit` that covers least of `obstacles` and stays within `frame`, and the area covered. */
export function roomFor(
  size: { width: number; height: number },
  unit: Box,
  obstacles: readonly Box[],
  frame: Box,
): { box: Box; covers: number } {
  const { width, height } = size;
  const [x, y] = [(unit.left + unit.right) / 2, (unit.top + unit.bottom) / 2];
  const rows = (nth: number) => [
    unit.top - (nth + 0.5) * (height + GAP),
    unit.bottom + (nth + 0.5) * (height + GAP),
  ];
  const inside = Math.max(frame.left + width / 2, Math.min(frame.right - width / 2, x));
  const places = [
    ...rows(0).map((row) => centred(inside, row, width, height)),
    centred(unit.right + width / 2 + GAP, y, width, height),
    centred(unit.left - width / 2 - GAP, y, width, height),
    ...rows(0).flatMap((row) =>
      [-1, 1].map((side) => centred(x + (side * width) / 2, row, width, height)),
    ),
    ...rows(1).map((row) => centred(inside, row, width, height)),
  ];
  const options = places.map((box) => ({
    box,
    covers: obstacles.reduce(
      (sum, it) => sum + overlap(box, it),
      width * height - overlap(box, frame),
    ),
  }));
  // A later place must be clearly better, so that labels stay put and stay near.
  const costs = options.map(({ covers }, index) => covers + (index * height) / 4);
  return options[costs.indexOf(Math.min(...costs))] ?? { box: unit, covers: 0 };
}
