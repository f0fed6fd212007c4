import type { Passage } from "@generated/shell";
import { useState } from "preact/hooks";
import { loadLocal, saveLocal } from "../../kit/storage";

/** How much longer than normal each speed takes. */
export const SPEEDS = { Slow: 1.7, Normal: 1, Fast: 0.4, Instant: 0 };
export type Speed = keyof typeof SPEEDS;

const MOTION_MS = 500;
const PAUSE_MS = { least: 450, dice: 450, letter: 9, most: 2200 };

export function useSpeed(): [Speed, (speed: Speed) => void] {
  const [speed, setSpeed] = useState(() => {
    const stored = loadLocal("speed", String);
    return stored && stored in SPEEDS ? (stored as Speed) : "Normal";
  });
  const choose = (chosen: Speed) => {
    setSpeed(chosen);
    saveLocal("speed", chosen, String);
  };
  return [speed, choose];
}

/** How long a frame stays on the screen: time to see its dice land and to read it. */
export function frameMs({ lines }: Passage, speed: Speed): number {
  const letters = lines.reduce((total, { text }) => total + text.length, 0);
  const dice = lines.some((line) => line.dice) ? PAUSE_MS.dice : 0;
  return Math.min(PAUSE_MS.least + dice + letters * PAUSE_MS.letter, PAUSE_MS.most) * SPEEDS[speed];
}

/** With reduced motion, frames still take their time to be read, but nothing moves. */
export function motionMs(speed: Speed): number {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : MOTION_MS * SPEEDS[speed];
}
