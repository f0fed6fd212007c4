import type { Passage, Side, Update } from "@generated/shell";
import { expect, test } from "vitest";
import { begin, heldFrame, nextFrame, receive } from "./playback";

const picture = { progress: "", to_decide: null, prompt: null, scene: null };
const passage = (input: number): Passage => ({ input, lines: [] });
const inputs = (passages: Passage[]) => passages.map(({ input }) => input);

function update(viewer: Side, log_kept: number, log: number[], frames: number[]): Update {
  return {
    ...{ revision: 0, winner: null, can_undo: false, viewer, picture, log_kept },
    log: log.map(passage),
    frames: frames.map((input) => ({ passage: passage(input), picture })),
  };
}

test("the report grows a frame at a time, and the last frame holds nobody up", () => {
  const first = receive(begin(update("a", 0, [1], [])), update("a", 1, [2, 4], [2, 4]));
  expect([inputs(first.told), heldFrame(first, false)?.passage.input]).toEqual([[1, 2], 2]);
  const last = nextFrame(first);
  expect([inputs(last.told), heldFrame(last, false)]).toEqual([[1, 2, 4], null]);
});

test("an undo shortens the report", () => {
  const undone = receive(begin(update("a", 0, [1, 2, 3], [])), update("a", 2, [], []));
  expect(inputs(undone.log)).toEqual([1, 2]);
});

test("before a hand-over, the leaving player sees none of the other's report", () => {
  const leaving = receive(begin(update("a", 0, [1], [])), update("b", 0, [2, 3], [3]));
  expect(heldFrame(leaving, true)?.passage.input).toBe(3);
  expect([leaving.watcher, inputs(leaving.told), inputs(leaving.log)]).toEqual([
    "a",
    [1, 3],
    [2, 3],
  ]);
});
