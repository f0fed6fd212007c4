/** The decisions that come down to picking a hex, or some units. */

import type { Hex, UnitId } from "@generated/tide-of-iron";
import { useState } from "preact/hooks";
import { Button, Controls } from "../../shared/board";
import { type TaskOf, toggled, useAnswer, useBoard } from "../game";
import { Outline, Spotlight, Targets } from "../guides/Guides";
import { useHexInput } from "../input";
import { Offers } from "../panel/Offers";
import { UnitCard } from "../panel/UnitCard";

/** With nothing to do on the map, a press shows a unit's card. */
export function Looking() {
  useHexInput({});
  return (
    <Controls>
      <UnitCard />
    </Controls>
  );
}

/** Where to retreat, arrive or aim the guns. */
export function ChoosingHex({ task }: { task: TaskOf<"hex"> }) {
  const [hex, setHex] = useState<Hex | null>(null);
  const { answer, fresh } = useAnswer("offers", hex ? { kind: "hex", hex } : null);
  const shelling = answer?.offers.some(
    ({ choice: { decision } }) => typeof decision === "object" && "call-fire" in decision,
  );
  useHexInput({
    tap(tapped) {
      setHex(task.hexes.includes(tapped) ? tapped : null);
      return task.hexes.includes(tapped);
    },
  });
  return (
    <Controls exclusive={hex !== null}>
      <Spotlight hexes={task.hexes} />
      {hex && answer && (
        <>
          {shelling ? <Targets hexes={[hex]} /> : <Outline hex={hex} />}
          <Offers offers={answer.offers} stale={!fresh} lead />
          <Button onClick={() => setHex(null)}>Back</Button>
        </>
      )}
      <UnitCard />
    </Controls>
  );
}

export function ChoosingOverwatch({ task }: { task: TaskOf<"overwatch"> }) {
  const { scene, decide } = useBoard();
  const [chosen, setChosen] = useState<UnitId[]>([]);
  const names = scene.units.filter((piece) => chosen.includes(piece.id)).map((piece) => piece.name);
  useHexInput({
    ready: task.units,
    chosen,
    tap(_, piece) {
      const eligible = piece !== undefined && task.units.includes(piece.id);
      if (eligible) setChosen(toggled(chosen, piece.id));
      return eligible;
    },
  });
  return (
    <Controls exclusive={chosen.length > 0}>
      {chosen.length > 0 && (
        <>
          <Button
            kind="primary"
            hint={names.join(", ")}
            onClick={() => decide({ overwatch: chosen })}
          >
            Put {chosen.length === 1 ? "this unit" : `these ${chosen.length} units`} in Op Fire mode
          </Button>
          <Button onClick={() => setChosen([])}>Back</Button>
        </>
      )}
      <UnitCard />
    </Controls>
  );
}
