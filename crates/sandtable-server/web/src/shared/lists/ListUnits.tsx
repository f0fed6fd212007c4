import type { Card } from "@generated/armies";
import type { Selection } from "@generated/shell";
import { useState } from "preact/hooks";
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
  const describe = ({ name, quality, men, options }: Card) =>
    `${name}: ${[quality, ...(men > 1 ? [`${men} men`] : []), ...options].join(", ")}`;
  return (
    <details class={css.listUnits}>
      <summary>From one of my lists</summary>
      <ListPicker {...{ game, rules }} quiet onPick={(list) => setCards(sheetOf(list).units)} />
      {cards.length > 0 && (
        <select
          aria-label="From the list"
          value={cards.findIndex(({ odds }) => odds === unit)}
          onChange={(event) => onPick(cards[Number(event.currentTarget.value)]?.odds)}
        >
          <option value={-1} hidden>
            Choose one of its units
          </option>
          {cards.map((card, index) => (
            <option key={index} value={index}>
              {describe(card)}
            </option>
          ))}
        </select>
      )}
    </details>
  );
}
