import type { Cue, Scene } from "@generated/tide-of-iron";
import type { TableExtras } from "../../shared/board";
import { boundsOf } from "../geometry";
import { Cues } from "./Cues";
import { Markers, MineSigns, ObjectiveLabels, Objectives, Smoke } from "./Markers";
import { RIM, Terrain } from "./Terrain";
import { Units } from "./Units";

export const tableBounds = ({ tiles }: Scene) =>
  boundsOf(
    tiles.map(({ hex }) => hex),
    RIM,
  );

interface Props extends TableExtras {
  scene: Scene;
  cues?: readonly Cue[];
  motionMs?: number;
}

export function Table(props: Props) {
  const { scene, cues = [], motionMs = 0, ready = [], selected = [], under, over } = props;
  return (
    <>
      <Terrain tiles={scene.tiles} />
      <Markers markers={scene.markers} />
      <Smoke hexes={scene.smoke} />
      {under}
      <Objectives objectives={scene.objectives} />
      <Units units={scene.units} {...{ ready, selected, cues, motionMs }} />
      <MineSigns markers={scene.markers} units={scene.units} />
      {over}
      <ObjectiveLabels objectives={scene.objectives} />
      <Cues cues={cues} />
    </>
  );
}
