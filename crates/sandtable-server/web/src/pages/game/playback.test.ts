import type { Passage, Picture, Side, Update } from "@generated/shell";
import { expect, test } from "vitest";
import { complete } from "../../api/scenes";
import { begin, heldFrame, nextFrame, receive, watched } from "./playback";

const picture = { progress: "", to_decide: null, prompt: null, scene: null };
const passage = (number: number): Passage => ({ number, lines: [] });
const numbers = (passages: Passage[]) => passages.map(({ number }) => number);

function update(viewer: Side, log_kept: number, log: number[], frames: number[]): Update {
  return {
    ...{ revision: 0, viewer, awaits: null, throw: null, winner: null, conceded: null },
    ...{ can_undo: false, names: { a: "", b: "" }, orders: {}, trouble: null, chat: [] },
    ...{ picture, same: {}, log_kept },
    log: log.map(passage),
    frames: frames.map((number) => ({ passage: passage(number), picture, same: {} })),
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

test("what a scene leaves out comes from the scene before it", () => {
  const drawn = (scene: Picture["scene"]) => ({ ...picture, scene });
  const frame = {
    passage: passage(1),
    picture: drawn({ map: null, units: [null, "moved"] }),
    same: { map: null, units: [0] },
  };
  const sent = {
    ...update("a", 0, [1], []),
    frames: [frame],
    picture: drawn({ map: null, units: ["hit", null] }),
    same: { map: null, units: [1] },
  };
  const whole = complete(sent, drawn({ map: "hills", units: ["one", "two"] }));
  expect([whole.frames[0]?.picture.scene, whole.picture.scene]).toEqual([
    { map: "hills", units: ["one", "moved"] },
    { map: "hills", units: ["hit", "moved"] },
  ]);
});
