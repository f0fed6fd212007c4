import type { Placement, Query } from "@generated/bolt-action";
import { useState } from "preact/hooks";
import {
  Button,
  Confirm,
  Controls,
  Layer,
  NextUnit,
  type Point,
  type Press,
  Refused,
  useFocus,
  useInput,
  useInstruction,
} from "../../shared/board";
import { type TaskOf, useAnswer, useBoard, useOptions, useUnit } from "../game";
import { focusOn, middle, spot, turned } from "../geometry";
import { Ghost } from "../guides/Ghosts";
import { Area } from "../guides/Guides";
import { isInFeature, nudged, pressed } from "../input";
import { Card, Turn } from "../panel/Cards";
import { Chips, MOST_NAMES } from "../panel/Chips";

export function Deploying({ task }: { task: TaskOf<"deploy"> }) {
  const { scene, decide } = useBoard();
  const [id, setId] = useState(task.units[0]?.[0] ?? 0);
  const [unit, options] = [useUnit(id), useOptions(id)];
  const zone = task.units.find(([other]) => other === id)?.[1];
  const [query, setQuery] = useState<Query | null>(null);
  const [building, setBuilding] = useState<number | undefined>();
  const reply = useAnswer("deploy", query);
  const ready = reply?.fresh ? reply.answer : undefined;
  // A placement that is being adjusted stays in sight even while it is refused.
  const placement = query?.ask === "placement" ? query.placement : reply?.answer?.placement;
  const standing =
    placement?.unit === id && "table" in placement.spot ? placement.spot.table : undefined;
  useInstruction(
    query
      ? `Confirm where ${unit.name} deploys, or adjust it.`
      : `Press where ${unit.name} should deploy.`,
  );

  const corners = zone && !query ? [zone.bounds.low, zone.bounds.high] : [];
  useFocus(focusOn(query?.ask === "deploy" ? [query.at] : corners));
  const send = (to: Point, facing = standing?.facing ?? null) =>
    setQuery({ ask: "deploy", unit: id, at: spot(to), facing });
  const check = (placement: Placement) => setQuery({ ask: "placement", placement });
  const spots =
    options?.spots.filter(
      ([, { spot }]) => !("inside" in spot) || spot.inside.room.building === building,
    ) ?? [];

  function dragGhost(press: Press) {
    const model = pressed(press, "ghost");
    if (model === undefined || !standing) return null;
    const adjust = (to: Point) =>
      check({
        unit: id,
        spot: { table: { ...standing, models: standing.models.with(model, spot(to)) } },
      });
    const move = unit.vehicle ? send : adjust;
    return { move, end: move };
  }

  useInput({
    onTap(press) {
      const buildingOf = ({ spot }: Placement) =>
        "inside" in spot ? spot.inside.room.building : -1;
      const indoors = options?.spots.find(([, it]) =>
        isInFeature(scene, buildingOf(it), press.point),
      );
      setBuilding(indoors && buildingOf(indoors[1]));
      if (indoors) check(indoors[1]);
      else if (pressed(press, "ghost") === undefined) send(press.point);
    },
    onDrag: dragGhost,
    onKey(event) {
      if (event.key === "Enter" && ready) decide({ deploy: [ready.placement] });
      const start =
        zone && event.key === "Enter" ? middle([zone.bounds.low, zone.bounds.high]) : undefined;
      const to = standing ? nudged(middle(standing.models), event) : start;
      if (to) send(to);
      return to !== undefined;
    },
  });

  const ids = task.units.map(([unit]) => unit);
  const pick = (other: number) => {
    setId(other);
    setQuery(null);
  };
  return (
    <>
      <Layer at="under">{zone && <Area zone={zone} />}</Layer>
      <Layer at="over">
        {standing && (
          <Ghost
            unit={unit}
            at={standing.models}
            facing={standing.facing}
            tone={reply?.refusal ? "refused" : "planned"}
          />
        )}
      </Layer>
      <Controls last={!query} onBack={query ? () => setQuery(null) : undefined}>
        {query && (
          <>
            <Confirm
              disabled={!ready}
              onClick={() => ready && decide({ deploy: [ready.placement] })}
            >
              {ready?.hidden ? "Deploy here, hidden" : "Deploy here"}
            </Confirm>
            {standing && (unit.vehicle || unit.fixed) && (
              <Turn
                onTurn={(by) =>
                  send(middle(standing.models.slice(0, 1)), turned(standing.facing, by))
                }
              />
            )}
          </>
        )}
        {!query && <NextUnit units={ids} current={id} onPick={pick} />}
        {ready?.may_ambush && (
          <Button onClick={() => decide({ deploy: [{ ...ready.placement, ambush: true }] })}>
            Deploy here, in Ambush
          </Button>
        )}
        {reply?.refusal && <Refused refusal={reply.refusal} />}
        {task.units.length > 1 && (
          <Chips
            title="To deploy"
            folded={ids.length > MOST_NAMES}
            units={ids}
            chosen={[id]}
            onPick={pick}
          />
        )}
        {spots.map(([name, offered]) => (
          <Button
            key={name}
            pressed={JSON.stringify(offered) === JSON.stringify(placement)}
            onClick={() => check(offered)}
          >
            {name}
          </Button>
        ))}
        <Card unit={unit} open={false} />
      </Controls>
    </>
  );
}
