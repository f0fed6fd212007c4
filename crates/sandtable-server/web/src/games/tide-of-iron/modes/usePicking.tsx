/** The decisions that come down to picking a hex, or some units. */

import type { Hex, UnitId } from "@generated/tide-of-iron";
import { Button } from "../../shared/board";
import { toggled, useAnswer } from "../game";
import { border, outlines } from "../hexes";
import { type Context, type Mode, useStateFor } from "./mode";
import { Offers } from "./Offers";
import { Targets } from "./useAim";

/** Where to retreat, arrive or aim the guns. The hexes that cannot be picked are dimmed. */
export function useHex({ task, ask, decide, moment, scene }: Context): Mode | null {
  const [hex, setHex] = useStateFor<Hex | null>(moment, null);
  const { answer, fresh } = useAnswer(
    ask,
    "offers",
    task?.kind === "hex" && hex ? { kind: "hex", hex } : null,
  );
  if (task?.kind !== "hex") return null;
  const barred = scene.tiles.map((tile) => tile.hex).filter((it) => !task.hexes.includes(it));
  const shelling = answer?.offers.some(
    ({ choice: { decision } }) => typeof decision === "object" && "call-fire" in decision,
  );
  return {
    exclusive: hex !== null,
    under: (
      <>
        <path class="toi-barred" d={outlines(barred)} />
        <path class="toi-edge" d={border(task.hexes)} />
      </>
    ),
    over:
      hex &&
      answer &&
      (shelling ? <Targets hexes={[hex]} /> : <path class="toi-route" d={outlines([hex], 44)} />),
    controls: answer && (
      <>
        <Offers offers={answer.offers} decide={decide} stale={!fresh} lead />
        <Button onClick={() => setHex(null)}>Back</Button>
      </>
    ),
    tap(tapped) {
      setHex(task.hexes.includes(tapped) ? tapped : null);
      return task.hexes.includes(tapped);
    },
  };
}

export function useOverwatch({ task, decide, moment, scene }: Context): Mode | null {
  const [chosen, setChosen] = useStateFor<UnitId[]>(moment, []);
  if (task?.kind !== "overwatch") return null;
  const names = scene.units.filter((piece) => chosen.includes(piece.id)).map((piece) => piece.name);
  return {
    ready: task.units,
    chosen,
    exclusive: chosen.length > 0,
    controls: chosen.length > 0 && (
      <>
        <Button
          kind="primary"
          hint={names.join(", ")}
          onClick={() => decide({ overwatch: chosen })}
        >
          Put {chosen.length === 1 ? "this unit" : `these ${chosen.length} units`} in Op Fire mode
        </Button>
        <Button onClick={() => setChosen([])}>Back</Button>
      </>
    ),
    tap(_, piece) {
      const eligible = piece !== undefined && task.units.includes(piece.id);
      if (eligible) setChosen(toggled(chosen, piece.id));
      return eligible;
    },
  };
}
