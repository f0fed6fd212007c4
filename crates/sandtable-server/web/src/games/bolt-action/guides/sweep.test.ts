import type { Point as Spot } from "@generated/bolt-action";
import { expect, test } from "vitest";
import { xy } from "../geometry";
import { contains } from "../table/shapes";
import { sweep } from "./sweep";

test("a single way out becomes a lane as wide as the vehicle, beside its other outlines", () => {
  const spike = (tip: Spot): Spot[] => [[0, 0], tip];
  const outline = sweep([0, 0], [spike([20_000, 0]), spike([0, 6000])], 1000).map(xy);
  const covers = (x: number, y: number) => contains(outline, { x, y });
  expect([covers(19, 0.6), covers(19, -0.6), covers(20.8, 0), covers(0, 6.8)]).not.toContain(false);
  expect([covers(19, 1.2), covers(21.2, 0), covers(4, 4), covers(-1.2, 0)]).not.toContain(true);
});
