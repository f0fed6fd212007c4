/** What a press, a drag or a key means on this map. */

import type { Hex, Piece, UnitId } from "@generated/tide-of-iron";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import {
  ARROWS,
  type Drag,
  type Press,
  useFocus,
  useHighlight,
  useInput,
  useInstruction,
} from "../shared/board";
import { useBoard } from "./game";
import { cellOf, focusOn, hexAt, hexOf } from "./geometry";
import { HexInfo } from "./guides/HexInfo";

/** State that goes back to `initial` whenever `key` changes. */
export function useStateFor<T>(key: string, initial: T): [T, (value: T, forKey?: string) => void] {
  const [held, hold] = useState({ key, value: initial });
  return [
    held.key === key ? held.value : initial,
    (value, forKey = key) => hold({ key: forKey, value }),
  ];
}

function usePointerState() {
  const { scene, viewer, moment } = useBoard();
  // A set-up is changed a step at a time, so there the unit stays picked from one step to the next.
  const step = scene.task?.kind === "set-up" ? `set-up ${viewer}` : moment;
  const [pickedId, pick] = useStateFor<UnitId | null>(step, null);
  const [pointed, point] = useState<{ hex: Hex | null; by?: "touch" | "keys" }>({ hex: null });
  const [sighting, setSighting] = useState(false);
  useEffect(() => {
    if (pointed.by === "touch") point({ hex: null });
  }, [moment]);
  const picked = scene.units.find((piece) => piece.id === pickedId);
  return { picked, pick, pointed, point, sighting, toggleSight: () => setSighting(!sighting) };
}

const PointerContext = createContext<ReturnType<typeof usePointerState> | null>(null);

/** Keeps the picked unit and the hex pointed at, which outlast a task. */
export function Pointer({ children }: { children: ComponentChildren }) {
  const pointer = usePointerState();
  return (
    <PointerContext.Provider value={pointer}>
      {children}
      <HexInfo hex={pointer.pointed.hex} {...pointer} />
    </PointerContext.Provider>
  );
}

export function usePointer() {
  const pointer = useContext(PointerContext);
  if (!pointer) throw new Error("a task must be inside the board");
  return pointer;
}

export interface HexInput {
  instruction?: string | undefined;
  /** The units to ring as waiting to be picked, and as picked. */
  ready?: readonly UnitId[];
  chosen?: readonly UnitId[];
  /** Returns whether it dealt with the tap. Otherwise the tap picks a unit, or drops the pick. */
  tap?(hex: Hex, piece: Piece | undefined): boolean;
  /** One of the `ready` units was dragged to a hex. */
  drop?(piece: Piece, hex: Hex): void;
}

/** `useInput`, in terms of hexes and counters. */
export function useHexInput({ instruction, ready = [], chosen = [], tap, drop }: HexInput): void {
  const { scene, canAct } = useBoard();
  const { picked, pick, pointed, point, sighting, toggleSight } = usePointer();
  const cursor = pointed.by === "keys" ? pointed.hex : null;
  const selected = [picked?.id ?? null, scene.active, ...chosen].filter((id) => id !== null);
  useHighlight({ ready, selected });
  useFocus(cursor ? focusOn([cursor]) : null);
  useInstruction(
    sighting && canAct
      ? "Point at a hex to see its sight. Turn Sight off to pick units"
      : (instruction ?? null),
  );

  const isSending = drop !== undefined && picked !== undefined && ready.includes(picked.id);
  const onMap = (hex: Hex) => (scene.tiles.some((tile) => tile.hex === hex) ? hex : null);
  const pieceUnder = ({ target }: Press) =>
    scene.units.find(
      ({ id }) => `${id}` === target.closest("[data-unit]")?.getAttribute("data-unit"),
    );
  /** The one after the picked unit among `pieces`. */
  const next = (pieces: Piece[]) =>
    pieces[(pieces.findIndex(({ id }) => id === picked?.id) + 1) % pieces.length];

  function press(hex: Hex | null, piece: Piece | undefined, isAimed = false) {
    if (sighting || (hex && tap?.(hex, piece))) return;
    // Pressing the picked unit again goes through its stack and its passengers.
    const mates = scene.units.filter((it) => it.hex === hex);
    pick(
      (piece && picked && piece.hex === picked.hex && !isAimed ? next(mates) : piece)?.id ?? null,
    );
  }

  function onDrag(start: Press): Drag | null {
    const piece = pieceUnder(start);
    if (!piece || !drop || !ready.includes(piece.id)) return null;
    pick(piece.id);
    return {
      move: (at) => point({ hex: onMap(hexAt(at)) }),
      end: (at) => onMap(hexAt(at)) && drop(piece, hexAt(at)),
    };
  }

  function onKey({ key, shiftKey }: KeyboardEvent): boolean {
    const arrow = ARROWS[key];
    const from = cursor ?? picked?.hex ?? scene.tiles[0]?.hex ?? "A1";
    const { column, row } = cellOf(from);
    if (arrow) point({ hex: onMap(hexOf(column + arrow.x, row + arrow.y)) ?? from, by: "keys" });
    else if (key === "Enter" && cursor)
      press(
        cursor,
        shiftKey ? undefined : next(scene.units.filter(({ hex }) => hex === cursor)),
        true,
      );
    else if (key === "n") {
      const piece = next(scene.units.filter(({ id }) => ready.includes(id)));
      point({ hex: piece?.hex ?? cursor, by: "keys" });
      pick(piece?.id ?? null);
    } else if (key === "v") toggleSight();
    else if (key === "Escape" && picked) pick(null);
    else return false;
    return true;
  }

  useInput({
    onTap(tapped) {
      const under = pieceUnder(tapped);
      const number = tapped.target.closest("[data-reach]")?.getAttribute("data-reach");
      const hex = number ?? under?.hex ?? onMap(hexAt(tapped.point));
      // A counter's whole hex picks it, unless the picked unit could be sent there.
      const here = isSending ? [] : scene.units.filter((it) => it.hex === hex);
      const piece = under ?? here.find(({ id }) => ready.includes(id)) ?? here[0];
      point({ hex, by: tapped.touch ? "touch" : undefined });
      // A finger cannot tell one counter of a stack from the next.
      press(hex, piece, !tapped.touch && piece !== picked);
    },
    onHover(hover) {
      // A finger leaves the map as soon as it has tapped, but its hex stays pointed at.
      const hex = hover && onMap(hexAt(hover.point));
      if (hex !== pointed.hex && (hover || !pointed.by)) point({ hex });
    },
    onDrag,
    onKey,
  });
}
