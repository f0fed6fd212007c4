import type { OddsInput, Selection, Sheet, Topic } from "@generated/shell";
import { ListUnits } from "../../shared/lists/ListUnits";
import { Control } from "./Control";
import css from "./form.module.css";
import { applies, get, type Question, set, withUnit } from "./question";

interface Props {
  sheet: Sheet;
  topic: Topic;
  question: Question;
  /** What army lists are read under, in a game that has them. */
  lists: { game: string; rules: Selection } | null;
  onChange(question: Question): void;
}

/** The inputs of a topic, on a card for each unit and one for the situation. */
export function Form({ sheet, topic, question, lists, onChange }: Props) {
  const change = ({ path, widget }: OddsInput, value: unknown) =>
    onChange(
      widget.is === "unit"
        ? withUnit(question, path, value, topic.inputs, sheet.units)
        : set(question, path, value),
    );
  const groups = [...new Set(topic.inputs.map(({ group }) => group))];
  const control = (input: OddsInput) => (
    <Control
      key={input.path}
      sheet={sheet}
      input={input}
      value={get(question, input.path)}
      onChange={(value) => change(input, value)}
    />
  );
  return groups.map((group) => {
    const inputs = topic.inputs.filter(
      (input) => input.group === group && applies(input, question),
    );
    const rare = inputs.filter((input) => input.rare);
    const unit = inputs.find(({ widget }) => widget.is === "unit");
    const inUse = rare.filter(({ path }) => get(question, path) !== undefined).length;
    return (
      <section key={group} class={`paper-card ${css.card}`} aria-label={group}>
        <h2>{group}</h2>
        {lists && unit && (
          <ListUnits
            {...lists}
            unit={get(question, unit.path)}
            onPick={(picked) => change(unit, picked)}
          />
        )}
        <div class={css.inputs}>{inputs.filter((input) => !input.rare).map(control)}</div>
        {rare.length > 0 && (
          <details>
            <summary>More{inUse > 0 && ` (${inUse} set)`}</summary>
            <div class={css.inputs}>{rare.map(control)}</div>
          </details>
        )}
      </section>
    );
  });
}
