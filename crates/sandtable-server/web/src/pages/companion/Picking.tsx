import type { Picking as Asked, Input, Picked } from "@generated/companion";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useBattle } from "./battle";
import { Group } from "./controls";
import { Step, type Wording } from "./Step";

const INPUTS: Record<Picked, (picked: number[]) => Input> = {
  snap: (snap) => ({ reply: { decide: { snap } } }),
  keep: (keep) => ({ reply: { decide: { keep } } }),
  remove: (remove) => ({ reply: { decide: { remove } } }),
  units: (units) => ({ tell: { units } }),
};

/** Some of a list of units or men. Picking one too many drops the earliest. */
export function Picking({ step, pick }: { step: Wording; pick: Asked }) {
  const { enter } = useBattle();
  const [picked, setPicked] = useState(pick.suggested);
  const toggle = (id: number) =>
    setPicked(
      picked.includes(id) ? picked.filter((it) => it !== id) : [...picked, id].slice(-pick.most),
    );
  const done = (
    <Button
      kind="primary"
      disabled={picked.length < pick.least}
      onClick={() => enter(INPUTS[pick.of](picked))}
    >
      {picked.length === 0 && pick.least === 0 ? "None" : "Done"}
    </Button>
  );
  return (
    <Step {...step} foot={done}>
      <Group quiet label="Those to pick from" size="unit">
        {pick.options.map(([id, name]) => (
          <Button key={id} pressed={picked.includes(id)} onClick={() => toggle(id)}>
            {name}
          </Button>
        ))}
      </Group>
    </Step>
  );
}
