import type { Decision, Orderable } from "@generated/companion";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useBattle } from "./battle";
import { capitalised, condition, Group, UnitButton } from "./controls";
import { Step, type Wording } from "./Step";
import css from "./table.module.css";

/** A unit, then its order, then whom it assaults. */
export function Ordering({ step, units }: { step: Wording; units: Orderable[] }) {
  const { screen, unit: sheetOf, enter } = useBattle();
  const [picked, setPicked] = useState<Orderable | null>(null);
  const [assaults, setAssaults] = useState(false);
  const decide = (decide: Decision) => enter({ reply: { decide } });

  if (!picked) {
    return (
      <Step {...step}>
        <Group quiet label="Units" size="unit">
          {units.map((each) => (
            <UnitButton
              key={each.unit}
              unit={sheetOf(each.unit)}
              onClick={() => (each.resumes ? enter(each.resumes) : setPicked(each))}
            />
          ))}
        </Group>
      </Step>
    );
  }

  const { unit, orders, can_assault } = picked;
  const sheet = sheetOf(unit);
  if (assaults) {
    const enemies = screen.units.filter(({ side, on_table }) => on_table && side !== sheet.side);
    return (
      <Step title={`Whom does ${sheet.name} assault?`} onBack={() => setAssaults(false)}>
        <Group quiet label="Targets" size="unit">
          {enemies.map((enemy) => (
            <UnitButton
              key={enemy.id}
              unit={enemy}
              onClick={() => decide({ assault: { unit, target: enemy.id } })}
            />
          ))}
        </Group>
      </Step>
    );
  }
  return (
    <Step
      title={sheet.name}
      detail={[sheet.summary, condition(sheet, false)].filter(Boolean).join(" · ")}
      rules={sheet.rules}
      onBack={() => setPicked(null)}
    >
      <div class={css.orders}>
        <Group quiet label="Orders">
          {orders.map(([order, refusal]) => (
            // One that seems not to be allowed can still be pressed, to learn why.
            <span key={order} data-doubtful={refusal !== null}>
              <Button onClick={() => decide({ order: { unit, order } })}>
                {capitalised(order)}
              </Button>
            </span>
          ))}
          {can_assault && <Button onClick={() => setAssaults(true)}>Assault</Button>}
        </Group>
      </div>
    </Step>
  );
}
