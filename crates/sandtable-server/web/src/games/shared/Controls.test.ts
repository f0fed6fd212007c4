import { expect, test } from "vitest";
import { rankedOrder } from "./Controls";

test("a suggested bid takes its place among the other bids, after the cards", () => {
  const bids = [2, null, null, 0, 1, 10];
  expect(rankedOrder(bids)).toEqual([1, 2, 3, 4, 0, 5]);
});
