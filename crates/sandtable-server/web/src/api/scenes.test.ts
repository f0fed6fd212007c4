import type { Update } from "@generated/shell";
import { expect, test } from "vitest";
import { complete } from "./scenes";

test("frames are patched in turn and then the update, sharing what has not changed", () => {
  const first = { map: ["hills"], units: [{ men: 5 }, { men: 3 }] };
  const later = (path: string, value: number) => ({
    picture: { scene: null },
    patch: [{ op: "replace", path, value }],
  });
  const frames = [{ picture: { scene: first }, patch: null }, later("/units/1/men", 2)];
  const whole = complete({ ...later("/units/0/men", 4), frames } as Update, null);
  const scenes = [...whole.frames, whole].map(({ picture }) => picture.scene as typeof first);
  expect(scenes.map(({ units }) => units.map(({ men }) => men).join())).toEqual([
    "5,3",
    "5,2",
    "4,2",
  ]);
  expect(scenes[2]?.map).toBe(first.map);
  expect(scenes[2]?.units[1]).toBe(scenes[1]?.units[1]);
});
