import type { Card } from "@generated/armies";
import type { OpenedList, Selection } from "@generated/shell";
import { useState } from "preact/hooks";
import { Select } from "../../kit/Select";
import { ListPicker } from "./ListPicker";
import css from "./ListUnits.module.css";
import { sheetOf } from "./lists";

interface Props {
  game: string;
  rules: Selection;
  /** The unit that the question has now. */
  unit: unknown;
  onPick(unit: unknown): void;
}

/** Picks a list, and then one of its units for a question about odds. */
export function ListUnits({ game, rules, unit, onPick }: Props) {
  const [cards, setCards] = useState<Card[]>([]);
  const [picked, setPicked] = useState(-1);
  // The question's unit has its situation too, such as its pins.
  const isInUse = Object.entries(cards[picked]?.odds ?? {}).every(
    ([field, value]) => value === (unit as Record<string, unknown> | undefined)?.[field],
  );
  function pick(index: number) {
    setPicked(index);
    onPick(cards[index]?.odds);
  }
  function open(list: OpenedList) {
    setCards(sheetOf(list).units);
    setPicked(-1);
  }
  const describe = ({ name, quality, men, options }: Card) =>
    `${name}: ${[quality, ...(men > 1 ? [`${men} men`] : []), ...options].join(", ")}`;
  return (
    <details class={css.listUnits}>
      <summary>From one of my lists</summary>
      <ListPicker {...{ game, rules }} quiet onPick={open} />
      {cards.length > 0 && (
        <Select
          label="From the list"
          prompt="Choose one of its units"
          value={isInUse ? picked : -1}
          options={cards.map((card, index) => [index, describe(card)])}
          onChange={pick}
        />
      )}
    </details>
  );
}
