import { Layer } from "../../shared/board";
import { type TaskOf, useBoard } from "../game";
import { inches, xy } from "../geometry";
import { Area } from "../guides/Guides";
import guidesCss from "../guides/guides.module.css";
import { PointDraft } from "./PointDraft";

export function Marking({ task: { zone, circle } }: { task: TaskOf<"mark"> }) {
  const { decide } = useBoard();
  return (
    <>
      <Layer at="under">
        {zone && <Area zone={zone} />}
        {circle && (
          <circle
            class={guidesCss.area}
            cx={xy(circle[0]).x}
            cy={xy(circle[0]).y}
            r={inches(circle[1])}
          />
        )}
      </Layer>
      <PointDraft label="Place it here" onConfirm={(at) => decide({ mark: at })} />
    </>
  );
}
