import "./board.css";
import "./panel.css";
import type { Task } from "@generated/bolt-action";
import { useId, useRef, useState } from "preact/hooks";
import { type BoardProps, Viewport } from "../shared/board";
import { Hud } from "./Hud";
import { useIntents } from "./intents";
import { inches, xy } from "./measure";
import { type Game, type Handlers, type Surface, SurfaceContext } from "./surface";
import { Cues } from "./table/Cues";
import { Markers, Smoke } from "./table/Markers";
import { RIM, Rim } from "./table/Rim";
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

export default function Board(props: BoardProps<Game>) {
  const { scene, canAct, moment, cues } = props;
  const [under, setUnder] = useState<SVGGElement | null>(null);
  const [over, setOver] = useState<SVGGElement | null>(null);
  const [singled, single] = useState<number | undefined>();
  // The start page can show two boards, so ids must be this one's own.
  const clip = useId();
  const handlers = useRef<Handlers>({});
  const task = canAct ? scene.task : null;
  const surface: Surface = {
    ...props,
    handlers,
    layers: { under, over },
    single,
    ...useIntents(scene, canAct, moment),
  };
  const [width, height] = [inches(scene.table.width), inches(scene.table.depth)];
  const acting = task && "unit" in task ? task.unit : cues.find((cue) => "unit" in cue)?.unit;
  const active = singled ?? acting;
  const ready = task?.task === "order" && singled === undefined ? task.units : [];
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
          <Rim width={width} height={height} />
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
