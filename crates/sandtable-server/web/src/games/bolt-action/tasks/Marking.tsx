import { inches, xy } from "../measure";
import { Area } from "../parts/Guides";
import { PointDraft } from "../parts/PointDraft";
import { Layer, type TaskOf, useSurface } from "../surface";

export function Marking({ task: { zone, circle } }: { task: TaskOf<"mark"> }) {
  const { decide } = useSurface();
  return (
    <>
      <Layer at="under">
        {zone && <Area zone={zone} />}
        {circle && (
          <circle class="area" cx={xy(circle[0]).x} cy={xy(circle[0]).y} r={inches(circle[1])} />
        )}
      </Layer>
      <PointDraft label="Place it here" onConfirm={(at) => decide({ mark: at })} />
    </>
  );
}
