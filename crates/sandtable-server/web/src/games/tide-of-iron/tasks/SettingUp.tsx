import type { Hex, Marker, Offer, Query, Refusal } from "@generated/tide-of-iron";
import { useState } from "preact/hooks";
import { Button, Controls, NextUnit, Refused, useFocus } from "../../shared/board";
import { type TaskOf, useAnswer, useBoard, words } from "../game";
import { focusOn } from "../geometry";
import { Targets, Zone } from "../guides/Guides";
import { useHexInput, usePointer, useStateFor } from "../input";
import { HexMates } from "../panel/Chips";
import css from "../panel/panel.module.css";
import { UnitCard } from "../panel/UnitCard";

/** A marker in hand, and the hex that it was lifted from unless it is a spare. */
type Held = { marker: Marker; from: Hex | null };

/** Building squads and deploying. Each change is sent at once, so it can be undone like any other. */
export function SettingUp({ task }: { task: TaskOf<"set-up"> }) {
  const { ask, decide, scene, viewer } = useBoard();
  const { picked, pick } = usePointer();
  const own = scene.units.filter((piece) => piece.side === viewer);
  const unit = own.find((piece) => piece === picked);
  const [held, hold] = useState<Held | null>(null);
  const [refusal, setRefusal] = useStateFor<Refusal | undefined>(`${unit?.id}`, undefined);
  const { answer: refits, fresh } = useAnswer(
    "offers",
    unit ? { kind: "refit", unit: unit.id } : null,
  );

  async function arrange(query: Query) {
    const reply = await ask(query);
    const decision = reply.answer?.kind === "offers" && reply.answer.offers[0]?.choice.decision;
    setRefusal(reply.refusal);
    if (decision) decide(decision);
  }
  const lift = (marker: Held | null) => {
    hold(marker);
    pick(null);
  };
  const spares = [...new Set(task.spare_markers)].map((marker) => ({ marker, from: null }));
  const inHex = (hex?: Hex | null) =>
    task.markers
      .filter((it) => it.hex === hex)
      .map(({ marker }) => ({ marker, from: hex ?? null }));
  const liftable = held
    ? inHex(held.from).filter((it) => it.marker !== held.marker)
    : unit
      ? inHex(unit.hex)
      : spares;
  const subject = held ? `the ${words(held.marker)}` : unit?.name;
  useFocus(unit && focusOn([unit.hex]));
  useHexInput({
    instruction: subject && `Pick a hex for ${subject}`,
    ready: own.map((piece) => piece.id),
    tap(hex, piece) {
      if (held) arrange({ kind: "place-marker", ...held, hex });
      else if (piece) return false;
      else if (unit) arrange({ kind: "place-unit", unit: unit.id, hex });
      else hold(inHex(hex)[0] ?? null);
      return true;
    },
    drop: (piece, hex) => arrange({ kind: "place-unit", unit: piece.id, hex }),
  });
  return (
    <Controls onBack={subject ? () => lift(null) : undefined}>
      {!held && <NextUnit units={own.map(({ id }) => id)} current={unit?.id} onPick={pick} />}
      <HexMates />
      <Zone hexes={held ? task.marker_zone : task.zone} />
      {held?.from && <Targets hexes={[held.from]} />}
      {refusal && <Refused refusal={refusal} />}
      {refits && <Refits offers={refits.offers} stale={!fresh} />}
      {liftable.map((it, index) => (
        <Button key={index} onClick={() => lift(it)}>
          {it.from ? "Move the" : "Place a spare"} {words(it.marker)}
        </Button>
      ))}
      {held?.from && (
        <Button onClick={() => arrange({ kind: "place-marker", ...held, hex: null })}>
          Set it aside
        </Button>
      )}

      <UnitCard />
    </Controls>
  );
}

function Refits({ offers, stale }: { offers: Offer[]; stale: boolean }) {
  const { decide } = useBoard();
  const groups = [...new Set(offers.map((offer) => offer.group))];
  return (
    <>
      {groups.map((group) => (
        <section key={group} class={css.refit} aria-label={group} inert={stale}>
          <p class="eyebrow soft">{group}</p>
          <div class="row">
            {offers
              .filter((offer) => offer.group === group)
              .map(({ choice: { label, refusal, decision } }) => (
                <Button
                  key={label}
                  hint={refusal?.reason}
                  disabled={refusal !== null}
                  onClick={() => decide(decision)}
                >
                  {label}
                </Button>
              ))}
          </div>
        </section>
      ))}
    </>
  );
}
