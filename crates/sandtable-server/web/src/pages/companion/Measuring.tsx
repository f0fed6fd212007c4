import type { Cover, Engagement, Firer, Target } from "@generated/companion";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { Select } from "../../kit/Select";
import { useBattle } from "./battle";
import { Group, isSame, Setting, Tick } from "./controls";
import { Step } from "./Step";
import css from "./table.module.css";

const WITH_THE_REST = -1;
const NO_SHOT = -2;

type Particulars = Omit<Engagement, "target" | "range" | "cover">;

interface Props {
  firer: Firer;
  target: Target;
  maySplit: boolean;
  onBack(): void;
  /** `splits` if other weapons are to fire at another target. */
  onDeclare(engagement: Engagement, splits: boolean): void;
}

/** The range and the cover, in either order. The second of them declares the shot. */
export function Measuring({ firer, target, maySplit, onBack, onDeclare }: Props) {
  const { unit } = useBattle();
  const [measured, setMeasured] = useState<{ range?: number; cover?: Cover }>({});
  const [splits, setSplits] = useState(false);
  const [particulars, setParticulars] = useState<Particulars>({
    goes_down: false,
    weapons: [],
    men: [],
    no_loader: false,
  });
  const { goes_down, weapons } = particulars;
  const change = (changed: Partial<Particulars>) => setParticulars({ ...particulars, ...changed });
  const canSplit = maySplit && weapons.length > 0;

  function measure(changed: typeof measured) {
    const { range, cover } = { ...measured, ...changed };
    setMeasured({ ...measured, ...changed });
    if (range === undefined || cover === undefined) return;
    onDeclare({ ...particulars, target: target.unit, range, cover }, splits && canSplit);
  }

  const isNamed = (way: Particulars["weapons"][number]) => weapons.some((it) => isSame(it, way));
  function toggle(way: Particulars["weapons"][number]) {
    const others = weapons.filter(([battery]) => !isSame(battery, way[0]));
    change({ weapons: isNamed(way) ? others : [...others, way] });
  }

  return (
    <Step
      title={`${unit(firer.unit).name} at ${unit(target.unit).name}`}
      whose={unit(firer.unit).side}
      onBack={onBack}
    >
      {firer.weapons.length > 1 && (
        <Group label={weapons.length > 0 ? "Only these fire" : "All fire, unless you pick some"}>
          {firer.weapons.map(([battery, mode, name], index) => (
            <Button
              key={index}
              pressed={isNamed([battery, mode])}
              onClick={() => toggle([battery, mode])}
            >
              {name}
            </Button>
          ))}
        </Group>
      )}
      {canSplit && (
        <Tick label="Others fire at another target" isOn={splits} onChange={setSplits} />
      )}
      {firer.men.length > 1 && <Stragglers {...{ firer, target, particulars, change }} />}
      {target.can_go_down && (
        <Tick
          label="The target goes Down"
          isOn={goes_down}
          onChange={(isOn) => change({ goes_down: isOn })}
        />
      )}
      <Group label="Range" size="word">
        {target.ranges.map(([range, label]) => (
          <Button key={range} pressed={range === measured.range} onClick={() => measure({ range })}>
            {label}
          </Button>
        ))}
      </Group>
      <Group label="Cover" size="word">
        {target.covers.map(([cover, label]) => (
          <Button key={cover} pressed={cover === measured.cover} onClick={() => measure({ cover })}>
            {label}
          </Button>
        ))}
      </Group>
    </Step>
  );
}

interface StragglersProps extends Pick<Props, "firer" | "target"> {
  particulars: Particulars;
  change(changed: Partial<Particulars>): void;
}

function Stragglers({ firer, target, particulars: { men, no_loader }, change }: StragglersProps) {
  function rangeOf(man: number) {
    const own = men.find(([each]) => each === man);
    return own ? (own[1] ?? NO_SHOT) : WITH_THE_REST;
  }
  function setRange(man: number, range: number) {
    const others = men.filter(([each]) => each !== man);
    const own: Particulars["men"] = [[man, range === NO_SHOT ? null : range]];
    change({ men: range === WITH_THE_REST ? others : [...others, ...own] });
  }
  return (
    <details class={css.stragglers}>
      <summary>Not every man has the same shot{men.length > 0 && ` (${men.length})`}</summary>
      {firer.men.map(([man, name]) => (
        <Setting key={man} label={name}>
          <Select
            label={`Range for ${name}`}
            value={rangeOf(man)}
            options={[[WITH_THE_REST, "As the rest"], [NO_SHOT, "No shot"], ...target.ranges]}
            onChange={(range) => setRange(man, range)}
          />
        </Setting>
      ))}
      {firer.has_loaders && (
        <Tick
          label="No loader is beside the gunner"
          isOn={no_loader}
          onChange={(isOn) => change({ no_loader: isOn })}
        />
      )}
    </details>
  );
}
