import type { Choice, Form } from "@generated/companion";
import type { GameInfo } from "@generated/shell";
import { Button } from "../../kit/Button";
import { titleOf } from "../../kit/RuleBody";
import { useBattle } from "./battle";
import { Group, Where } from "./controls";
import { Firing } from "./Firing";
import { Ordering } from "./Ordering";
import { Picking } from "./Picking";
import { Tallies } from "./Score";
import { Step } from "./Step";

/** What the players are asked now. It is mounted afresh whenever the battle moves on. */
export function Asking({ game }: { game: GameInfo }) {
  const { form, title, detail, rule, why, choices } = useBattle().screen.ask;
  const hasRule = rule === null || why.some((it) => it.rule === rule);
  const rules = hasRule ? why : [{ rule, label: titleOf(game, rule), value: 0 }, ...why];
  const step = { title, detail, rules };
  const buttons = <Choices label="Choices" choices={choices} leads={typeof form === "string"} />;
  if (form && typeof form !== "string") {
    if ("orders" in form) return <Ordering step={step} units={form.orders} />;
    if ("fire" in form) return <Firing step={step} firers={form.fire} choices={buttons} />;
    if ("pick" in form) return <Picking step={step} pick={form.pick} />;
  }
  return (
    <Step {...step} foot={buttons}>
      {form && <Entries form={form} />}
    </Step>
  );
}

function Entries({ form }: { form: Form }) {
  const { units } = useBattle().screen;
  if (form === "score") return <Tallies />;
  if (form === "muster") {
    return units.map((unit) => (
      <div key={unit.id} data-side={unit.side}>
        <Where unit={unit} label={unit.name} />
      </div>
    ));
  }
  return "dice" in form ? <Choices label="What the dice show" choices={form.dice} /> : null;
}

interface ChoicesProps {
  label: string;
  choices: Choice[];
  /** Whether they are the way on. */
  leads?: boolean;
}

function Choices({ label, choices, leads }: ChoicesProps) {
  const { enter } = useBattle();
  if (choices.length === 0) return null;
  const areDigits = choices.every((it) => it.label.length <= 2 && it.label !== "No");
  const size = choices.some(({ hint }) => hint) ? "line" : areDigits ? "digit" : "name";
  return (
    <Group quiet label={label} size={size}>
      {choices.map(({ label, hint, input }, index) => (
        <Button
          key={index}
          kind={leads ? "primary" : "plain"}
          hint={hint}
          onClick={() => enter(input)}
        >
          {label}
        </Button>
      ))}
    </Group>
  );
}
