import { expect, test } from "vitest";
import { away, cellOf, centre, DIRECTIONS, hexAt, neighbour } from "./geometry";

test("a point anywhere in a hex finds that hex", () => {
  for (const hex of ["A1", "B2", "Z9", "AB12"]) {
    for (let degrees = 0; degrees < 360; degrees += 15) {
      expect(hexAt(away(centre(hex), degrees, 42))).toBe(hex);
    }
  }
  expect(cellOf("AB12")).toEqual({ column: 27, row: 11 });
});

test("even rows lie half a hex to the right", () => {
  expect(DIRECTIONS.map((it) => neighbour("C3", it))).toEqual(["D3", "C4", "B4", "B3", "B2", "C2"]);
  expect(DIRECTIONS.map((it) => neighbour("C4", it))).toEqual(["D4", "D5", "C5", "B4", "C3", "D3"]);
});
