import type { OddsInput, Sheet } from "@generated/shell";
import { Button } from "../../kit/Button";
import css from "./form.module.css";
import { get, listOf } from "./question";
import { UnitMenu, Units } from "./units";
import { Choice, Counts, type Editing, Stepper, Ticks } from "./widgets";

interface Props extends Omit<Editing, "label"> {
  sheet: Sheet;
  input: OddsInput;
}

/** The field that the server asks for, for one input of a question. */
export function Control({ sheet, input, value, onChange }: Props) {
  const { label, widget } = input;
  const editing = { label, value, onChange };
  const number = typeof value === "number" ? value : null;
  switch (widget.is) {
    case "flag":
      return (
        <Button pressed={value === true} onClick={() => onChange(value !== true)}>
          {label}
        </Button>
      );
    case "unit":
      return <UnitMenu sheet={sheet} {...editing} />;
    case "units":
      return <Units sheet={sheet} {...editing} />;
    case "choice":
      return <Choice options={widget.of} {...editing} />;
    case "number": {
      const { least, most, usual } = widget.of;
      const change = (to: number) => onChange(to === usual ? null : to);
      return <Stepper {...{ label, least, most }} value={number ?? usual} onChange={change} />;
    }
    case "distance":
      return (
        <div class={css.wide}>
          <Stepper
            label={label}
            least={0}
            most={widget.of.most}
            value={number}
            onChange={onChange}
          />
          <input
            type="range"
            aria-label={label}
            max={widget.of.most}
            value={number ?? 0}
            onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
          />
        </div>
      );
    case "set":
      return <Ticks options={widget.of} {...editing} />;
    case "list": {
      const counts = widget.of.map(([id]) => [
        id,
        listOf(value).filter((item) => item === id).length,
      ]);
      const spelt = (table: unknown) =>
        widget.of.flatMap(([id]) => Array(Number(get(table, String(id)) ?? 0)).fill(id));
      return (
        <Counts
          options={widget.of}
          label={label}
          value={Object.fromEntries(counts)}
          onChange={(table) => onChange(spelt(table))}
        />
      );
    }
    case "counts":
      return <Counts options={widget.of} {...editing} />;
  }
}
