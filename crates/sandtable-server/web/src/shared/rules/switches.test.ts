import { expect, test } from "vitest";
import { flip, fromPreset, fromSelection, selection } from "./switches";

const rules = {
  presets: ["house", "base"].map((name) => ({ name, title: name })),
  switches: [
    { id: "facing", needs: [], presets: ["house"], replaces: [] },
    { id: "arcs", needs: ["facing"], presets: ["house"], replaces: [] },
    { id: "turrets", needs: ["arcs"], presets: ["house"], replaces: [] },
    { id: "bogging", needs: [], presets: ["house"], replaces: [] },
  ],
};

test("ticking a switch ticks all that it needs", () => {
  const chosen = flip(rules, fromPreset(rules, "base"), "turrets");
  expect(selection(rules, chosen)).toEqual({
    preset: "base",
    with: ["turrets", "arcs", "facing"],
    without: [],
  });
});

test("clearing a switch clears all that need it", () => {
  const chosen = flip(rules, fromPreset(rules), "facing");
  expect(selection(rules, chosen)).toEqual({
    preset: "house",
    with: [],
    without: ["facing", "arcs", "turrets"],
  });
});

test("a remembered selection is restored, less what is no longer known", () => {
  const kept = { preset: "base", with: ["facing", "withdrawn"], without: [] };
  expect(fromSelection(rules, kept)).toEqual({ preset: "base", on: new Set(["facing"]) });
  expect(fromSelection(rules, { preset: "gone", with: [], without: ["bogging"] })).toEqual({
    preset: "house",
    on: new Set(["facing", "arcs", "turrets"]),
  });
});
