import "./board.css";
import type { Hex, Order, Piece, UnitId } from "@generated/tide-of-iron";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  Controls,
  type Drag,
  type Press,
  type Rect,
  useInstruction,
  Viewport,
} from "../shared/board";
import { Ground, RIM } from "./art/Ground";
import { Effects, Pieces } from "./art/Pieces";
import { Objectives, Plates, Smoke, Works } from "./art/Works";
import { type Props, useAnswer } from "./game";
import { Hinted } from "./Hinted";
import { boundsOf, cellOf, centre, hexAt, hexOf, outlines } from "./hexes";
import { type Context, type Mode, useStateFor } from "./modes/mode";
import { useAction } from "./modes/useAction";
import { useAttack } from "./modes/useAim";
import { useHex, useOverwatch } from "./modes/usePicking";
import { useMoveOn } from "./modes/useRoute";
import { useSetUp } from "./modes/useSetUp";
import { describe, Footer, Standings } from "./Overlays";
import { UnitCard } from "./UnitCard";

const MODES = [useSetUp, useAction, useMoveOn, useAttack, useHex, useOverwatch];
/** Where a whole map leaves hexes too small for a finger. */
const SMALL_SCREEN = "(width < 700px), (height < 500px)";
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export default function Board(props: Props) {
  const { scene, canAct, moment, viewer, cues, ask, decide } = props;
  const task = canAct ? scene.task : null;
  // A set-up is changed a step at a time, so there the unit stays picked from one step to the next.
  const [pickedId, pick] = useStateFor<UnitId | null>(
    scene.task?.kind === "set-up" ? `set-up ${viewer}` : moment,
    null,
  );
  const [hovered, setHovered] = useState<Hex | null>(null);
  const [cursor, setCursor] = useState<Hex | null>(null);
  const [sighting, setSighting] = useState(false);
  // A finger leaves the map as soon as it has tapped, but its hex stays pointed at.
  const touched = useRef(false);
  useEffect(() => {
    if (touched.current) setHovered(null);
  }, [moment]);
  // The map must not move under a finger that is dragging a unit.
  const [frozen, freeze] = useState<{ focus: Rect | null } | null>(null);
  const picked = scene.units.find((piece) => piece.id === pickedId);
  const context: Context = { ...props, task, picked, pick, hovered };
  const mode: Mode = MODES.map((use) => use(context)).find(Boolean) ?? {};
  const sight = useAnswer(
    ask,
    "hexes",
    sighting && hovered ? { kind: "sight", hex: hovered } : null,
  ).answer;
  useInstruction(
    sighting && canAct
      ? "Point at a hex to see its sight. Turn Sight off to pick units"
      : (mode.instruction ?? null),
  );

  const hexes = scene.tiles.map((tile) => tile.hex);
  const focus = mode.focus && matchMedia(SMALL_SCREEN).matches ? boundsOf(mode.focus, 0) : null;
  const onMap = (hex: Hex) => (hexes.includes(hex) ? hex : null);
  const pieceUnder = ({ target }: Press) =>
    scene.units.find(
      (piece) => String(piece.id) === target.closest("[data-unit]")?.getAttribute("data-unit"),
    );

  function tap(hex: Hex | null, piece: Piece | undefined) {
    setHovered(hex);
    if (sighting || (hex && mode.tap?.(hex, piece))) return;
    pick(piece && piece !== picked ? piece.id : null);
  }

  function drag(press: Press): Drag | null {
    const piece = pieceUnder(press);
    if (!piece || !mode.drop || !mode.ready?.includes(piece.id)) return null;
    pick(piece.id);
    freeze({ focus });
    return {
      move: (point) => setHovered(onMap(hexAt(point))),
      end(point) {
        freeze(null);
        if (onMap(hexAt(point))) mode.drop?.(piece, hexAt(point));
      },
      cancel: () => freeze(null),
    };
  }

  function point(hex: Hex | null) {
    setCursor(hex ?? cursor);
    setHovered(hex ?? cursor);
  }

  /** The one after the picked unit among `pieces`. */
  const next = (pieces: Piece[]) =>
    pieces[(pieces.findIndex((piece) => piece.id === pickedId) + 1) % pieces.length];

  function onKey({ key, shiftKey }: KeyboardEvent): boolean {
    const [arrow, from] = [ARROWS[key], cellOf(cursor ?? picked?.hex ?? hexes[0] ?? "A1")];
    if (arrow) point(onMap(hexOf(from.column + arrow[0], from.row + arrow[1])));
    else if (key === "Enter" && cursor)
      tap(cursor, shiftKey ? undefined : next(scene.units.filter((piece) => piece.hex === cursor)));
    else if (key === "n") {
      const piece = next(scene.units.filter((it) => mode.ready?.includes(it.id)));
      point(piece?.hex ?? null);
      pick(piece?.id ?? null);
    } else if (key === "v") setSighting(!sighting);
    else if (key === "Escape" && picked) pick(null);
    else return false;
    return true;
  }

  const active = scene.units.find((piece) => piece.id === scene.active);
  const followed = canAct && cursor ? cursor : active?.hex;
  const order = (units: UnitId[], order: Order) => decide({ orders: { units, order } });
  return (
    <>
      <div class="toi-map">
        <Viewport
          label="The map. Arrow keys move a cursor, Enter picks, and N goes to the next unit."
          bounds={boundsOf(hexes, RIM)}
          follow={followed ? centre(followed) : null}
          focus={frozen ? frozen.focus : focus}
          onTap={(press) => {
            touched.current = press.touch;
            tap(pieceUnder(press)?.hex ?? onMap(hexAt(press.point)), pieceUnder(press));
          }}
          onHover={(press) => {
            if (press || !touched.current) setHovered(press && onMap(hexAt(press.point)));
          }}
          onDrag={drag}
          onKey={onKey}
        >
          <Ground tiles={scene.tiles} />
          <Works markers={scene.markers} />
          <Smoke hexes={scene.smoke} />
          {mode.under}
          {props.hinted && <Hinted decision={props.hinted} units={scene.units} />}
          <Objectives objectives={scene.objectives} />
          <Pieces
            units={scene.units}
            selected={[pickedId, scene.active, ...(mode.chosen ?? [])].filter((id) => id !== null)}
            ready={mode.ready ?? []}
            cues={cues}
            motionMs={props.motionMs}
          />
          <g class="toi-over">
            {mode.over}
            {sight && (
              <path
                class="toi-unseen"
                d={outlines(hexes.filter((hex) => !sight.hexes.includes(hex)))}
              />
            )}
            {hovered && <path class="toi-cursor" d={outlines([hovered], 48)} />}
            <Plates objectives={scene.objectives} />
          </g>
          <Effects cues={cues} />
        </Viewport>
      </div>
      <Standings scene={scene} brief={props.brief} />
      <Footer
        text={hovered ? describe(scene, hovered) : sighting ? "Point at a hex" : ""}
        sighting={sighting}
        toggleSight={() => setSighting(!sighting)}
      />
      <Controls exclusive={mode.exclusive ?? false}>
        {mode.controls}
        {picked && <UnitCard piece={picked} scene={scene} order={canAct ? order : undefined} />}
      </Controls>
    </>
  );
}
