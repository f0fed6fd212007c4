import type { Aim, BatteryOptions, Options, UnitCard } from "@generated/bolt-action";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Controls, Refused, useInstruction } from "../../../shell/board";
import { unitAt } from "../measure";
import { Odds, Prospects, TargetHeading } from "../parts/Cards";
import { FollowingThrough, useFollowThrough } from "../parts/following";
import { Halo, LinesOfFire, Sight } from "../parts/Guides";
import { PointDraft, useSuggestedPoint } from "../parts/PointDraft";
import { Pointed, usePointing } from "../parts/pointing";
import {
  Layer,
  type TaskOf,
  useAnswer,
  useHandlers,
  useOptions,
  useSurface,
  useUnit,
} from "../surface";
import { Crosshair } from "../table/Markers";

const SIGNALS = { smoke: "Fire smoke", barrage: "Call a barrage", screen: "Call a smoke barrage" };
type Signal = keyof typeof SIGNALS;

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export function Shooting({ task }: { task: TaskOf<"shoot"> }) {
  const { decide } = useSurface();
  const [unit, options, suggested] = [
    useUnit(task.unit),
    useOptions(task.unit),
    useSuggestedPoint(),
  ];
  const [signal, setSignal] = useState<Signal | null>(null);
  useInstruction(signal && "Press the point to aim at.");
  const signals: Signal[] = [
    ...(task.smoke ? (["smoke"] as const) : []),
    ...(task.barrage ? (["barrage", "screen"] as const) : []),
  ];
  return (
    <>
      <Sight unit={unit} options={options} />
      <Halo unit={unit} />
      {signal ? (
        <PointDraft
          label={SIGNALS[signal]}
          onCancel={() => setSignal(null)}
          onConfirm={(at) =>
            decide(
              signal === "smoke" ? { smoke: at } : { barrage: { at, smoke: signal === "screen" } },
            )
          }
        />
      ) : (
        <Aiming unit={unit} options={options}>
          <Layer at="over">{suggested && <Crosshair at={suggested} label="Suggested" />}</Layer>
          {signals.map((name) => (
            <Button key={name} onClick={() => setSignal(name)}>
              {SIGNALS[name]}…
            </Button>
          ))}
        </Aiming>
      )}
    </>
  );
}

interface AimingProps {
  unit: UnitCard;
  options: Options | undefined;
  /** Other things that the unit could do instead. */
  children?: ComponentChildren;
}

/** Picking a target on the table, and then a target for each weapon. */
export function Aiming({ unit, options, children }: AimingProps) {
  const { scene, takeIntent } = useSurface();
  const pointing = usePointing(options);
  const [intent] = useState(() => takeIntent(unit.id));
  const [aims, setAims] = useState(intent?.aims ?? null);
  const hasChoices = (options?.batteries.length ?? 0) > 1;
  // A unit with several weapons waits, so that the player can split its fire.
  const following = useFollowThrough(
    intent?.fresh && intent.aims && !intent.splits ? { shoot: intent.aims } : undefined,
  );
  useHandlers({
    onHover: pointing.onHover,
    onTap(press) {
      const id = unitAt(scene.units, press)?.id;
      const picked = options?.targets.find(({ unit }) => unit === id)?.aims;
      pointing.pick(id);
      setAims(picked?.length ? picked : null);
    },
  });
  const cancel = () => {
    pointing.pick(undefined);
    setAims(null);
  };
  if (following) return <FollowingThrough />;
  if (aims && options)
    return <Volley aims={aims} options={options} onChange={setAims} onCancel={cancel} />;
  return (
    <>
      <Pointed {...pointing} />
      <Controls>
        {pointing.target && <TargetHeading target={pointing.target} />}
        {pointing.target && <Prospects target={pointing.target} />}
        {children}
        {options?.batteries.some((battery) => hasChoices || battery.aims.length > 1) && (
          <Button onClick={() => setAims([])}>Aim each weapon…</Button>
        )}
      </Controls>
    </>
  );
}

interface VolleyProps {
  aims: Aim[];
  options: Options;
  onChange(aims: Aim[]): void;
  onCancel(): void;
}

function Volley({ aims, options, onChange, onCancel }: VolleyProps) {
  const { decide } = useSurface();
  const reply = useAnswer("fire", aims.length > 0 ? { ask: "fire", aims } : null);
  const salvos = reply?.answer?.salvos ?? [];
  const targets = salvos.flatMap((salvo) =>
    options.targets
      .filter(({ unit }) => unit === salvo.target)
      .map((target) => ({ ...target, salvo })),
  );
  const aim = ({ battery }: BatteryOptions, chosen: Aim | undefined) =>
    onChange([
      ...aims.filter((other) => !same(other.battery, battery)),
      ...(chosen ? [chosen] : []),
    ]);
  return (
    <>
      {targets.map((target) => (
        <LinesOfFire key={target.unit} target={target} />
      ))}
      <Controls exclusive>
        <div class="ba-confirm">
          <Button
            kind="primary"
            disabled={!reply?.fresh || !reply.answer}
            onClick={() => decide({ shoot: aims })}
          >
            Fire
          </Button>
          <Button onClick={onCancel}>Cancel</Button>
        </div>
        {options.batteries.map((battery, index) => (
          <label key={index} class="ba-field">
            {battery.name}
            <select
              value={battery.aims.findIndex(([, offered]) =>
                aims.some((chosen) => same(chosen, offered)),
              )}
              onChange={(event) =>
                aim(battery, battery.aims[Number(event.currentTarget.value)]?.[1])
              }
            >
              <option value={-1}>Hold fire</option>
              {battery.aims.map(([name], choice) => (
                <option key={name} value={choice}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        ))}
        {reply?.refusal && <Refused refusal={reply.refusal} />}
        {targets.map((target) => (
          <div key={target.unit}>
            <TargetHeading target={target} />
            <Odds salvo={target.salvo} />
          </div>
        ))}
      </Controls>
    </>
  );
}
