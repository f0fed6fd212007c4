import type { UnitCard } from "@generated/bolt-action";
import { useState } from "preact/hooks";
import { Controls } from "../../shared/board";
import { Card } from "../parts/Cards";
import { Halo, Sight } from "../parts/Guides";
import { unitAt } from "../pressing";
import { useHandlers, useOptions, useSurface } from "../surface";

/** With nothing to do on the table, a press shows a unit's card. */
export function Looking() {
  const { units } = useSurface().scene;
  const [unit, setUnit] = useState<UnitCard | undefined>();
  useHandlers({ onTap: (press) => setUnit(unitAt(units, press)) });
  return unit ? <Inspected unit={unit} /> : null;
}

export function Inspected({ unit }: { unit: UnitCard }) {
  // While looking back, the server would answer for the present instead.
  const options = useOptions(useSurface().canAct ? unit.id : undefined);
  return (
    <>
      <Sight unit={unit} options={options} />
      <Halo unit={unit} />
      <Controls>
        <Card unit={unit} />
      </Controls>
    </>
  );
}
