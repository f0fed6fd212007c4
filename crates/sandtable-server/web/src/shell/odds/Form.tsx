import type { OddsInput, Sheet, Topic } from "@generated/shell";
import { get, type Question, set } from "./question";
import { Control } from "./widgets";

interface Props {
  sheet: Sheet;
  topic: Topic;
  question: Question;
  onChange(question: Question): void;
}

/** The inputs of a topic, on a card for each unit and one for the situation. */
export function Form({ sheet, topic, question, onChange }: Props) {
  const applies = ({ only }: OddsInput) =>
    !only || (get(question, only[0]) !== undefined) === only[1];
  const groups = [...new Set(topic.inputs.map(({ group }) => group))];
  const control = (input: OddsInput) => (
    <Control
      key={input.path}
      sheet={sheet}
      input={input}
      value={get(question, input.path)}
      onChange={(value) => onChange(set(question, input.path, value))}
    />
  );
  return groups.map((group) => {
    const inputs = topic.inputs.filter((input) => input.group === group && applies(input));
    const rare = inputs.filter((input) => input.rare);
    const inUse = rare.filter(({ path }) => get(question, path) !== undefined).length;
    return (
      <section key={group} class="odds-card" aria-label={group}>
        <h2>{group}</h2>
        <div class="inputs">{inputs.filter((input) => !input.rare).map(control)}</div>
        {rare.length > 0 && (
          <details>
            <summary>More{inUse > 0 && ` (${inUse} set)`}</summary>
            <div class="inputs">{rare.map(control)}</div>
          </details>
        )}
      </section>
    );
  });
}
