import { Button } from "../../shared/board";
import { useBoard } from "../game";
import { shortName } from "../units";
import css from "./panel.module.css";

/** With more units than this to pick from, their names are folded away. */
export const MOST_NAMES = 6;

interface Props {
  title?: string;
  /** Whether only the title shows until it is opened. */
  folded?: boolean;
  units: readonly number[];
  chosen?: readonly number[];
  onPick(unit: number): void;
}

/** Units as buttons, for keyboards, small screens and units that are not on the table. */
export function Chips({ title, folded, units, chosen, onPick }: Props) {
  const all = useBoard().scene.units;
  if (units.length === 0) return null;
  const chips = (
    <fieldset class={css.chips} aria-label={title ?? "Units"}>
      {title && !folded && <span class="eyebrow soft">{title}</span>}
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
  if (!folded) return chips;
  return (
    <details class={css.group} name="units">
      <summary>
        {title} ({units.length})
      </summary>
      {chips}
    </details>
  );
}
