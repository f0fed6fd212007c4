import type { Task } from "@generated/bolt-action";
import { BoardFrame, type BoardProps, useChoiceLayout } from "../shared/board";
import type { Game } from "./game";
import { focusOn } from "./geometry";
import { Scores } from "./Scores";
import { placesOf } from "./table/Cues";
import { Table, tableBounds } from "./table/Table";
import { Casualties, Selection } from "./tasks/Choosing";
import { Deploying } from "./tasks/Deploying";
import { Looking } from "./tasks/Looking";
import { Marking } from "./tasks/Marking";
import { Moving } from "./tasks/Moving";
import { Mustering } from "./tasks/Mustering";
import { Ordering } from "./tasks/Ordering";
import { Ambushing, Reacting } from "./tasks/Reacting";
import { Shooting } from "./tasks/Shooting";
import { IntentsContext, useIntentStore } from "./tasks/useIntents";

/** Pixels to the inch. */
const TOUCH_SCALE = 15;

export default function Board(props: BoardProps<Game>) {
  const { scene, canAct, moment, cues } = props;
  const task = canAct ? scene.task : null;
  useChoiceLayout(props.prompt?.choices, (decision) => decision === "pass");
  const intents = useIntentStore(scene, canAct, moment);
  const acting = task && "unit" in task ? task.unit : cues.find((cue) => "unit" in cue)?.unit;
  const selected = acting === undefined ? [] : [acting];
  return (
    <BoardFrame
      game={props}
      label="The table"
      bounds={tableBounds(scene)}
      touchScale={TOUCH_SCALE}
      action={focusOn(placesOf(cues, scene.units))}
      scores={<Scores />}
      table={(extras) => <Table scene={scene} cues={cues} selected={selected} {...extras} />}
    >
      <IntentsContext.Provider value={intents}>
        <CurrentTask key={moment} task={task} />
      </IntentsContext.Provider>
    </BoardFrame>
  );
}

function CurrentTask({ task }: { task: Task | null }) {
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
