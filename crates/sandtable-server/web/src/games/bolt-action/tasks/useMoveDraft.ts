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
import type { Drag, Point, Press } from "../../shared/board";
import { useAnswer, useBoard } from "../game";
import { last, middle, spot, xy } from "../geometry";
import { leadsInto, nudged, pressed } from "../input";

interface Plan {
  unit: number;
  wish: Wish;
  /** Where the player pointed, which may be at a building or a transport to get into. */
  pointer?: Point | undefined;
  order?: Order | undefined;
  dismount?: boolean;
  /** Whether each press adds a waypoint. */
  steering?: boolean;
}

export type MoveDraft = ReturnType<typeof useMoveDraft>;

export function useMoveDraft(options: Options | undefined, initial: Plan | null = null) {
  const { scene } = useBoard();
  const [plan, setPlan] = useState(initial);
  const arrival = options?.arrivals.find(
    ({ order, movement: { then, paths } }) =>
      (plan?.order ?? order) === order && paths.length > 0 && leadsInto(scene, then, plan?.pointer),
  );
  const barred = options?.barred.find(([then]) => leadsInto(scene, then, plan?.pointer));
  const reply = useAnswer(
    "move",
    plan && {
      ask: "move",
      unit: plan.unit,
      wish: arrival ? { exactly: arrival.movement } : plan.wish,
      order: arrival?.order ?? plan.order ?? null,
      dismount: plan.dismount ?? false,
    },
  );
  const preview =
    reply?.query.ask === "move" && reply.query.unit === plan?.unit ? reply.answer : undefined;
  const wish = (unit: number, wish: Wish, pointer?: Point) =>
    setPlan((now) => ({ ...(now?.unit === unit && now), unit, wish, pointer }));
  const send = (unit: UnitCard, to: Point, pointer?: Point) =>
    wish(unit.id, { to: spot(to) }, pointer);
  const ends = preview?.movement.paths.map(last) ?? [];
  const ready = (reply?.fresh ?? false) && preview?.refusal === null;

  return {
    plan,
    preview,
    refusal: preview?.refusal ?? reply?.refusal,
    /** Why it does not get into what the player pointed at. */
    barred: arrival ? undefined : barred?.[1],
    ready,
    setPlan,

    /** Whether there is a transport or building at `point` that the unit might try to get into. */
    isWayIn: (point: Point) =>
      [
        ...(options?.arrivals.map(({ movement }) => movement.then) ?? []),
        ...(options?.barred.map(([then]) => then) ?? []),
      ].some((then) => leadsInto(scene, then, point)),

    press(unit: UnitCard, press: Press): void {
      const via: Spot[] = preview?.movement.paths[0]?.slice(1) ?? [];
      if (plan?.steering) wish(unit.id, { via: [...via, spot(press.point)] });
      else if (pressed(press, "ghost") === undefined) send(unit, press.point, press.point);
    },

    /** Drags the whole unit by the point where it was picked up. */
    dragUnit(unit: UnitCard, press: Press): Drag {
      const centre = unit.place === "table" && unit.centre ? xy(unit.centre) : press.point;
      const move = ({ x, y }: Point) =>
        send(unit, { x: centre.x + x - press.point.x, y: centre.y + y - press.point.y }, { x, y });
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
    key(unit: UnitCard, event: KeyboardEvent, onConfirm: (preview: MovePreview) => void): boolean {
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
