import type { Engagement, Firer, Target } from "@generated/companion";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useBattle } from "./battle";
import { Group, isSame, UnitButton } from "./controls";
import { Measuring } from "./Measuring";
import { Step, type Wording } from "./Step";

interface Props {
  step: Wording;
  firers: Firer[];
  /** The ways not to fire. */
  choices: ComponentChildren;
}

/** Who fires, if that is open, and at whom. */
export function Firing({ step, firers, choices }: Props) {
  const { unit, enter } = useBattle();
  const [reacting, setReacting] = useState<Firer | null>(null);
  const [picked, setPicked] = useState<Target | null>(null);
  const [declared, setDeclared] = useState<Engagement[]>([]);

  const firer = reacting ?? firers.find(({ reaction }) => reaction === null);
  if (!firer) {
    return (
      <Step {...step} foot={choices}>
        <Group quiet label="Reactions" size="line">
          {firers.map((each) => (
            <Button key={each.unit} onClick={() => setReacting(each)}>
              {each.reaction}
            </Button>
          ))}
        </Group>
      </Step>
    );
  }

  const open = firer.targets.filter((it) => !declared.some(({ target }) => target === it.unit));
  const target = reacting ? open[0] : picked;
  if (!target) {
    const isSplit = declared.length > 0;
    return (
      <Step
        {...(isSplit ? { title: "And the next target?" } : step)}
        onBack={isSplit ? () => setDeclared([]) : undefined}
        foot={!isSplit && choices}
      >
        <Group quiet label="Targets" size="unit">
          {open.map((each) => (
            <UnitButton key={each.unit} unit={unit(each.unit)} onClick={() => setPicked(each)} />
          ))}
        </Group>
      </Step>
    );
  }

  const isTaken = ([battery]: Firer["weapons"][number]) =>
    declared.some(({ weapons }) => weapons.some(([it]) => isSame(it, battery)));
  return (
    <Measuring
      firer={{ ...firer, weapons: firer.weapons.filter((it) => !isTaken(it)) }}
      target={target}
      maySplit={firer.can_split && open.length > 1}
      onBack={() => (reacting ? setReacting(null) : setPicked(null))}
      onDeclare={(engagement, splits) => {
        if (!splits) return enter({ reply: { fire: [firer.unit, [...declared, engagement]] } });
        setDeclared([...declared, engagement]);
        setPicked(null);
      }}
    />
  );
}
