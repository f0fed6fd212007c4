import type { Passage, Picture } from "@generated/shell";
import { useState } from "preact/hooks";
import { api } from "../api";
import { useLoaded } from "../useLoaded";

export interface Review {
  /** How many passages of the report have happened, or null when not reviewing. */
  step: number | null;
  go(step: number | null): void;
  /** What is on the screen, which lags `step` by one request. */
  shown: { report: Passage[]; picture: Picture } | null;
  error: Error | undefined;
}

/** Steps through the game so far. */
export function useReview(id: string, log: Passage[]): Review {
  const [step, setStep] = useState<number | null>(null);
  const { value, error } = useLoaded(async () => {
    if (step === null) return null;
    const report = log.slice(0, step);
    return { report, picture: await api.picture(id, report.at(-1)?.input ?? 0) };
  }, step);
  const go = (to: number | null) => setStep(to && Math.min(Math.max(to, 0), log.length));
  return { step, go, shown: step === null ? null : (value ?? null), error };
}
