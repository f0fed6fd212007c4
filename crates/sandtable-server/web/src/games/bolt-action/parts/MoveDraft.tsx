/** A move being planned: dragged or pressed into place, adjusted man by man, then confirmed. */

import type {
  MovePreview,
  Options,
  Order,
  Point as Spot,
  UnitCard,
  Wish,
} from "@generated/bolt-action";
import { useState } from "preact/hooks";
import {
  Button,
  Controls,
  type Drag,
  Modifiers,
  type Point,
  type Press,
  Refused,
  useInstruction,
} from "../../../shell/board";
import { last, middle, points, pressed, spot, turned, xy } from "../measure";
import { Layer, useAnswer, useSurface } from "../surface";
import { Turn } from "./Cards";
import { Arc, Route } from "./Guides";
import { nudged } from "./nudge";

interface Plan {
  unit: number;
  wish: Wish;
  order?: Order | undefined;
  dismount?: boolean;
  /** Whether each press adds a waypoint. */
  steering?: boolean;
}

export type MoveDraft = ReturnType<typeof useMoveDraft>;

export function useMoveDraft(initial: Plan | null = null) {
  const [plan, setPlan] = useState(initial);
  const reply = useAnswer(
    "move",
    plan && {
      ask: "move",
      unit: plan.unit,
      wish: plan.wish,
      order: plan.order ?? null,
      dismount: plan.dismount ?? false,
    },
  );
  const preview =
    reply?.query.ask === "move" && reply.query.unit === plan?.unit ? reply.answer : undefined;
  const wish = (unit: number, wish: Wish) =>
    setPlan((now) => ({ ...(now?.unit === unit && now), unit, wish }));
  const send = (unit: UnitCard, to: Point) => wish(unit.id, { to: spot(to) });
  const ends = preview?.movement.paths.map(last) ?? [];
  const ready = (reply?.fresh ?? false) && preview?.refusal === null;

  return {
    plan,
    preview,
    refusal: preview?.refusal ?? reply?.refusal,
    ready,
    setPlan,

    press(unit: UnitCard, press: Press): void {
      const via: Spot[] = preview?.movement.paths[0]?.slice(1) ?? [];
      if (plan?.steering) wish(unit.id, { via: [...via, spot(press.point)] });
      else if (pressed(press, "ghost") === undefined) send(unit, press.point);
    },

    /** Drags the whole unit by the point where it was picked up. */
    dragUnit(unit: UnitCard, press: Press): Drag {
      const centre = unit.place === "table" && unit.centre ? xy(unit.centre) : press.point;
      const move = ({ x, y }: Point) =>
        send(unit, { x: centre.x + x - press.point.x, y: centre.y + y - press.point.y });
      return { move, end: move, cancel: () => setPlan(null) };
    },

    /** Drags one man of the planned move, if one was pressed. */
    dragGhost(unit: UnitCard, press: Press): Drag | undefined {
      const model = pressed(press, "ghost");
      if (model === undefined || !preview) return undefined;
      const { movement } = preview;
      const move = (to: Point) =>
        unit.vehicle
          ? send(unit, to)
          : wish(unit.id, { adjust: { movement, model, to: spot(to) } });
      return { move, end: move };
    },

    /** Arrow keys walk the unit about, Enter confirms and Esc cancels. */
    key(unit: UnitCard, event: KeyboardEvent, onConfirm: Props["onConfirm"]): boolean {
      if (event.key === "Escape") setPlan(null);
      if (event.key === "Enter" && ready && preview) onConfirm(preview);
      const wished = plan?.unit === unit.id && "to" in plan.wish ? xy(plan.wish.to) : undefined;
      const to = nudged(
        wished ?? (ends.length > 0 ? middle(ends) : xy(unit.centre ?? [0, 0])),
        event,
      );
      if (to) send(unit, to);
      return to !== undefined;
    },
  };
}

interface Props {
  draft: MoveDraft;
  unit: UnitCard;
  options: Options | undefined;
  onConfirm(preview: MovePreview): void;
}

