/** The little figures and vehicles. Each is drawn about the origin; vehicles face right. */

import type { Body, Figure, Specialization } from "@generated/tide-of-iron";
import type { JSX } from "preact";
import css from "./Units.module.css";

const TORSO = "M-6.5 10v-6a6.5 5.5 0 0 1 13 0v6z";
const HELMET = "M-5.5-4a5.5 6 0 0 1 11 0h-1.5a4 3 0 0 1-8 0z";

export const FIGURES: Record<Figure, JSX.Element> = {
  regular: <path class={css.figure} d={TORSO + HELMET} />,
  elite: (
    <>
      <path class={`${css.figure} ${css.elite}`} d={TORSO + HELMET} />
      <path class={css.insignia} d="M-3.5 7l3.5-3.5 3.5 3.5" />
    </>
  ),
  officer: (
    <path class={`${css.figure} ${css.officer}`} d={`${TORSO}M-6-10h12l-2 4v2a4 3 0 0 1-8 0v-2z`} />
  ),
  "machine-gun": <path class={css.weapon} d="M-17-2l4-2h13v1.5h17M-13-2h13M-5-1l-7 10M-4-1l8 10" />,
  mortar: <path class={css.weapon} d="M-9 8l15-16M-7 9l15-16M-15 10h14M3-2l8 12" />,
};

export const SPECIALIZATIONS: Record<Specialization, JSX.Element> = {
  engineer: <path d="M-1-6h2v6h2.5v3l-3.5 3.5-3.5-3.5v-3h2.5z" />,
  "anti-tank": <path d="M-6-1h6l2-2.5 5 3.5-5 3.5-2-2.5h-6z" />,
  flamethrower: (
    <path
      class={css.hot}
      d="M0-7c1 4 5 5 5 8.5a5 4.5 0 0 1-10 0c0-2 1-3 2-4 0 1.5 1 2 1.5 2 0-2.5 0-4 1.5-6.5z"
    />
  ),
  medic: <path class={css.hot} d="M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z" />,
};

const WHEELS = { wheeled: [-19, -9, 13], "half-tracked": [15], tracked: [] };

export function Vehicle({ drive, turret, thick_armour }: Body) {
  const wide = thick_armour ? 17 : 14;
  const track = drive === "tracked" ? 48 : 28;
  return (
    <g class={css.vehicle}>
      {drive !== "wheeled" && (
        <rect class={css.track} x={-24} y={-wide} width={track} height={2 * wide} rx={3} />
      )}
      {WHEELS[drive].map((x) => (
        <rect key={x} class={css.track} x={x - 3} y={-13} width={8} height={26} rx={2} />
      ))}
      {drive === "tracked" ? (
        <path class={css.hull} d={`M-22 ${5 - wide}h40l5 4v${2 * wide - 18}l-5 4h-40z`} />
      ) : (
        <>
          <path class={css.hull} d="M-25-10.5h36l14 4v13l-14 4h-36z" />
          <rect
            class={drive === "wheeled" ? css.tilt : css.bay}
            x={-22}
            y={-7.5}
            width={26}
            height={15}
            rx={1}
          />
          <path class={`${css.gun} ${css.thin}`} d={drive === "wheeled" ? "M9-8v16" : "M2 0h15"} />
        </>
      )}
      {turret && (
        <>
          <path class={css.gun} d={`M0 0h${thick_armour ? 34 : 30}`} />
          <rect
            class={css.turret}
            x={-12}
            y={-9}
            width={21}
            height={18}
            rx={thick_armour ? 3 : 8}
          />
          <circle class={css.bay} cx={-4} cy={-2} r={3} />
        </>
      )}
    </g>
  );
}
