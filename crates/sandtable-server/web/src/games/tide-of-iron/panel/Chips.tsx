import type { Piece, UnitId } from "@generated/tide-of-iron";
import { Button } from "../../shared/board";
import { useBoard } from "../game";
import { usePointer } from "../input";
import css from "./panel.module.css";

interface Props {
  title: string;
  pieces: readonly Piece[];
  chosen?: readonly UnitId[];
  onPick(piece: Piece): void;
}

/** Units as buttons, for those too small or too far apart to press on the map. */
export function Chips({ title, pieces, chosen, onPick }: Props) {
  if (pieces.length === 0) return null;
  return (
    <fieldset class={css.chips} aria-label={title}>
      <span class="eyebrow soft">{title}</span>
      {pieces.map((piece) => (
        <Button
          key={piece.id}
          pressed={chosen?.includes(piece.id) ?? false}
          onClick={() => onPick(piece)}
        >
          {piece.name}
        </Button>
      ))}
    </fieldset>
  );
}

/** The other units in the picked one's hex, passengers included. */
export function HexMates() {
  const { units } = useBoard().scene;
  const { picked, pick } = usePointer();
  const mates = units.filter((it) => it.hex === picked?.hex && it !== picked);
  return <Chips title="Also here" pieces={mates} onPick={({ id }) => pick(id)} />;
}
