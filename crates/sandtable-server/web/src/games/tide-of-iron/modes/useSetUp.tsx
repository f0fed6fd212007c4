import type { Hex, Marker, Offer, Query, Refusal } from "@generated/tide-of-iron";
import { Button, Refused } from "../../shared/board";
import { useAnswer, words } from "../game";
import { border, outlines } from "../hexes";
import { around, type Context, type Mode, useStateFor } from "./mode";
import { Targets } from "./useAim";

/** A marker in hand, and the hex that it was lifted from unless it is a spare. */
type Held = { marker: Marker; from: Hex | null };

/** Building squads and deploying. Each change is sent at once, so it can be undone like any other. */
export function useSetUp(context: Context): Mode | null {
  const { ask, decide, moment, picked, pick, scene, viewer } = context;
  const task = context.task?.kind === "set-up" ? context.task : null;
  const own = scene.units.filter((piece) => piece.side === viewer);
  const unit = task ? own.find((piece) => piece === picked) : undefined;
  const [held, hold] = useStateFor<Held | null>(moment, null);
  const [refusal, setRefusal] = useStateFor<Refusal | undefined>(
    `${moment} ${unit?.id}`,
    undefined,
  );
  const { answer: refits, fresh } = useAnswer(
    ask,
    "offers",
    unit ? { kind: "refit", unit: unit.id } : null,
  );
  if (!task) return null;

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
  return {
    exclusive: subject !== undefined,
    instruction: subject && `Pick a hex for ${subject}`,
    focus: unit && around(context, unit),
    ready: own.map((piece) => piece.id),
    under: <Zone hexes={held ? task.marker_zone : task.zone} />,
    over: held?.from && <Targets hexes={[held.from]} />,
    controls: (
      <>
        {refusal && <Refused refusal={refusal} />}
        {refits && <Refits offers={refits.offers} decide={decide} stale={!fresh} />}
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
        {subject && (
          <Button kind="primary" onClick={() => lift(null)}>
            Done with {subject}
          </Button>
        )}
      </>
    ),
    tap(hex, piece) {
      if (held) arrange({ kind: "place-marker", ...held, hex });
      else if (piece) return false;
      else if (unit) arrange({ kind: "place-unit", unit: unit.id, hex });
      else hold(inHex(hex)[0] ?? null);
      return true;
    },
    drop: (piece, hex) => arrange({ kind: "place-unit", unit: piece.id, hex }),
  };
}

function Zone({ hexes }: { hexes: readonly Hex[] }) {
  return (
    <>
      <path class="toi-area" d={outlines(hexes)} />
      <path class="toi-edge" d={border(hexes)} />
    </>
  );
}

function Refits({
  offers,
  decide,
  stale,
}: {
  offers: Offer[];
  decide: Context["decide"];
  stale: boolean;
}) {
  const groups = [...new Set(offers.map((offer) => offer.group))];
  return (
    <>
      {groups.map((group) => (
        <section key={group} class="toi-refit" aria-label={group} inert={stale}>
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
