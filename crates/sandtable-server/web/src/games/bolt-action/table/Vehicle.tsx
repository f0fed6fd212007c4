import type { Arm, Point as Spot, UnitCard, VehicleLook } from "@generated/bolt-action";
import { inches, placed } from "../geometry";
import css from "./Units.module.css";

interface VehicleProps {
  look: VehicleLook;
  at: Spot;
  facing: Spot;
  side: UnitCard["side"];
}

export function Vehicle({ look, at, facing, side }: VehicleProps) {
  const [length, width] = [inches(look.hull.length), inches(look.hull.width)];
  const [nose, flank] = [length / 2, width / 2];
  const running = {
    wheeled: [
      [-0.8, -0.42],
      [0.42, 0.8],
    ],
    "half-track": [
      [-0.95, 0.15],
      [0.5, 0.85],
    ],
    tracked: [[-1, 1]],
  }[look.mobility];
  const barrel = (arm: Arm) => (arm === "machine-gun" ? 0.8 : nose * 0.95);
  const mounted = (...where: string[]) =>
    look.mounts.find(([mounting]) => where.includes(mounting))?.[1];
  const [turret, forward, pintle] = [
    mounted("turret"),
    mounted("forward"),
    mounted("pintle", "forward-pintle", "crew"),
  ];
  return (
    <g class={`${css.model} ${css.vehicle}`} style={{ transform: placed(at, facing) }}>
      <rect class={css.shadow} x={-nose} y={-flank} width={length} height={width} rx="0.2" />
      {running.map(([from = 0, to = 0]) => (
        <rect
          key={from}
          class={css.running}
          x={from * nose}
          y={-flank}
          width={(to - from) * nose}
          height={width}
          rx="0.1"
        />
      ))}
      <path
        class={css.hull}
        d={`M${-nose} ${0.16 - flank}H${nose - 0.7}L${nose} ${0.42 - flank}V${flank - 0.42}L${nose - 0.7} ${flank - 0.16}H${-nose}Z`}
      />
      {look.open && (
        <rect
          class={css.bay}
          x={0.18 - nose}
          y={0.32 - flank}
          width={length * 0.55}
          height={width - 0.64}
          rx="0.08"
        />
      )}
      {forward && (
        <path
          class={css.barrel}
          data-light={forward === "machine-gun" || undefined}
          d={`M${nose * 0.35} ${turret ? 0.4 : 0}h${barrel(forward)}`}
        />
      )}
      {turret && (
        <>
          <path
            class={css.barrel}
            data-light={turret === "machine-gun" || undefined}
            d={`M0 0h${0.5 + barrel(turret)}`}
          />
          <rect
            class={css.turret}
            x={-flank * 0.85}
            y={-flank * 0.62}
            width={flank * 1.5}
            height={flank * 1.24}
            rx={side === "a" ? flank * 0.6 : 0.15}
          />
        </>
      )}
      {pintle && <path class={css.barrel} data-light d="M-.3 0h1" />}
      <text class={css.badge} x={nose - 0.62}>
        {side === "a" ? "●" : "■"}
      </text>
    </g>
  );
}
