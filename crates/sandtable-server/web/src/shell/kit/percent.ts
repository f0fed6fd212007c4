/** Sums of exact chances miss 0 and 1 by about this much. */
const ROUNDING_ERROR = 1e-12;

/** A chance from 0 to 1 in words. Only the impossible is "0%", and only the certain "100%". */
export function percent(chance: number): string {
  if (chance <= 0) return "0%";
  if (chance >= 1 - ROUNDING_ERROR) return "100%";
  if (chance < 0.01) return "<1%";
  if (chance > 0.99) return ">99%";
  return `${Math.round(chance * 100)}%`;
}
