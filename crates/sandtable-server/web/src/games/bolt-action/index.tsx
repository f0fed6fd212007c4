import "./board.css";
import type { Task } from "@generated/bolt-action";
import { useId, useRef, useState } from "preact/hooks";
import { type BoardProps, Viewport } from "../../shell/board";
import { Hud } from "./Hud";
import { inches, xy } from "./measure";
import { type Game, type Handlers, type Intent, type Surface, SurfaceContext } from "./surface";
import { Cues } from "./table/Cues";
import { Markers, Smoke } from "./table/Markers";
import { Tags } from "./table/Tags";
import { Terrain } from "./table/Terrain";
import { Units } from "./table/Units";
import { Casualties, Selection } from "./tasks/Choosing";
import { Deploying } from "./tasks/Deploying";
import { Looking } from "./tasks/Looking";
import { Marking } from "./tasks/Marking";
import { Moving } from "./tasks/Moving";
import { Mustering } from "./tasks/Mustering";
import { Ordering } from "./tasks/Ordering";
import { Ambushing, Reacting } from "./tasks/Reacting";
import { Shooting } from "./tasks/Shooting";

/** The table's wooden rim. */
const RIM = 0.6;

export default function Board(props: BoardProps<Game>) {
  const { scene, canAct, moment, cues } = props;
  const [under, setUnder] = useState<SVGGElement | null>(null);
  const [over, setOver] = useState<SVGGElement | null>(null);
  // The start page can show two boards, so ids must be this one's own.
  const clip = useId();
  const handlers = useRef<Handlers>({});
  const task = canAct ? scene.task : null;
  const surface: Surface = {
    ...props,
    handlers,
    layers: { under, over },
    ...useIntents(props),
  };
  const [width, height] = [inches(scene.table.width), inches(scene.table.depth)];
  const active = task && "unit" in task ? task.unit : cues.find((cue) => "unit" in cue)?.unit;
  const ready = task?.task === "order" ? task.units : [];
  const lit = task?.task === "select" ? task.units : [active];
  const centre = active === undefined ? null : scene.units[active]?.centre;
  return (
    <SurfaceContext.Provider value={surface}>
      <Viewport
        label="The table"
        bounds={{ x: -RIM, y: -RIM, width: width + 2 * RIM, height: height + 2 * RIM }}
        follow={centre && xy(centre)}
        onTap={(press) => handlers.current.onTap?.(press)}
        onDrag={(press) => handlers.current.onDrag?.(press)}
        onHover={(press) => handlers.current.onHover?.(press)}
        onKey={(event) => handlers.current.onKey?.(event) ?? false}
      >
        <g class="ba" data-look={scene.table.look}>
          <rect
            class="rim"
            x={-RIM}
            y={-RIM}
            width={width + 2 * RIM}
            height={height + 2 * RIM}
            rx={RIM / 2}
          />
          <clipPath id={clip}>
            <rect width={width} height={height} />
          </clipPath>
          <g clip-path={`url(#${clip})`}>
            <Terrain scene={scene} />
            <g class="guides" ref={setUnder} />
            <Markers scene={scene} />
          </g>
          <Units scene={scene} />
          <Smoke scene={scene} />
          <Cues scene={scene} cues={cues} moment={moment} />
          <Tags scene={scene} ready={ready} active={lit} />
          <g class="guides" ref={setOver} />
        </g>
      </Viewport>
      <Hud />
      <Doing key={moment} task={task} />
    </SurfaceContext.Provider>
  );
}

function Doing({ task }: { task: Task | null }) {
  switch (task?.task) {
    case "muster":
      return <Mustering task={task} />;
    case "deploy":
      return <Deploying task={task} />;
    case "mark":
      return <Marking task={task} />;
    case "order":
      return <Ordering task={task} />;
    case "select":
      return <Selection task={task} />;
    case "move":
      return <Moving unit={task.unit} />;
    case "shoot":
      return <Shooting task={task} />;
    case "react":
      return <Reacting task={task} />;
    case "ambush":
      return <Ambushing task={task} />;
    case "casualties":
      return <Casualties task={task} />;
    default:
      return <Looking />;
  }
}

/** An order test, or Snap to Action, may come between an order and what it was given for. */
function useIntents({
  scene,
  canAct,
  moment,
}: BoardProps<Game>): Pick<Surface, "intend" | "plannedMove" | "takeIntent"> {
  const asked = useRef({ moment, count: 0 });
  const intents = useRef(new Map<number, Intent & { asked: number }>());
  if (canAct && asked.current.moment !== moment) {
    asked.current = { moment, count: asked.current.count + 1 };
    const { task, units } = scene;
    // By the next order, only a waiting officer's intent can still be carried out.
    if (task?.task === "order")
      for (const unit of intents.current.keys())
        if (!units[unit]?.order || !task.units.includes(unit)) intents.current.delete(unit);
  }
  return {
    plannedMove: (unit) => intents.current.get(unit)?.movement,
    intend: (intent) => intents.current.set(intent.unit, { ...intent, asked: asked.current.count }),
    takeIntent(unit) {
      const intent = intents.current.get(unit);
      intents.current.delete(unit);
      return intent && { ...intent, fresh: intent.asked + 1 === asked.current.count };
    },
  };
}
