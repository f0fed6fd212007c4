import type { Extra, Hex, MoveStep, MovingAction, Piece, Plan } from "@generated/tide-of-iron";
import { Button, Refused } from "../../shared/board";
import { Token } from "../art/Pieces";
import { useAnswer } from "../game";
import { angleOf, border, centre, line, outlines, translate } from "../hexes";
import { around, type Context, type Mode, useStateFor } from "./mode";
import { Targets } from "./useAim";

const THEN: Record<MovingAction, string> = {
  advance: "",
  "fire-and-move": ", then fire",
  assault: ", then assault",
};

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

const turnOf = (step: MoveStep) => (typeof step === "object" && "turn" in step ? step.turn : null);

export interface RouteMode extends Mode {
  /** Whether any step has been picked. */
  started: boolean;
  /** The hexes that the next leg could end in, the cheapest first. */
  reach: Hex[];
}

/** Plans a move a leg at a time: each tap adds the cheapest way to that hex. */
export function useRoute(
  context: Context,
  mover: Piece | undefined,
  action: MovingAction,
): RouteMode {
  const { ask, decide, moment, hovered, pick } = context;
  const keyOf = (piece?: Piece) => `${moment} ${piece?.id} ${action}`;
  const [legs, setLegs] = useStateFor<MoveStep[][]>(keyOf(mover), []);
  const route = legs.flat();
  const { answer: plan, fresh } = useAnswer(
    ask,
    "plan",
    mover ? { kind: "plan", unit: mover.id, action, route } : null,
  );
  const legTo = (hex: Hex | null, from = fresh ? plan : null) =>
    from?.reach.find((it) => it.hex === hex)?.steps;
  const go = () => mover && decide({ move: { unit: mover.id, action, route } });

  async function drop(piece: Piece, hex: Hex) {
    pick(piece.id);
    const { answer } = await ask({ kind: "plan", unit: piece.id, action, route: [] });
    const leg = answer?.kind === "plan" && legTo(hex, answer);
    if (leg) setLegs([leg], keyOf(piece));
  }

  const started = legs.length > 0;
  if (!mover || !plan) return { started, reach: [], drop };
  const add = (step: MoveStep) => {
    // A second turn replaces the first, so that the player can try each facing.
    const last = legs.at(-1)?.[0];
    const replaces = legs.at(-1)?.length === 1 && last && turnOf(last) && turnOf(step);
    setLegs([...(replaces ? legs.slice(0, -1) : legs), [step]]);
  };
  const picks = plan.refusal ? "pick a further hex" : "confirm the move, or pick a further hex";
  return {
    started,
    reach: fresh ? plan.reach.map((it) => it.hex) : [],
    drop,
    under: (
      <Reach
        plan={plan}
        path={[mover.hex, ...hexesOf(route)]}
        next={hexesOf(legTo(hovered) ?? [])}
      />
    ),
    over: <Arrival plan={plan} mover={started ? mover : null} units={context.scene.units} />,
    instruction: started ? `${mover.name}: ${picks}` : undefined,
    controls: (
      <>
        {started && <Summary plan={plan} action={action} units={context.scene.units} />}
        {started && (
          <div class="row">
            <Button
              kind="primary"
              hint={`${plan.spent} of ${plan.allowance} movement points`}
              disabled={!fresh || plan.refusal !== null}
              onClick={go}
            >
              {plan.hex === mover.hex ? `Finish in ${plan.hex}` : `Move to ${plan.hex}`}
              {plan.targets?.length ? THEN[action] : ""}
            </Button>
            <Button onClick={() => setLegs(legs.slice(0, -1))}>Back</Button>
          </div>
        )}
        {!started && plan.reach.some((it) => it.watched) && (
          <p class="detail">Moving to a red number could draw Op Fire.</p>
        )}
        <Extras plan={plan} add={add} stale={!fresh} />
      </>
    ),
    tap(hex) {
      const leg = legTo(hex);
      const confirms = started && fresh && hex === plan.hex && !plan.refusal;
      if (leg) setLegs([...legs, leg]);
      else if (confirms) go();
      return leg !== undefined || started;
    },
  };
}

