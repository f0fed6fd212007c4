import type { Muster } from "@generated/bolt-action";
import { useState } from "preact/hooks";
import { Button, Confirm, Controls, Refused } from "../../shared/board";
import { type TaskOf, useAnswer, useBoard, useSuggestion } from "../game";
import css from "../panel/panel.module.css";

/** Where a unit starts: with the main body, in reserve, on a flank, or aboard this transport. */
type Start = "main" | "reserve" | "left" | "right" | `${number}`;

function musterOf(starts: Map<number, Start>): Muster {
  const muster: Muster = { reserves: [], aboard: [] };
  for (const [unit, start] of starts) {
    if (start === "reserve") muster.reserves.push([unit, null]);
    else if (start === "left" || start === "right") muster.reserves.push([unit, start]);
    else if (start !== "main") muster.aboard.push([unit, Number(start)]);
  }
  return muster;
}

function startsOf({ reserves, aboard }: Muster): Map<number, Start> {
  const starts = new Map<number, Start>();
  for (const [unit, edge] of reserves)
    starts.set(unit, edge === "left" || edge === "right" ? edge : "reserve");
  for (const [unit, transport] of aboard) starts.set(unit, `${transport}`);
  return starts;
}

export function Mustering({ task }: { task: TaskOf<"muster"> }) {
  const { scene, prompt, decide } = useBoard();
  const [starts, setStarts] = useState<Map<number, Start> | null>(null);
  const reply = useAnswer("muster", starts && { ask: "muster", muster: musterOf(starts) });
  const suggestion = useSuggestion();
  if (!starts) {
    const suggested =
      suggestion && "muster" in suggestion ? startsOf(suggestion.muster) : new Map();
    return (
      <Controls>
        <Button onClick={() => setStarts(suggested)}>Choose reserves and passengers…</Button>
      </Controls>
    );
  }
  return (
    <Controls onBack={() => setStarts(null)}>
      <Confirm
        disabled={!reply?.fresh || !reply.answer}
        onClick={() => decide({ muster: musterOf(starts) })}
      >
        Confirm the muster
      </Confirm>

      <p class={css.heading}>{prompt?.detail}</p>
      {reply?.refusal && <Refused refusal={reply.refusal} />}
      {task.units.map((unit) => (
        <label key={unit} class={css.field}>
          {scene.units[unit]?.name}
          <select
            value={starts.get(unit) ?? "main"}
            onChange={(event) =>
              setStarts(new Map(starts).set(unit, event.currentTarget.value as Start))
            }
          >
            <option value="main">With the main body</option>
            <option value="reserve">In reserve</option>
            {task.may_outflank && <option value="left">Outflanking, west</option>}
            {task.may_outflank && <option value="right">Outflanking, east</option>}
            {!scene.units[unit]?.vehicle &&
              task.transports.map((transport) => (
                <option key={transport} value={transport}>
                  Aboard {scene.units[transport]?.name}
                </option>
              ))}
          </select>
        </label>
      ))}
    </Controls>
  );
}
