import { Button } from "../../shared/board";
import { useSurface } from "../surface";
import { shortName } from "../units";

interface Props {
  title?: string | undefined;
  units: readonly number[];
  chosen?: readonly number[];
  onPick(unit: number): void;
}

/** Units as buttons, for keyboards, small screens and units that are not on the table. */
export function Chips({ title, units, chosen, onPick }: Props) {
  const all = useSurface().scene.units;
  if (units.length === 0) return null;
  return (
    <div class="ba-chips">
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
    </div>
  );
}
