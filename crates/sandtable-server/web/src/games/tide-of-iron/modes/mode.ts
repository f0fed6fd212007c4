/** A mode is what the board does for one kind of decision. */

import type { BoardTask, Hex, Piece, UnitId } from "@generated/tide-of-iron";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Props } from "../game";
import { within } from "../hexes";

export interface Mode {
  /** Drawn under the units, and over them. */
  under?: ComponentChildren;
  over?: ComponentChildren;
  controls?: ComponentChildren;
  /** Whether the controls take the place of the prompt's own choices. */
  exclusive?: boolean;
  instruction?: string | undefined;
  /** The units to ring as waiting to be picked, and as picked. */
  ready?: readonly UnitId[];
  chosen?: readonly UnitId[];
  /** The hexes that matter just now, for a small screen to close in on. */
  focus?: readonly Hex[] | undefined;
  /** Returns whether it dealt with the tap. Otherwise the tap picks a unit, or drops the pick. */
  tap?(hex: Hex, piece: Piece | undefined): boolean;
  /** One of the `ready` units was dragged to a hex. */
  drop?(piece: Piece, hex: Hex): void;
}

export interface Context extends Props {
  /** Null unless the viewer can act. */
  task: BoardTask | null;
  picked: Piece | undefined;
  pick(unit: UnitId | null): void;
  hovered: Hex | null;
}

/** The hexes that `piece` covers in an ordinary move, as a mode's focus. */
export const around = ({ scene }: Context, piece: Piece) =>
  within(
    scene.tiles.map((tile) => tile.hex),
    piece.hex,
    piece.vehicle ? 6 : 4,
  );

/** State that goes back to `initial` whenever `key` changes. */
export function useStateFor<T>(key: string, initial: T): [T, (value: T, forKey?: string) => void] {
  const [held, hold] = useState({ key, value: initial });
  return [
    held.key === key ? held.value : initial,
    (value, forKey = key) => hold({ key: forKey, value }),
  ];
}