function instruction(unit: UnitCard, { plan, preview }: MoveDraft): string {
  if (preview?.movement.then) return `Confirm this for ${unit.name}, or cancel.`;
  if (plan?.steering) return "Press each point to drive through, then confirm.";
  if (unit.vehicle) return "Confirm the move, or drag to change it.";
  if (unit.fixed && preview?.movement.paths.every((path) => path.length < 2))
    return "Confirm the pivot, or press where it should face.";
  return "Confirm the move, or drag single men to adjust it.";
}

export function DraftedMove({ draft, unit, options, onConfirm }: Props) {
  const { plan, preview, refusal, ready, setPlan } = draft;
  const { scene } = useSurface();
  useInstruction(instruction(unit, draft));
  if (!plan) return null;
  const turn = (by: number) =>
    preview &&
    setPlan({
      ...plan,
      wish: { exactly: { ...preview.movement, facing: turned(preview.facing, by) } },
    });
  const rates = options?.reach.map(([order]) => order) ?? [];
  const end =
    preview && preview.movement.paths.length > 0 && spot(middle(preview.movement.paths.map(last)));
  return (
    <>
      {preview && (
        <Route
          unit={unit}
          movement={preview.movement}
          facing={preview.facing}
          tone={refusal ? "refused" : "planned"}
        />
      )}
      <Layer at="under">
        {unit.fixed && end && !preview.movement.then && (
          <Arc unit={unit} at={end} facing={preview.facing} />
        )}
        {preview?.watchers.map(([enemy, cover]) => {
          const from = scene.units[enemy]?.centre;
          return (
            from &&
            end && (
              <polyline
                key={enemy}
                class="watched"
                data-cover={cover}
                points={points([from, end])}
              />
            )
          );
        })}
      </Layer>
      <Controls exclusive>
        <div class="ba-confirm">
          <Button kind="primary" disabled={!ready} onClick={() => preview && onConfirm(preview)}>
            {preview && !refusal ? preview.title : "Move"}
          </Button>
          {(unit.vehicle || unit.fixed) && !preview?.movement.then && <Turn onTurn={turn} />}
          <Button onClick={() => setPlan(null)}>Cancel</Button>
        </div>
        {refusal && <Refused refusal={refusal} />}
        {preview && <Outlook preview={preview} />}
        <div class="ba-chips">
          {rates.length > 1 &&
            rates.map((order) => (
              <Button
                key={order}
                pressed={(plan.order ?? preview?.order) === order}
                onClick={() => setPlan({ ...plan, order })}
              >
                {order === "run" ? "As a Run" : "As an Advance"}
              </Button>
            ))}
          {unit.vehicle && (
            <Button
              pressed={plan.steering ?? false}
              onClick={() => setPlan({ ...plan, steering: !plan.steering })}
            >
              Add waypoints
            </Button>
          )}
          {options?.may_dismount && (
            <Button
              pressed={plan.dismount ?? false}
              onClick={() => setPlan({ ...plan, dismount: !plan.dismount })}
            >
              Dismount
            </Button>
          )}
        </div>
      </Controls>
    </>
  );
}

function Outlook({ preview }: { preview: MovePreview }) {
  const { scene } = useSurface();
  return (
    <div class="ba-odds">
      <p>{preview.outlook}</p>
      <Modifiers modifiers={preview.remarks} />
      {preview.targets.slice(0, 3).map(({ unit, salvo }) => (
        <p key={unit}>
          Could then shoot <b>{scene.units[unit]?.name}</b>: {salvo?.summary}.
        </p>
      ))}
    </div>
  );
}

/** Boarding, entering a building and leaving the table. */
export function Arrivals({ draft, unit, options }: Omit<Props, "onConfirm">) {
  return (
    <>
      {options?.arrivals.map(({ title, movement, order }, index) => (
        <Button
          key={index}
          onClick={() => draft.setPlan({ unit: unit.id, order, wish: { exactly: movement } })}
        >
          {title}…
        </Button>
      ))}
    </>
  );
}
