import type { UnitCard } from "@generated/bolt-action";
import { useState } from "preact/hooks";
import { Controls, useInput } from "../../shared/board";
import { useBoard, useOptions } from "../game";
import { Halo, Sight } from "../guides/Guides";
import { unitAt } from "../input";
import { Card } from "../panel/Cards";

/** With nothing to do on the table, a press shows a unit's card. */
export function Looking() {
  const { scene } = useBoard();
  const [unit, setUnit] = useState<UnitCard | undefined>();
  useInput({ onTap: (press) => setUnit(unitAt(scene, press)) });
  return unit ? <Inspected unit={unit} /> : null;
}

export function Inspected({ unit, onBack }: { unit: UnitCard; onBack?(): void }) {
  // While looking back, the server would answer for the present instead.
  const options = useOptions(useBoard().canAct ? unit.id : undefined);
  return (
    <>
      <Sight unit={unit} options={options} />
      <Halo unit={unit} />
      <Controls onBack={onBack}>
        <Card unit={unit} />
      </Controls>
    </>
  );
}
