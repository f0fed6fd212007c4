import { useState } from "preact/hooks";
import { Button, Layer, useInstruction } from "../../shared/board";
import { type TaskOf, useBoard, useOptions, useUnit } from "../game";
import { Halo, Sight } from "../guides/Guides";
import { Crosshair } from "../table/Markers";
import { Aiming } from "./Aiming";
import { PointDraft, useSuggestedPoint } from "./PointDraft";

const SIGNALS = { smoke: "Fire smoke", barrage: "Call a barrage", screen: "Call a smoke barrage" };
type Signal = keyof typeof SIGNALS;

export function Shooting({ task }: { task: TaskOf<"shoot"> }) {
  const { decide } = useBoard();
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
