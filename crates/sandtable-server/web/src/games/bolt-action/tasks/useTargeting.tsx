import type { Options, Target, UnitCard } from "@generated/bolt-action";
import { useState } from "preact/hooks";
import type { Press } from "../../shared/board";
import { useBoard } from "../game";
import { LinesOfFire } from "../guides/Guides";
import { unitAt, unitOn } from "../input";
import { Tooltip } from "../panel/Cards";

/** Which of a unit's targets has been pressed, and which the mouse is over. */
export function useTargeting(options: Options | undefined, mover?: UnitCard) {
  const { scene } = useBoard();
  const [picked, pick] = useState<number | undefined>();
  const [hoveredId, hover] = useState<number | undefined>();
  const find = (id: number | undefined) => options?.targets.find(({ unit }) => unit === id);
  return {
    target: find(picked),
    hovered: hoveredId === picked ? undefined : find(hoveredId),
    pick,
    onHover: (press: Press | null) =>
      hover(press ? (mover ? unitOn(scene, press, mover) : unitAt(scene, press))?.id : undefined),
  };
}

export function TargetGuides({
  target,
  hovered,
}: {
  target: Target | undefined;
  hovered: Target | undefined;
}) {
  const shown = hovered ?? target;
  return (
    <>
      {shown && <LinesOfFire target={shown} />}
      {hovered && <Tooltip target={hovered} />}
    </>
  );
}
