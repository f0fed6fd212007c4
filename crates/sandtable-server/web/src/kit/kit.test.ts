import { expect, test } from "vitest";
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
