/** A question about odds, as plain JSON that the page edits by paths such as `target.down`. */

export type Question = Record<string, unknown>;

/** What the address holds: a question, and the name of the comparison that is on. */
export interface Asked {
  question: Question;
  compare: string | null;
}

export const isTable = (value: unknown): value is Question =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const same = (x: unknown, y: unknown) => JSON.stringify(x) === JSON.stringify(y);

export function get(question: unknown, path: string): unknown {
  const step = (value: unknown, key: string) => (isTable(value) ? value[key] : undefined);
  return path.split(".").reduce(step, question);
}

/** A copy with `value` at `path`. Nothing, or `false`, leaves the field out. */
export function set(question: unknown, path: string, value: unknown): Question {
  const [key = "", ...rest] = path.split(".");
  const { [key]: old, ...others } = isTable(question) ? question : {};
  const field = rest.length > 0 ? set(old, rest.join("."), value) : value;
  return (field ?? false) === false ? others : { ...others, [key]: field };
}

export function toAddress({ question, compare }: Asked): string {
  return encodeURIComponent(JSON.stringify(set(question, "compare", compare)));
}

/** What `address` asks, or null if it has been cut short or mangled. */
export function fromAddress(address: string): Asked | null {
  try {
    const asked: unknown = JSON.parse(decodeURIComponent(address));
    if (!isTable(asked)) return null;
    const { compare, ...question } = asked;
    return { question, compare: typeof compare === "string" ? compare : null };
  } catch {
    return null;
  }
}
