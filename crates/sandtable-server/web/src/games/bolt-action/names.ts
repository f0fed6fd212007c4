import type { UnitCard } from "@generated/bolt-action";

/** A unit's name without the first word that all its side share, such as "German". */
export function shortName({ name, side }: UnitCard, units: readonly UnitCard[]): string {
  const prefix = name.slice(0, name.indexOf(" ") + 1);
  const army = units.filter((unit) => unit.side === side);
  const shared = army.length > 1 && army.every((unit) => unit.name.startsWith(prefix));
  return shared ? name.slice(prefix.length) : name;
}
