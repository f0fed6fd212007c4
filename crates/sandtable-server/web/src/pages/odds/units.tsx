/** The fields that pick units from the game's catalogue. */

import type { Sheet } from "@generated/shell";
import { Button } from "../../kit/Button";
import css from "./form.module.css";
import { get, listOf, same } from "./question";
import { type Editing, Labelled, Menu } from "./widgets";

function presetOf({ units, unit_named_by }: Sheet, unit: unknown): number {
  const isIt = (preset: unknown) =>
    unit_named_by.every((key) => same(get(preset, key), get(unit, key)));
  return units.findIndex((preset) => isIt(preset.unit));
}

export function UnitMenu({ sheet, label, value, onChange }: Editing & { sheet: Sheet }) {
  return (
    <Menu
      label={label}
      prompt="Pick a unit, or describe it below"
      options={sheet.units}
      picked={presetOf(sheet, value)}
      onPick={(index) => onChange(sheet.units[index]?.unit)}
    />
  );
}

export function Units({ sheet, label, value, onChange }: Editing & { sheet: Sheet }) {
  const units = listOf(value);
  return (
    <Labelled label={label}>
      <div class={css.chips}>
        {units.map((unit, index) => (
          <Button
            key={index}
            onClick={() => onChange(units.length > 1 && units.toSpliced(index, 1))}
          >
            {sheet.units[presetOf(sheet, unit)]?.label ?? "A unit"} ×
          </Button>
        ))}
        <Menu
          label={label}
          prompt="Add a unit…"
          options={sheet.units}
          picked={-1}
          onPick={(index) => onChange([...units, sheet.units[index]?.unit])}
        />
      </div>
    </Labelled>
  );
}
