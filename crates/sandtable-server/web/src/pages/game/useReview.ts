import type { Passage, Picture } from "@generated/shell";
import { useState } from "preact/hooks";
import type { GameApi } from "../../api/game";
import { useLoaded } from "../../api/useLoaded";

export interface Review {
  /** How many passages of the report have happened, or null when not reviewing. */
  step: number | null;
  go(step: number | null): void;
  /** What is on the screen, which lags `step` by one request. */
  shown: { report: Passage[]; picture: Picture } | null;
  error: Error | undefined;
}

/** Steps through the game so far. */
export function useReview(server: GameApi, log: Passage[]): Review {
  const [step, setStep] = useState<number | null>(null);
  const { value, error } = useLoaded(async () => {
    if (step === null) return null;
    const report = log.slice(0, step);
    return { report, picture: await server.picture(report.length) };
  }, step);
  const go = (to: number | null) => setStep(to && Math.min(Math.max(to, 0), log.length));
  return { step, go, shown: step === null ? null : (value ?? null), error };
}
