import type { Condition, Cue, Figure, Piece, UnitId } from "@generated/tide-of-iron";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "../../shared/board";
import { angleOf, centre, translate } from "../geometry";
import { FIGURES, SPECIALIZATIONS, Vehicle } from "./Models";
import css from "./Units.module.css";

/** Where each of the units in a hex stands, and how large they are drawn. None hides another. A fourth is overrunning. */
const STACKS = [
  { scale: 1, xs: [0], ys: [0] },
  { scale: 0.66, xs: [-22, 22], ys: [-6, 8] },
  { scale: 0.58, xs: [-21, 21, 0], ys: [-15, -15, 25] },
  { scale: 0.54, xs: [-19, 19, -19, 19], ys: [-19, -19, 19, 19] },
];

const CONDITIONS: Record<Condition, string> = {
  ready: "",
  pinned: "PINNED",
  disrupted: "DISRUPTED",
  light: "DAMAGED",
  heavy: "CRIPPLED",
};

export const carrierOf = ({ place }: Piece) =>
  typeof place === "object" && "aboard" in place ? place.aboard : null;

export const fortificationOf = ({ place }: Piece) =>
  typeof place === "object" && "fortified" in place ? place.fortified : null;

/** A squad's initial, or a vehicle's number if it has one. */
const tagOf = (piece: Piece) =>
  piece.name.match(/#(\d+)$/)?.[1] ?? (piece.vehicle ? "" : piece.name.charAt(0));

interface Props {
  units: Piece[];
  /** Ringed in blue, and ringed in brass as waiting to be picked. */
  selected: readonly UnitId[];
  ready: readonly UnitId[];
  cues: readonly Cue[];
  motionMs: number;
}

export function Units({ units, selected, ready, cues, motionMs }: Props) {
  const standing = units.filter((piece) => carrierOf(piece) === null);
  const mark = (piece: Piece) =>
    selected.includes(piece.id) ? "selected" : ready.includes(piece.id) ? "ready" : "";
  return (
    <g>
      {standing.map((piece) => {
        const stack = standing.filter((other) => other.hex === piece.hex);
        const { scale = 1, xs = [], ys = [] } = STACKS[stack.length - 1] ?? {};
        const nth = stack.indexOf(piece);
        return (
          <Moving key={piece.id} piece={piece} cues={cues} motionMs={motionMs}>
            <g transform={`translate(${xs[nth] ?? 0} ${ys[nth] ?? 0}) scale(${scale})`}>
              <Counter piece={piece} mark={mark(piece)} />
              {units
                .filter((other) => carrierOf(other) === piece.id)
                .map((passenger, seat) => (
                  <g key={passenger.id} transform={`translate(${18 - 36 * seat} -22) scale(0.54)`}>
                    <Counter piece={passenger} mark={mark(passenger)} />
                  </g>
                ))}
            </g>
          </Moving>
        );
      })}
    </g>
  );
}

/** Sets a unit in its hex, walking it there along the path of a move that is being shown. */
function Moving(
  props: { piece: Piece; children: preact.ComponentChildren } & Pick<Props, "cues" | "motionMs">,
) {
  const { piece, cues, motionMs, children } = props;
  const group = useRef<SVGGElement>(null);
  const placed = ({ x, y }: Point) => ({ transform: `translate(${x}px, ${y}px)` });
  useLayoutEffect(() => {
    const path = cues.flatMap((cue) =>
      cue.kind === "move" && cue.unit === piece.id ? cue.path : [],
    );
    const hexes = [...path, piece.hex].filter((hex, index, all) => hex !== all[index - 1]);
    if (hexes.length < 2 || motionMs === 0) return;
    const walk = group.current?.animate(
      hexes.map((hex) => placed(centre(hex))),
      { duration: motionMs, easing: "ease-in-out" },
    );
    return () => walk?.cancel();
  }, [cues]);
  const struck = cues.some((cue) => cue.kind === "hit" && cue.unit === piece.id);
  return (
    <g ref={group} class={struck ? css.struck : undefined} style={placed(centre(piece.hex))}>
      {children}
    </g>
  );
}

/** A unit's counter: round for side A and square for side B. */
export function Counter({ piece, mark = "" }: { piece: Piece; mark?: string }) {
  const plate = (size: number) => {
    const half = piece.side === "a" ? size + 2 : size - 1;
    return {
      x: -half,
      y: -half,
      width: 2 * half,
      height: 2 * half,
      rx: piece.side === "a" ? half : 5,
    };
  };
  return (
    <g
      class={css.piece}
      data-status={piece.status}
      data-concealed={piece.concealed || undefined}
      data-mark={mark}
      data-condition={piece.condition}
      data-unit={piece.id}
      data-side={piece.side}
      data-hex={piece.hex}
    >
      <rect class={css.halo} {...plate(35)} />
      <rect class={css.shadow} {...plate(31)} transform="translate(2 3)" />
      <rect class={css.trim} {...plate(31)} />
      <rect class={css.plate} {...plate(28)} />
      {piece.vehicle ? (
        <g transform={`rotate(${angleOf(piece.facing)})`}>
          {piece.has_facing && <path class={css.prow} d="M33-10l10 10-10 10z" />}
          <Vehicle {...piece.vehicle} />
        </g>
      ) : (
        <Squad figures={piece.figures} />
      )}
      <Badges piece={piece} />
    </g>
  );
}

function Squad({ figures }: { figures: Figure[] }) {
  if (figures.length === 0) return <text class={css.unknown}>?</text>;
  // A crew takes a row to itself, and the others stand two abreast.
  const crews = figures.filter((figure) => figure === "machine-gun" || figure === "mortar");
  const men = figures.slice(crews.length);
  const rows = [...crews.map((crew) => [crew]), men.slice(0, 2), men.slice(2)].filter(
    (row) => row.length > 0,
  );
  return (
    <>
      {rows.flatMap((row, down) =>
        row.map((figure, across) => (
          <g
            key={`${down} ${across}`}
            transform={translate({
              x: 18 * across - 9 * (row.length - 1),
              y: 22 * down - 11 * (rows.length - 1),
            })}
          >
            {FIGURES[figure]}
          </g>
        )),
      )}
    </>
  );
}

function Badges({ piece }: { piece: Piece }) {
  const [tag, condition] = [tagOf(piece), CONDITIONS[piece.condition]];
  const badge = (x: number, y: number, kind: string, art: preact.ComponentChildren) => (
    <g class={css.badge} data-kind={kind} transform={`translate(${x} ${y})`}>
      <circle r={9} />
      {art}
    </g>
  );
  return (
    <>
      {tag && badge(-25, -24, "tag", <text y={4.5}>{tag}</text>)}
      {piece.specialization && badge(25, -24, "skill", SPECIALIZATIONS[piece.specialization])}
      {fortificationOf(piece) &&
        badge(-28, 8, "dug-in", <path d="M-5.5 4v-8h3v2.5h1.5v-2.5h2v2.5h1.5v-2.5h3v8z" />)}
      {piece.status === "op-fire" &&
        badge(28, 8, "watching", <path d="M-7 0h14M0-7v14M0-4a4 4 0 1 1-.1 0" />)}
      {condition && (
        <g class={css.condition} data-condition={piece.condition}>
          <rect x={-33} y={20} width={66} height={14} rx={3} />
          <text y={31}>{condition}</text>
        </g>
      )}
    </>
  );
}
