import type { UnitId } from "@generated/companion";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { SIDES } from "../../kit/sides";
import { useBattle } from "./battle";
import { Group, UnitButton } from "./controls";
import css from "./table.module.css";
import { UnitDialog } from "./UnitDialog";

/** Every unit as it stands. Each opens, to be put right. */
export function Roster() {
  const { screen, unit, enter } = useBattle();
  const [opened, setOpened] = useState<UnitId | null>(null);
  return (
    <section class={css.roster} aria-label="Units">
      {SIDES.map((side) => (
        <Group key={side} label={screen.sides[side].name} size="unit">
          {screen.units
            .filter((each) => each.side === side)
            .map((each) => (
              <UnitButton key={each.id} unit={each} onClick={() => setOpened(each.id)} />
            ))}
        </Group>
      ))}
      {screen.can_abandon && (
        <Button
          hint="If you have settled it yourselves. Then correct the units."
          onClick={() => enter({ reply: "abandon" })}
        >
          Skip the rest of this action
        </Button>
      )}
      {opened !== null && <UnitDialog unit={unit(opened)} onClose={() => setOpened(null)} />}
    </section>
  );
}
