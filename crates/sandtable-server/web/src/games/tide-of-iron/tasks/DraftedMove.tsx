/** A planned move on the map, and the panel that confirms it. */

import type { Extra, MoveStep, MovingAction, Plan } from "@generated/tide-of-iron";
import { Button, Controls, Note, Refused, useFocus } from "../../shared/board";
import { type TaskOf, useBoard } from "../game";
import { angleOf, focusOn } from "../geometry";
import { Reach, Route, Zone } from "../guides/Guides";
import { useHexInput, usePointer } from "../input";
import css from "../panel/panel.module.css";
import { UnitCard } from "../panel/UnitCard";
import { hexesOf, type MoveDraft, turnOf, useMoveDraft } from "./useMoveDraft";

const THEN: Record<MovingAction, string> = {
  advance: "",
  "fire-and-move": ", then fire",
  assault: ", then assault",
};

/** The move that is still owed to an action. */
export function Moving({ task }: { task: TaskOf<"move"> }) {
  const mover = useBoard().scene.units.find((piece) => piece.id === task.unit);
  const draft = useMoveDraft(mover, task.action);
  useHexInput({ ...draft, ready: [task.unit] });
  useFocus(mover && focusOn([mover.hex]));
  return (
    <>
      <MoveGuides draft={draft} />
      <Controls exclusive={draft.started}>
        <DraftedMove draft={draft} />
        <UnitCard />
      </Controls>
    </>
  );
}

export function MoveGuides({
  draft: { plan, mover, route, started, legTo },
}: {
  draft: MoveDraft;
}) {
  const { pointed } = usePointer();
  if (!plan || !mover) return null;
  return (
    <>
      <Zone hexes={[plan.hex, ...plan.reach.map((it) => it.hex)]} />
      <Route path={[mover.hex, ...hexesOf(route)]} next={hexesOf(legTo(pointed.hex) ?? [])} />
      <Reach plan={plan} mover={started ? mover : null} />
    </>
  );
}

export function DraftedMove({ draft }: { draft: MoveDraft }) {
  const { plan, mover, action, started, fresh } = draft;
  if (!plan) return null;
  return (
    <>
      {started && <Summary plan={plan} action={action} />}
      {started && (
        <div class="row">
          <Button
            kind="primary"
            hint={`${plan.spent} of ${plan.allowance} movement points`}
            disabled={!fresh || plan.refusal !== null}
            onClick={draft.confirm}
          >
            {plan.hex === mover?.hex ? `Finish in ${plan.hex}` : `Move to ${plan.hex}`}
            {plan.targets?.length ? THEN[action] : ""}
          </Button>
          <Button onClick={draft.back}>Back</Button>
        </div>
      )}
      {!started && plan.reach.some((it) => it.watched) && (
        <Note>Moving to a red number could draw Op Fire.</Note>
      )}
      <Extras plan={plan} add={draft.add} stale={!fresh} />
    </>
  );
}

function Summary({ plan, action }: { plan: Plan; action: MovingAction }) {
  const { units } = useBoard().scene;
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
        {turn ? <span class={css.arrow} style={{ rotate: `${angleOf(turn)}deg` }} /> : label}{" "}
        <small>{price}</small>
      </Button>
    );
  };
  const turns = plan.extras.filter(({ step }) => turnOf(step));
  const others = plan.extras.filter(({ step }) => !turnOf(step));
  return (
    <>
      {turns.length > 0 && (
        <div class={css.turns} inert={stale}>
          <span class="eyebrow soft">Turn</span>
          {turns.map(button)}
        </div>
      )}
      {others.length > 0 && (
        <div class={`row ${css.extras}`} inert={stale}>
          {others.map(button)}
        </div>
      )}
    </>
  );
}
