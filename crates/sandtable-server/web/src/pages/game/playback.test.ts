import type { Passage, Side, Update } from "@generated/shell";
import { expect, test } from "vitest";
import { begin, heldFrame, nextFrame, receive, watched } from "./playback";

const picture = { progress: "", to_decide: null, prompt: null, scene: null };
const passage = (number: number): Passage => ({ number, lines: [] });
const numbers = (passages: Passage[]) => passages.map(({ number }) => number);

function update(viewer: Side, log_kept: number, log: number[], frames: number[]): Update {
  return {
    ...{ revision: 0, viewer, awaits: null, throw: null, winner: null, conceded: null },
    ...{ withholds_record: false, has_begun: true },
    ...{ can_undo: false, names: { a: "", b: "" }, orders: {}, trouble: null, chat: [] },
    ...{ picture, patch: null, log_kept },
    log: log.map(passage),
    frames: frames.map((number) => ({ passage: passage(number), picture, patch: null })),
  };
}

test("the report grows a frame at a time, and the last frame holds nobody up", () => {
  const first = receive(begin(update("a", 0, [1], [])), update("a", 1, [2, 3], [2, 3]));
  expect([numbers(first.told), heldFrame(first, false)?.passage.number]).toEqual([[1, 2], 2]);
  const last = nextFrame(first);
  expect([numbers(last.told), heldFrame(last, false)]).toEqual([[1, 2, 3], null]);
});

test("frames that arrive during a replay wait their turn", () => {
  const replay = begin(update("a", 0, [1, 2, 3], [2, 3]));
  const longer = receive(replay, update("a", 3, [4], [4]));
  expect([watched(longer), longer.missed, longer.queue.length]).toEqual([2, 2, 3]);
  const caughtUp = nextFrame(nextFrame(longer));
  expect([numbers(caughtUp.told), caughtUp.missed]).toEqual([[1, 2, 3, 4], 0]);
});

test("an undo shortens the report", () => {
  const undone = receive(begin(update("a", 0, [1, 2, 3], [])), update("a", 2, [], []));
  expect(numbers(undone.log)).toEqual([1, 2]);
});

test("before a hand-over, the leaving player sees none of the other's report", () => {
  const [before, after] = [update("a", 0, [1], []), update("b", 0, [1, 2], [2])];
  const leaving = receive(begin(before), after);
  expect([leaving.watcher, heldFrame(leaving, true)]).toEqual(["a", after.frames[0]]);
  expect(leaving.told[0]).toBe(before.log[0]);
  expect(leaving.log[0]).toBe(after.log[0]);
});
