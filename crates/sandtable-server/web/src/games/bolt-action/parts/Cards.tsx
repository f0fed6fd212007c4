/** What the panel says about a unit, a target or a shot. */

import type { Cover, Salvo, Target, UnitCard } from "@generated/bolt-action";
import { Button, Distribution, Modifiers, percent, Refused, SideMark } from "../../../shell/board";
import { passengers, tape } from "../measure";
import { shortName } from "../names";
import { useSurface, useUnit } from "../surface";

const COVER: Record<Cover, string> = {
  none: "in the open",
  soft: "in soft cover",
  hard: "in hard cover",
  building: "in a building",
  bunker: "in a bunker",
};
const DAMAGE = ["No damage", "Superficial", "Full", "Massive"];

const situation = ({ range, cover }: Target) =>
  `${tape(range)} away, ${cover ? COVER[cover] : "out of sight"}`;

export function Card({ unit, open = true }: { unit: UnitCard; open?: boolean }) {
  const aboard = passengers(useSurface().scene.units, unit).map(({ name }) => name);
  return (
    <details class="ba-card" open={open}>
      <summary>
        <SideMark side={unit.side} /> <b>{unit.name}</b>{" "}
        <span>
          {unit.summary}
          {aboard.length > 0 && `. Carrying ${aboard.join(", ")}`}
        </span>
      </summary>
      <dl>
        {unit.weapons.map(({ name, profile }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{profile}</dd>
          </div>
        ))}
      </dl>
      <Modifiers modifiers={unit.rules} />
    </details>
  );
}

export function TargetHeading({ target }: { target: Target }) {
  return (
    <p class="ba-heading">
      <b>{useUnit(target.unit).name}</b> {situation(target)}
    </p>
  );
}

/** The odds of a shot, with its working. */
export function Odds({ salvo }: { salvo: Salvo }) {
  const { casualties, damage, destroyed } = salvo.odds;
  const isVehicle = useUnit(salvo.target).vehicle !== null;
  return (
    <div class="ba-odds">
      {!isVehicle && <Distribution title="Casualties" chances={casualties} />}
      {damage && (
        <p>{damage.map((chance, level) => `${DAMAGE[level]} ${percent(chance)}`).join(" · ")}</p>
      )}
      <p>
        <b>{percent(destroyed)}</b> to destroy the unit.
        {salvo.if_down && ` If it goes Down: ${salvo.if_down}.`}
      </p>
      {salvo.volleys.map(({ text, working }) => (
        <div key={text}>
          <p>{text}</p>
          <Modifiers modifiers={working} />
        </div>
      ))}
    </div>
  );
}

export function Prospects({ target }: { target: Target }) {
  return target.salvo ? (
    <Odds salvo={target.salvo} />
  ) : (
    target.refusal && <Refused refusal={target.refusal} />
  );
}

/** Floats over the table while the mouse points at an enemy. */
export function Glance({ target }: { target: Target }) {
  return (
    <p class="ba-glance board-overlay">
      <b>{useUnit(target.unit).name}</b>, {situation(target)}:{" "}
      {target.salvo?.summary ?? target.refusal?.reason}
    </p>
  );
}

interface ChipsProps {
  units: readonly number[];
  chosen?: readonly (number | undefined)[];
  onPick(unit: number): void;
}

/** Units as buttons, for keyboards, small screens and units that are not on the table. */
export function Chips({ units, chosen, onPick }: ChipsProps) {
  const { scene } = useSurface();
  return (
    <div class="ba-chips">
      {scene.units
        .filter(({ id }) => units.includes(id))
        .map((unit) => (
          <Button
            key={unit.id}
            pressed={chosen?.includes(unit.id) ?? false}
            onClick={() => onPick(unit.id)}
          >
            {shortName(unit, scene.units)}
          </Button>
        ))}
    </div>
  );
}

export function Turn({ onTurn }: { onTurn(degrees: number): void }) {
  const STEP = 15;
  return (
    <>
      <Button label="Turn left" onClick={() => onTurn(-STEP)}>
        ↺
      </Button>
      <Button label="Turn right" onClick={() => onTurn(STEP)}>
        ↻
      </Button>
    </>
  );
}
