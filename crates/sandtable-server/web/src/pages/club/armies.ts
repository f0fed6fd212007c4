import type { Field, GameInfo, Side } from "@generated/shell";

/** A question's key is its place in a scenario file, where the sides are `a` and `b`. */
const isAbout = (side: Side, { key }: Field) => key.startsWith(`${side}.`);

export const armyFields = ({ form }: GameInfo, side: Side): Field[] =>
  form.filter((field) => isAbout(side, field)).map((field) => ({ ...field, group: "Your army" }));

/** The mission and the table. */
export const battleFields = ({ form }: GameInfo): Field[] =>
  form.filter((field) => !isAbout("a", field) && !isAbout("b", field));
