import type { Options, Target } from "@generated/bolt-action";
import { useState } from "preact/hooks";
import type { Press } from "../../shared/board";
import { unitAt } from "../pressing";
import { useSurface } from "../surface";
import { Glance } from "./Cards";
import { LinesOfFire } from "./Guides";

/** Which of a unit's targets has been pressed, and which the mouse is over. */
export function usePointing(options: Options | undefined) {
  const { units } = useSurface().scene;
  const [picked, pick] = useState<number | undefined>();
  const [hovered, hover] = useState<number | undefined>();
  const find = (id: number | undefined) => options?.targets.find(({ unit }) => unit === id);
  return {
    target: find(picked),
    glanced: hovered === picked ? undefined : find(hovered),
    pick,
    onHover: (press: Press | null) => hover(press ? unitAt(units, press)?.id : undefined),
  };
}

export function Pointed({
  target,
  glanced,
}: {
  target: Target | undefined;
  glanced: Target | undefined;
}) {
  const shown = glanced ?? target;
  return (
    <>
      {shown && <LinesOfFire target={shown} />}
      {glanced && <Glance target={glanced} />}
    </>
  );
}
