/** Picking some of several units, or some of a unit's men. */

import { useState } from "preact/hooks";
import { Button, Confirm, Controls, useFocus, useHighlight, useInput } from "../../shared/board";
import { type TaskOf, useBoard, useUnit } from "../game";
import { focusOn } from "../geometry";
import { PlannedMoves } from "../guides/Ghosts";
import { Halo } from "../guides/Guides";
import { pressed, unitAt } from "../input";
import { Chips } from "../panel/Chips";
import css from "../panel/panel.module.css";

/** A set of at most `most`, where picking one too many lets go of the earliest. */
function useChosen(most: number) {
  const [chosen, setChosen] = useState<number[]>([]);
  const toggle = (one: number) =>
    setChosen(
      chosen.includes(one)
        ? chosen.filter((other) => other !== one)
        : [...chosen, one].slice(-most),
    );
  return [chosen, toggle, chosen.length > 0 ? () => setChosen([]) : undefined] as const;
}

export function Selection({ task }: { task: TaskOf<"select"> }) {
  const { scene, decide } = useBoard();
  const [chosen, toggle, clear] = useChosen(task.most);
  useHighlight({ selected: task.units });
  useFocus(focusOn(task.units.map((id) => scene.units[id]?.centre)));
  useInput({
    onTap(press) {
      const unit = unitAt(scene, press);
      if (unit && task.units.includes(unit.id)) toggle(unit.id);
    },
  });
  return (
    <>
      {task.snapping && <PlannedMoves />}
      {scene.units
        .filter(({ id }) => chosen.includes(id))
        .map((unit) => (
          <Halo key={unit.id} unit={unit} />
        ))}
      <Controls onBack={clear}>
        {task.units.length > 1 && <Chips units={task.units} chosen={chosen} onPick={toggle} />}
        {chosen.length > 0 && (
          <Confirm onClick={() => decide(task.snapping ? { snap: chosen } : { keep: chosen })}>
            {task.snapping ? "Snap these to action" : "These keep their orders"}
          </Confirm>
        )}
      </Controls>
    </>
  );
}

export function Casualties({ task }: { task: TaskOf<"casualties"> }) {
  const { decide } = useBoard();
  const unit = useUnit(task.unit);
  const [chosen, toggle, clear] = useChosen(task.count);
  useFocus(focusOn([unit.centre]));
  useInput({
    onTap(press) {
      const man = pressed(press, "man");
      if (man !== undefined && pressed(press, "unit") === unit.id) toggle(man);
    },
  });
  return (
    <>
      <Halo unit={unit} />
      <Halo
        unit={{
          ...unit,
          figures: unit.figures.filter(({ man }) => man !== null && chosen.includes(man)),
        }}
        tone="target"
      />
      <Controls onBack={clear}>
        {chosen.length > 0 && (
          <Confirm disabled={chosen.length < task.count} onClick={() => decide({ remove: chosen })}>
            Remove {chosen.length} of {task.count}
          </Confirm>
        )}
        <div class={css.chips}>
          {unit.figures.map(
            ({ man, role }) =>
              man !== null && (
                <Button key={man} pressed={chosen.includes(man)} onClick={() => toggle(man)}>
                  {role}
                </Button>
              ),
          )}
        </div>
      </Controls>
    </>
  );
}
