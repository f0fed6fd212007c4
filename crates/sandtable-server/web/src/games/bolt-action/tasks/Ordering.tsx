import type { MovePreview, Place, UnitCard } from "@generated/bolt-action";
import { useState } from "preact/hooks";
import { Controls, useHighlight, useInput, useTakeKeys } from "../../shared/board";
import { type TaskOf, useBoard, useOptions } from "../game";
import { PlannedMoves } from "../guides/Ghosts";
import { Halo, Reach, Sight } from "../guides/Guides";
import { unitAt, unitNear } from "../input";
import { Chips } from "../panel/Chips";
import css from "../panel/panel.module.css";
import { isAboard, isAway, passengers } from "../units";
import { DraftedMove } from "./DraftedMove";
import { Engaging } from "./Engaging";
import { Inspected } from "./Looking";
import { Orders } from "./Orders";
import { useIntents } from "./useIntents";
import { useMoveDraft } from "./useMoveDraft";
import { TargetGuides, useTargeting } from "./useTargeting";

/** Units that have no label to press are listed apart. */
const GROUPS: [string | undefined, (place: Place) => boolean][] = [
  [undefined, (place) => !isAboard(place) && !isAway(place)],
  ["Aboard", isAboard],
  ["To come on", (place) => place === "first-wave"],
  ["In reserve", (place) => isAway(place) && place !== "first-wave"],
];

/** Giving an order: by dragging a unit, by pressing an enemy, or from the list of six. */
export function Ordering({ task }: { task: TaskOf<"order"> }) {
  const { scene, viewer, decide } = useBoard();
  const { intend } = useIntents();
  const [selected, setSelected] = useState<number | undefined>();
  const unit = selected === undefined ? undefined : scene.units[selected];
  const ready = unit && task.units.includes(unit.id) ? unit : undefined;
  const options = useOptions(ready?.id);
  const draft = useMoveDraft(options);
  const targeting = useTargeting(options);
  const takeKeys = useTakeKeys();
  useHighlight(ready ? { selected: [ready.id] } : { ready: task.units });

  function select(id: number | undefined) {
    setSelected(id);
    draft.setPlan(null);
    targeting.pick(undefined);
  }

  function engage(enemy: UnitCard) {
    draft.setPlan(null);
    targeting.pick(enemy.id);
  }

  /** Pressing a transport again goes through those aboard who can act, and then lets go. */
  function nextIn(pressed: UnitCard): number | undefined {
    const all = [pressed, ...passengers(scene.units, pressed)].map(({ id }) => id);
    const able = all.filter((id) => task.units.includes(id));
    const round = able.length > 0 ? able : [pressed.id];
    return round[round.indexOf(selected ?? -1) + 1];
  }

  function move({ order, movement }: MovePreview) {
    if (!ready) return;
    intend({ unit: ready.id, movement });
    decide({ order: { unit: ready.id, order } });
  }

  /** The button that was pressed goes away, so the table takes the keys. */
  function selectByName(id: number) {
    select(id);
    takeKeys();
  }

  useInput({
    onHover: targeting.onHover,
    onTap(press) {
      const other = unitAt(scene.units, press);
      if (ready && other && other.side !== viewer) engage(other);
      else if (ready && !other) draft.press(ready, press);
      else select(other && nextIn(other));
    },
    onDrag(press) {
      const adjusting = ready && draft.dragGhost(ready, press);
      const dragged = unitAt(scene.units, press);
      if (adjusting || !dragged || !task.units.includes(dragged.id)) return adjusting;
      select(dragged.id);
      const drag = draft.dragUnit(dragged, press);
      return {
        ...drag,
        end(point) {
          const other = unitNear(scene.units, point);
          if (other && other.side !== viewer) engage(other);
          else drag.end(point);
        },
      };
    },
    onKey(event) {
      if (event.key === "Escape") select(undefined);
      return ready ? draft.key(ready, event, move) : false;
    },
  });

  if (!ready) {
    return (
      <>
        <PlannedMoves />
        {unit && <Inspected unit={unit} />}
        <Controls>
          {GROUPS.map(([title, holds], index) => (
            <Chips
              key={index}
              title={title}
              units={task.units.filter((id) => scene.units[id] && holds(scene.units[id].place))}
              onPick={selectByName}
            />
          ))}
        </Controls>
        <CasualtyChoice />
      </>
    );
  }
  return (
    <>
      {!draft.plan && <Sight unit={ready} options={options} />}
      {!targeting.target && <Reach unit={ready} options={options} />}
      <Halo unit={ready} />
      {!draft.plan && <PlannedMoves />}
      {draft.plan ? (
        <DraftedMove draft={draft} unit={ready} options={options} onConfirm={move} />
      ) : (
        <>
          <TargetGuides {...targeting} />
          {targeting.target && options ? (
            <Engaging
              unit={ready}
              target={targeting.target}
              options={options}
              onBack={() => targeting.pick(undefined)}
            />
          ) : (
            <Orders
              unit={ready}
              options={options}
              draft={draft}
              onTarget={targeting.pick}
              onBack={() => select(undefined)}
            />
          )}
        </>
      )}
    </>
  );
}

function CasualtyChoice() {
  const { scene, viewer, decide } = useBoard();
  const chooses = viewer !== null && scene.chooses_casualties[viewer];
  return (
    <label class={css.setting} data-overlay>
      <input
        type="checkbox"
        checked={chooses}
        onChange={() => decide({ "choose-casualties": !chooses })}
      />{" "}
      Choose my own casualties
    </label>
  );
}