function Reach({ plan, path, next }: { plan: Plan; path: Hex[]; next: Hex[] }) {
  const hexes = [plan.hex, ...plan.reach.map((it) => it.hex)];
  return (
    <g class="toi-reach">
      <path class="toi-area" d={outlines(hexes)} />
      <path class="toi-edge" d={border(hexes)} />
      <path class="toi-route next" d={line([plan.hex, ...next])} />
      <path class="toi-route" d={line(path)} />
    </g>
  );
}

/** The cost of each hex, the unit where it would end up, and who could fire on the way. */
function Arrival({ plan, mover, units }: { plan: Plan; mover: Piece | null; units: Piece[] }) {
  return (
    <g class="toi-arrival">
      {plan.reach.map(({ hex, cost, watched }) => (
        <g
          key={hex}
          class={watched ? "toi-cost watched" : "toi-cost"}
          data-reach={hex}
          transform={translate(centre(hex))}
        >
          <circle cy={units.some((it) => it.hex === hex) ? 36 : 0} r={15} />
          <text y={units.some((it) => it.hex === hex) ? 42 : 6}>{cost}</text>
        </g>
      ))}
      {plan.threats.map(({ unit, hex }) => {
        const from = units.find((it) => it.id === unit)?.hex ?? hex;
        return <path key={unit} class="toi-threat" d={line([from, hex])} />;
      })}
      {mover && plan.targets && <Targets hexes={plan.targets} />}
      {mover && (
        <g class="toi-ghost" transform={translate(centre(plan.hex))}>
          <Token piece={{ ...mover, facing: plan.facing }} />
        </g>
      )}
    </g>
  );
}

function Summary({ plan, action, units }: { plan: Plan; action: MovingAction; units: Piece[] }) {
  const nameOf = (unit: number) => units.find((it) => it.id === unit)?.name;
  const threats = [...new Set(plan.threats.map((it) => it.hex))].map((hex) => {
    const firers = plan.threats.filter((it) => it.hex === hex).map((it) => nameOf(it.unit));
    return `In ${hex} it could draw Op Fire from ${firers.join(", ")}`;
  });
  const idle = `It would have nothing to ${action === "assault" ? "assault" : "fire at"} from ${plan.hex}`;
  const dangers = [...(plan.targets?.length === 0 ? [idle] : []), ...threats, ...plan.warnings];
  return (
    <>
      {plan.refusal && <Refused refusal={plan.refusal} />}
      {dangers.length > 0 && <p class="notice">{dangers.join(". ")}.</p>}
    </>
  );
}

function Extras({ plan, add, stale }: { plan: Plan; add(step: MoveStep): void; stale: boolean }) {
  const button = ({ label, cost, step }: Extra) => {
    const [turn, price] = [turnOf(step), cost === "0" ? "free" : `${cost} MP`];
    return (
      <Button key={label} label={`${label}, ${price}`} onClick={() => add(step)}>
        {turn ? <span class="toi-arrow" style={{ rotate: `${angleOf(turn)}deg` }} /> : label}{" "}
        <small>{price}</small>
      </Button>
    );
  };
  const turns = plan.extras.filter(({ step }) => turnOf(step));
  const others = plan.extras.filter(({ step }) => !turnOf(step));
  return (
    <>
      {turns.length > 0 && (
        <div class="toi-turns" inert={stale}>
          <span class="eyebrow soft">Turn</span>
          {turns.map(button)}
        </div>
      )}
      {others.length > 0 && (
        <div class="row toi-extras" inert={stale}>
          {others.map(button)}
        </div>
      )}
    </>
  );
}

/** The move that is still owed to an action. */
export function useMoveOn(context: Context): Mode | null {
  const task = context.task?.kind === "move" ? context.task : null;
  const mover = context.scene.units.find((piece) => piece.id === task?.unit);
  const route = useRoute(context, mover, task?.action ?? "advance");
  if (!task || !mover) return null;
  return { ...route, exclusive: route.started, ready: [task.unit], focus: around(context, mover) };
}
