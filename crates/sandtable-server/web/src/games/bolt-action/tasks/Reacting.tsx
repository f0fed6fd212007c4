import { Layer, useFocus } from "../../shared/board";
import { type TaskOf, useBoard, useOptions, useUnit } from "../game";
import { focusOn, xy } from "../geometry";
import { Route } from "../guides/Ghosts";
import { Halo, Sight } from "../guides/Guides";
import guidesCss from "../guides/guides.module.css";
import { Tracer } from "../table/Cues";
import { Aiming } from "./Aiming";
import { Looking } from "./Looking";
import { Moving } from "./Moving";

/** Being shot at or charged. The prompt's buttons answer it; the table shows who and where. */
export function Reacting({ task }: { task: TaskOf<"react"> }) {
  const [unit, threat, options] = [useUnit(task.unit), useUnit(task.threat), useOptions(task.unit)];
  const watching = useOptions(task.may_escape ? task.threat : undefined);
  useFocus(focusOn([threat.centre, unit.centre]));
  const canShoot = (options?.batteries.length ?? 0) > 0;
  return (
    <>
      {/* An escape must end out of sight if it can, so the threat's blind ground is shaded. */}
      {task.may_escape && <Sight unit={threat} options={watching} />}
      <Halo unit={unit} />
      <Halo unit={threat} tone="target" />
      <Layer at="over">
        <Tracer from={threat} to={unit} />
      </Layer>
      {task.may_escape ? (
        <Moving unit={task.unit} />
      ) : canShoot ? (
        <Aiming unit={unit} options={options} />
      ) : (
        <Looking />
      )}
    </>
  );
}

export function Ambushing({ task }: { task: TaskOf<"ambush"> }) {
  const mover = useUnit(task.mover);
  const moments = useBoard().prompt?.choices.map(
    ({ decision }) => typeof decision === "object" && "ambush" in decision && decision.ambush.after,
  );
  // The buttons name the start and the end of the move in words.
  const offered = task.stops.slice(0, -1).filter(([step]) => step > 0 && moments?.includes(step));
  useFocus(focusOn([mover.centre, ...task.stops.map(([, at]) => at)]));
  const survivors = task.movement.paths.length === Math.max(mover.figures.length, 1);
  return (
    <>
      <Halo unit={mover} tone="target" />
      <Route
        unit={survivors ? mover : { ...mover, figures: [] }}
        movement={task.movement}
        tone="suggested"
      />
      <Layer at="over">
        {offered.map(([step, at]) => (
          <g key={step} class={guidesCss.range} transform={`translate(${xy(at).x} ${xy(at).y})`}>
            <circle r="0.6" />
            <text class={guidesCss.mapText}>{step}</text>
          </g>
        ))}
      </Layer>
      <Looking />
    </>
  );
}
