import type { OddsInput, Sheet } from "@generated/shell";
import type { ComponentChildren } from "preact";
import { Button } from "../kit/Button";
import { get, isTable, listOf, same } from "./question";

/** A choice among more than this many is a menu rather than a row of buttons. */
const MOST_SEGMENTS = 5;
const LONGEST_SEGMENTS = 32;
const MOST_OF_A_KIND = 50;

type Options = [unknown, string][];

interface Editing<T = unknown> {
  value: T;
  onChange(value: unknown): void;
}

export function Control({
  sheet,
  input,
  value,
  onChange,
}: Editing & { sheet: Sheet; input: OddsInput }) {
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
        <div class="wide distance">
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

function Labelled({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <fieldset class="wide">
      <legend>{label}</legend>
      {children}
    </fieldset>
  );
}

interface StepperProps {
  label: string;
  least: number;
  most: number;
  value: number | null;
  onChange(value: number): void;
}

function Stepper({ label, least, most, value, onChange }: StepperProps) {
  const at = value ?? least - 1;
  return (
    <div class="wide number">
      <span>{label}</span>
      <Button label={`${label}: less`} disabled={at <= least} onClick={() => onChange(at - 1)}>
        −
      </Button>
      <output aria-label={label}>{value ?? "–"}</output>
      <Button label={`${label}: more`} disabled={at >= most} onClick={() => onChange(at + 1)}>
        +
      </Button>
    </div>
  );
}

interface MenuProps {
  label: string;
  /** What it shows while nothing is picked. */
  prompt?: string | undefined;
  options: { label: string; group?: string }[];
  picked: number;
  onPick(index: number): void;
}

function Menu({ label, prompt, options, picked, onPick }: MenuProps) {
  const within = (group?: string) =>
    options.flatMap((option, index) =>
      option.group === group ? (
        <option key={index} value={index}>
          {option.label}
        </option>
      ) : (
        []
      ),
    );
  const groups = [...new Set(options.flatMap(({ group }) => group ?? []))];
  return (
    <select
      class="wide"
      aria-label={label}
      value={picked}
      onChange={({ currentTarget }) => {
        const index = Number(currentTarget.value);
        currentTarget.value = String(picked);
        onPick(index);
      }}
    >
      {prompt && (
        <option value={-1} disabled>
          {prompt}
        </option>
      )}
      {within()}
      {groups.map((group) => (
        <optgroup key={group} label={group}>
          {within(group)}
        </optgroup>
      ))}
    </select>
  );
}

function Choice({
  label,
  options,
  value,
  onChange,
}: Editing & { label: string; options: Options }) {
  const picked = Math.max(
    0,
    options.findIndex(([id]) => id === value),
  );
  const onPick = (index: number) => onChange(options[index]?.[0]);
  const words = options.map(([, name]) => name);
  return (
    <Labelled label={label}>
      {options.length > MOST_SEGMENTS || words.join("").length > LONGEST_SEGMENTS ? (
        <Menu {...{ label, picked, onPick }} options={words.map((name) => ({ label: name }))} />
      ) : (
        <div class="segments">
          {words.map((name, index) => (
            <Button key={name} pressed={index === picked} onClick={() => onPick(index)}>
              {name}
            </Button>
          ))}
        </div>
      )}
    </Labelled>
  );
}

function Ticks({ label, options, value, onChange }: Editing & { label: string; options: Options }) {
  const on = listOf(value);
  const flipped = (id: unknown) => (on.includes(id) ? on.filter((it) => it !== id) : [...on, id]);
  return (
    <Labelled label={label}>
      <div class="chips">
        {options.map(([id, name]) => (
          <Button
            key={name}
            pressed={on.includes(id)}
            onClick={() => onChange(flipped(id).length > 0 && flipped(id))}
          >
            {name}
          </Button>
        ))}
      </div>
    </Labelled>
  );
}

function Counts({
  label,
  options,
  value,
  onChange,
}: Editing & { label: string; options: Options }) {
  const table = isTable(value) ? value : {};
  const count = (id: unknown) => Number(table[String(id)] ?? 0);
  const change = (id: unknown, to: number) => {
    const entries = Object.entries({ ...table, [String(id)]: to });
    onChange(Object.fromEntries(entries.filter(([, each]) => each !== 0)));
  };
  const absent = options.filter(([id]) => count(id) === 0);
  return (
    <div class="wide counts">
      {options
        .filter(([id]) => count(id) > 0)
        .map(([id, name]) => (
          <Stepper
            key={name}
            label={name}
            least={0}
            most={MOST_OF_A_KIND}
            value={count(id)}
            onChange={(to) => change(id, to)}
          />
        ))}
      <Menu
        label={`Add ${label.toLowerCase()}`}
        prompt={`Add ${label.toLowerCase()}…`}
        picked={-1}
        options={absent.map(([, name]) => ({ label: name }))}
        onPick={(index) => change(absent[index]?.[0], 1)}
      />
    </div>
  );
}

function presetOf({ units, unit_named_by }: Sheet, unit: unknown): number {
  const isIt = (preset: unknown) =>
    unit_named_by.every((key) => same(get(preset, key), get(unit, key)));
  return units.findIndex((preset) => isIt(preset.unit));
}

function UnitMenu({ sheet, label, value, onChange }: Editing & { sheet: Sheet; label: string }) {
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

function Units({ sheet, label, value, onChange }: Editing & { sheet: Sheet; label: string }) {
  const units = listOf(value);
  return (
    <Labelled label={label}>
      <div class="chips">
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
