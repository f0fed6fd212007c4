import type { Hex, Offer, Piece, UnitId } from "@generated/tide-of-iron";
import type { ComponentChildren } from "preact";
import { Button } from "../../shared/board";
import { toggled, useAnswer } from "../game";
import { centre, line, outlines, translate, within } from "../hexes";
import { type Context, type Mode, useStateFor } from "./mode";
import { Offers } from "./Offers";

const linesTo = (hex: Hex, firers: Piece[]) => firers.map((it) => line([it.hex, hex])).join("");

interface Extras {
  /** Whether the player has said that it is to be an assault. */
  assaulting?: boolean;
  /** What else it could do to that hex. */
  besides?: ComponentChildren;
}

const isAssault = ({ choice: { decision } }: Offer) =>
  typeof decision === "object" && "assault" in decision;

/** The attacks that `attacker` can make on `hex`, and who joins in. Null while either is missing. */
export function useAim(
  context: Context,
  attacker: Piece | undefined,
  hex: Hex | null,
  back: () => void,
  { assaulting, besides }: Extras = {},
): Mode | null {
  const { ask, decide, moment, scene } = context;
  const [helpers, setHelpers] = useStateFor<UnitId[]>(`${moment} ${attacker?.id} ${hex}`, []);
  const { answer, fresh } = useAnswer(
    ask,
    "aim",
    attacker && hex ? { kind: "aim", unit: attacker.id, hex, with: helpers } : null,
  );
  if (!attacker || !hex) return null;
  const candidates = scene.units.filter((piece) => answer?.helpers.includes(piece.id));
  const toggle = (piece: Piece) => setHelpers(toggled(helpers, piece.id));
  const firers = [attacker, ...candidates.filter((piece) => helpers.includes(piece.id))];
  const all = answer?.offers ?? [];
  const offers = assaulting && all.some(isAssault) ? all.filter(isAssault) : all;
  const barred = answer && !besides && offers.every(({ choice }) => choice.refusal);
  return {
    exclusive: true,
    instruction: `${attacker.name}${barred ? " cannot attack" : ": pick an attack on"} ${hex}`,
    ready: candidates.map((piece) => piece.id),
    chosen: firers.map((piece) => piece.id),
    under: <path class="toi-aim" d={linesTo(hex, firers)} />,
    over: <Targets hexes={[hex]} />,
    controls: (
      <>
        <Offers offers={offers} decide={decide} stale={!fresh} lead />
        {candidates.length > 0 && (
          <fieldset class="toi-helpers">
            <legend class="eyebrow soft">Joined by</legend>
            {candidates.map((piece) => (
              <label key={piece.id} class="tick">
                <input
                  type="checkbox"
                  checked={helpers.includes(piece.id)}
                  onChange={() => toggle(piece)}
                />
                {piece.name}
              </label>
            ))}
          </fieldset>
        )}
        {besides}
        <Button onClick={back}>Back</Button>
      </>
    ),
    tap(_, piece) {
      const helper = candidates.find((candidate) => candidate === piece);
      if (helper) toggle(helper);
      return helper !== undefined;
    },
  };
}

/** Sights on the hexes that can be attacked. */
export function Targets({ hexes }: { hexes: readonly Hex[] }) {
  return (
    <g class="toi-targets">
      <path d={outlines(hexes, 45)} />
      {hexes.map((hex) => (
        <path
          key={hex}
          data-target={hex}
          transform={translate(centre(hex))}
          d="M-46 0h12M46 0h-12M0-52v14M0 52v-14"
        />
      ))}
    </g>
  );
}

/** A shot or assault that the game is waiting for, Op Fire included. */
export function useAttack(context: Context): Mode | null {
  const { moment, picked, pick, scene } = context;
  const task = context.task?.kind === "attack" ? context.task : null;
  const [tapped, setTapped] = useStateFor<Hex | null>(moment, null);
  const able = scene.units.filter((piece) => task?.units.includes(piece.id));
  const chosen = able.find((piece) => piece === picked);
  const onlyHex = task?.hexes.length === 1 && chosen ? task.hexes[0] : null;
  const aim = useAim(context, chosen ?? able[0], task && (tapped ?? onlyHex ?? null), () => {
    setTapped(null);
    pick(null);
  });
  if (!task) return null;
  const [only, ...more] = task.hexes;
  const hexes = scene.tiles.map((tile) => tile.hex);
  return {
    ready: task.units,
    focus: [...task.hexes, ...able.map((it) => it.hex)].flatMap((hex) => within(hexes, hex, 2)),
    under: only && more.length === 0 && <path class="toi-threat" d={linesTo(only, able)} />,
    over: <Targets hexes={task.hexes} />,
    ...aim,
    tap(hex, piece) {
      if (task.hexes.includes(hex)) setTapped(hex);
      return task.hexes.includes(hex) || (aim?.tap?.(hex, piece) ?? false);
    },
  };
}
