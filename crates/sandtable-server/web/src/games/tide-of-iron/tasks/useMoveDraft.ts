import type { Hex, MoveStep, MovingAction, Piece } from "@generated/tide-of-iron";
import { useAnswer, useBoard } from "../game";
import { usePointer, useStateFor } from "../input";

export const hexesOf = (steps: readonly MoveStep[]) =>
  steps.flatMap((step) =>
    typeof step !== "object"
      ? []
      : "to" in step
        ? [step.to]
        : "reverse" in step
          ? [step.reverse]
          : [],
  );

export const turnOf = (step?: MoveStep) =>
  typeof step === "object" && "turn" in step ? step.turn : null;

export type MoveDraft = ReturnType<typeof useMoveDraft>;

/** Plans a move a leg at a time: each tap adds the cheapest way to that hex. */
export function useMoveDraft(mover: Piece | undefined, action: MovingAction) {
  const { ask, decide } = useBoard();
  const { pick } = usePointer();
  const keyOf = (piece?: Piece) => `${piece?.id} ${action}`;
  const [legs, setLegs] = useStateFor<MoveStep[][]>(keyOf(mover), []);
  const route = legs.flat();
  const { answer: plan, fresh } = useAnswer(
    "plan",
    mover ? { kind: "plan", unit: mover.id, action, route } : null,
  );
  const started = legs.length > 0;
  const legTo = (hex: Hex | null, from = fresh ? plan : null) =>
    from?.reach.find((it) => it.hex === hex)?.steps;
  const confirm = () => mover && decide({ move: { unit: mover.id, action, route } });
  return {
    ...{ mover, action, route, plan, fresh, started, legTo, confirm },
    /** The hexes that the next leg could end in, the cheapest first. */
    reach: fresh && plan ? plan.reach.map((it) => it.hex) : [],
    instruction: started
      ? `${mover?.name}: ${plan?.refusal ? "" : "confirm the move, or "}pick a further hex`
      : undefined,
    back: () => setLegs(legs.slice(0, -1)),

    add(step: MoveStep) {
      // A second turn replaces the first, so that the player can try each facing.
      const replaces = legs.at(-1)?.length === 1 && turnOf(route.at(-1)) && turnOf(step);
      setLegs([...(replaces ? legs.slice(0, -1) : legs), [step]]);
    },

    tap(hex: Hex): boolean {
      const leg = legTo(hex);
      if (leg) setLegs([...legs, leg]);
      else if (started && fresh && hex === plan?.hex && !plan.refusal) confirm();
      return leg !== undefined || started;
    },

    async drop(piece: Piece, hex: Hex) {
      pick(piece.id);
      const { answer } = await ask({ kind: "plan", unit: piece.id, action, route: [] });
      const leg = answer?.kind === "plan" && legTo(hex, answer);
      if (leg) setLegs([leg], keyOf(piece));
    },
  };
}
