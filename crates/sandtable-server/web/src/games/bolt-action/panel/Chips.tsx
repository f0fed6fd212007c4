import { Button } from "../../shared/board";
import { useBoard } from "../game";
import { shortName } from "../units";
import css from "./panel.module.css";

interface Props {
  title?: string | undefined;
  units: readonly number[];
  chosen?: readonly number[];
  onPick(unit: number): void;
}

/** Units as buttons, for keyboards, small screens and units that are not on the table. */
export function Chips({ title, units, chosen, onPick }: Props) {
  const all = useBoard().scene.units;
  if (units.length === 0) return null;
  return (
    <fieldset class={css.chips} aria-label={title ?? "Units"}>
      {title && <span class="eyebrow soft">{title}</span>}
      {units
        .flatMap((id) => all[id] ?? [])
        .map((unit) => (
          <Button
            key={unit.id}
            pressed={chosen?.includes(unit.id) ?? false}
            onClick={() => onPick(unit.id)}
          >
            {shortName(unit, all)}
          </Button>
        ))}
    </fieldset>
  );
}
