import type { UnitSheet } from "@generated/companion";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { Modifiers } from "../../kit/Modifiers";
import { Select } from "../../kit/Select";
import { useBattle } from "./battle";
import { Count, capitalised, Group, ORDERS, Setting, Tick, Trouble, Where } from "./controls";
import css from "./table.module.css";

const NOBODY = -1;

/** A unit's card, on which all that the table may contradict can be changed. */
export function UnitDialog({ unit, onClose }: { unit: UnitSheet; onClose(): void }) {
  return (
    <Dialog title={unit.name} onClose={onClose}>
      <Trouble />
      {unit.in_play && <InPlay unit={unit} />}
      <Where unit={unit} label="Where" />
      <p class="soft">{unit.summary}</p>
      <ul>
        {unit.weapons.map(({ name, profile }, index) => (
          <li key={index}>
            <b>{name}</b> <span class="soft">{profile}</span>
          </li>
        ))}
      </ul>
      <Modifiers modifiers={unit.rules} />
    </Dialog>
  );
}

function InPlay({ unit }: { unit: UnitSheet }) {
  const { correct } = useBattle();
  const { id } = unit;
  return (
    <>
      <Count label="Pins" value={unit.pins} onChange={(pins) => correct({ pins: [id, pins] })} />
      <Group label="Order" size="word">
        {[null, ...ORDERS].map((order) => (
          <Button
            key={order}
            pressed={order === unit.order}
            onClick={() => correct({ order: [id, order] })}
          >
            {capitalised(order ?? "none")}
          </Button>
        ))}
      </Group>
      {unit.men.length > 0 && (
        <div class={css.men}>
          <Group label="Men: tap one to remove or restore him" size="unit">
            {unit.men.map(([name, isLeft], man) => (
              <Button
                key={man}
                pressed={isLeft}
                onClick={() => correct({ man: [id, man, !isLeft] })}
              >
                {name}
              </Button>
            ))}
          </Group>
        </div>
      )}
      {unit.ranging_needs.length > 0 && <Ranging unit={unit} />}
      <div>
        {unit.conditions.map(([condition, label, holds], index) => (
          <Tick
            key={index}
            label={label}
            isOn={holds}
            onChange={(isOn) => correct({ condition: [id, condition, isOn] })}
          />
        ))}
      </div>
    </>
  );
}

function Ranging({ unit: { id, side, ranging, ranging_needs } }: { unit: UnitSheet }) {
  const { screen, correct } = useBattle();
  const enemies = screen.units.filter((each) => each.side !== side && each.in_play);
  const [target = NOBODY, need = ranging_needs[0] ?? 0] = ranging ?? [];
  return (
    <>
      <Setting label="Ranging in on">
        <Select
          label="Ranging in on"
          value={target}
          options={[[NOBODY, "Nobody"], ...enemies.map((it) => [it.id, it.name] as const)]}
          onChange={(other) => correct({ ranging: [id, other === NOBODY ? null : [other, need]] })}
        />
      </Setting>
      {ranging && (
        <Setting label="Its next shot needs">
          <Select
            label="Its next shot needs"
            value={need}
            options={ranging_needs.map((each) => [each, `${each}+`])}
            onChange={(other) => correct({ ranging: [id, [target, other]] })}
          />
        </Setting>
      )}
    </>
  );
}
