import type { Charge, MovePreview, Options, Target, UnitCard } from "@generated/bolt-action";
import { useState } from "preact/hooks";
import { Button, Controls, useInstruction } from "../../../shell/board";
import { passengers, unitAt } from "../measure";
import { Card, Chips, Prospects, TargetHeading } from "../parts/Cards";
import { Halo, PlannedMoves, Reach, Route, Sight } from "../parts/Guides";
import { Arrivals, DraftedMove, type MoveDraft, useMoveDraft } from "../parts/MoveDraft";
import { Pointed, usePointing } from "../parts/pointing";
import { type TaskOf, useHandlers, useOptions, useSurface } from "../surface";
import { Inspected } from "./Looking";

/** Giving an order: by dragging a unit, by pressing an enemy, or from the list of six. */
export function Ordering({ task }: { task: TaskOf<"order"> }) {
  const { scene, viewer, layers, decide, intend } = useSurface();
  const [selected, setSelected] = useState<number | undefined>();
  const unit = selected === undefined ? undefined : scene.units[selected];
  const ready = unit && task.units.includes(unit.id) ? unit : undefined;
  const options = useOptions(ready?.id);
  const draft = useMoveDraft();
  const pointing = usePointing(options);

  function select(id: number | undefined) {
    setSelected(id);
    draft.setPlan(null);
    pointing.pick(undefined);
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
    layers.over?.ownerSVGElement?.focus({ preventScroll: true });
  }

  useHandlers({
    onHover: pointing.onHover,
    onTap(press) {
      const other = unitAt(scene.units, press);
      if (ready && other && other.side !== viewer) {
        draft.setPlan(null);
        pointing.pick(other.id);
      } else if (ready && !other) draft.press(ready, press);
      else select(other && nextIn(other));
    },
    onDrag(press) {
      const adjusting = ready && draft.dragGhost(ready, press);
      const dragged = unitAt(scene.units, press);
      if (adjusting || !dragged || !task.units.includes(dragged.id)) return adjusting;
      select(dragged.id);
      return draft.dragUnit(dragged, press);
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
          <Chips units={task.units} onPick={selectByName} />
        </Controls>
        <CasualtyChoice />
      </>
    );
  }
  return (
    <>
      {!draft.plan && <Sight unit={ready} options={options} />}
      {!pointing.target && <Reach options={options} />}
      <Halo unit={ready} />
      {!draft.plan && <PlannedMoves />}
      {draft.plan ? (
        <DraftedMove draft={draft} unit={ready} options={options} onConfirm={move} />
      ) : (
        <>
          <Pointed {...pointing} />
          {pointing.target && options ? (
            <Engaging
              unit={ready}
              target={pointing.target}
              options={options}
              onBack={() => pointing.pick(undefined)}
            />
          ) : (
            <Orders
              unit={ready}
              options={options}
              draft={draft}
              onTarget={pointing.pick}
              onBack={() => select(undefined)}
            />
          )}
        </>
      )}
    </>
  );
}

interface OrdersProps {
  unit: UnitCard;
  options: Options | undefined;
  draft: MoveDraft;
  onTarget(unit: number): void;
  onBack(): void;
}

function whatToPress({ centre, place }: UnitCard, options: Options | undefined): string {
  if (options?.entries.length) return "press the gold area to bring it on, or an order";
  if (!centre) return "choose an order";
  if (typeof place === "object" && "aboard" in place)
    return "press the ground to get out, or an order";
  return "press the ground to move, an enemy to attack, or an order";
}

function Orders({ unit, options, draft, onTarget, onBack }: OrdersProps) {
  const { decide, intend, plannedMove } = useSurface();
  const movement = unit.order && plannedMove(unit.id);
  useInstruction(`${unit.name}: ${whatToPress(unit, options)}.`);
  const inReach =
    options?.charges.filter(({ movement }) => movement).map(({ target }) => target) ?? [];
  const targets =
    options?.targets.filter(({ unit, salvo }) => salvo || inReach.includes(unit)) ?? [];
  return (
    <Controls exclusive>
      <Card unit={unit} open={false} />
      <div class="ba-orders">
        {options?.orders.map(({ label, hint, decision, refusal }) => (
          <Button
            key={label}
            hint={refusal?.reason ?? (movement ? "Make the move that you planned." : hint)}
            disabled={refusal !== null}
            onClick={() => {
              intend({ unit: unit.id, ...(movement && { movement }) });
              decide(decision);
            }}
          >
            {label}
          </Button>
        ))}
      </div>
      <Arrivals draft={draft} unit={unit} options={options} />
      {targets.length > 0 && <p class="ba-heading">It can attack:</p>}
      <Chips units={targets.map(({ unit }) => unit)} onPick={onTarget} />
      <Button kind="quiet" onClick={onBack}>
        Choose another unit
      </Button>
    </Controls>
  );
}

interface EngagingProps {
  unit: UnitCard;
  target: Target;
  options: Options;
  onBack(): void;
}

function Engaging({ unit, target, options, onBack }: EngagingProps) {
  const { decide, intend } = useSurface();
  useInstruction(`${unit.name}: fire or assault.`);
  const fire = options.orders.find(({ label }) => label === "Fire");
  const charge: Charge | undefined = options.charges.find((it) => it.target === target.unit);
  const shoot = () => {
    intend({ unit: unit.id, aims: target.aims, splits: options.batteries.length > 1 });
    decide({ order: { unit: unit.id, order: "fire" } });
  };
  return (
    <>
      {charge?.movement && <Route unit={unit} movement={charge.movement} tone="suggested" />}
      <Controls exclusive>
        <TargetHeading target={target} />
        <div class="ba-orders">
          <Button
            kind="primary"
            disabled={!target.salvo || fire?.refusal !== null}
            hint={fire?.refusal?.reason ?? (target.salvo ? fire?.hint : "No shot.")}
            onClick={shoot}
          >
            Fire
          </Button>
          {charge && (
            <Button
              disabled={charge.refusal !== null}
              hint={charge.text}
              onClick={() => decide({ assault: { unit: unit.id, target: target.unit } })}
            >
              Assault
            </Button>
          )}
        </div>
        <Prospects target={target} />
        <Button kind="quiet" onClick={onBack}>
          Back
        </Button>
      </Controls>
    </>
  );
}

function CasualtyChoice() {
  const { scene, viewer, decide } = useSurface();
  const chooses = viewer !== null && scene.chooses_casualties[viewer];
  return (
    <label class="ba-setting board-overlay">
      <input
        type="checkbox"
        checked={chooses}
        onChange={() => decide({ "choose-casualties": !chooses })}
      />{" "}
      Choose my own casualties
    </label>
  );
}
