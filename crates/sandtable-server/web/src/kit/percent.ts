/** Sums of exact chances miss 0 and 1 by about this much. */
const ROUNDING_ERROR = 1e-12;

/** A chance from 0 to 1 in words. Only the impossible is "0%", and only the certain "100%". */
export function percent(chance: number): string {
  if (chance <= 0) return "0%";
  if (chance >= 1 - ROUNDING_ERROR) return "100%";
  // Rounded as the rules' own sentences are, so that one chance never reads two ways.
  const whole = Math.round(chance * 100);
  if (whole === 0) return "<1%";
  return whole === 100 ? ">99%" : `${whole}%`;
}
