import { expect, test } from "vitest";
import { fit, shifted, toBoard } from "./camera";
import { bars } from "./Distribution";
import { percent } from "./percent";

test("only the impossible is 0% and only the certain 100%", () => {
  const chances = [0, 1e-20, 0.004, 0.126, 0.996, 1 - 1e-9, 1];
  expect(chances.map(percent)).toEqual(["0%", "<1%", "<1%", "13%", ">99%", ">99%", "100%"]);
  expect([0.006, 0.994].map(percent)).toEqual(["1%", "99%"]);
});

test("a chart gathers its thin tail and loses no chance", () => {
  const [none, one, more] = bars([0.5, 0.3, 0.195, 0.004, 0.001, 0]);
  expect([none?.label, one?.label, more?.label]).toEqual(["0", "1", "2+"]);
  expect(more?.chance).toBeCloseTo(0.2, 12);
  const wide = bars(Array(20).fill(0.05));
  expect([wide.length, wide[0]?.label, wide.at(-1)?.label]).toEqual([9, "≤11", "19"]);
  expect(wide[0]?.chance).toBeCloseTo(0.6, 12);
});

const table = { x: 0, y: 0, width: 72, height: 48 };
const pane = { width: 736, height: 800 };

test("zooming keeps the point under the pointer still", () => {
  const [whole, pointer] = [fit(table, pane), { x: 168, y: 300 }];
  const closer = shifted(whole, { from: pointer, to: pointer, zoom: 2 }, table, pane);
  expect([whole.scale, closer.scale]).toEqual([10, 20]);
  expect(toBoard(closer, pane, pointer)).toEqual({ x: expect.closeTo(16), y: expect.closeTo(14) });
  expect(toBoard(whole, pane, pointer)).toEqual({ x: expect.closeTo(16), y: expect.closeTo(14) });
});

test("the board cannot be panned or zoomed out of sight", () => {
  const far = { from: { x: 0, y: 0 }, to: { x: 9000, y: -9000 }, zoom: 0.01 };
  expect(shifted(fit(table, pane), far, table, pane)).toEqual({
    centre: { x: 0, y: 48 },
    scale: 10,
  });
});
