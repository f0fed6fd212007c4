/** The fields of the Odds page, which know nothing of either game. */

import type { ComponentChildren } from "preact";
import { Button } from "../../kit/Button";
import { Select } from "../../kit/Select";
import css from "./form.module.css";
import { isTable, listOf } from "./question";

/** A choice among more than this many is a menu rather than a row of buttons. */
const MOST_SEGMENTS = 5;
const LONGEST_SEGMENTS = 32;
const MOST_OF_A_KIND = 50;

type Options = [unknown, string][];

export interface Editing {
  label: string;
  value: unknown;
  onChange(value: unknown): void;
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <fieldset class={css.wide}>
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

export function Stepper({ label, least, most, value, onChange }: StepperProps) {
  const at = value ?? least - 1;
  return (
    <div class={`${css.wide} ${css.number}`}>
      <span>{label}</span>
      <Button
        repeats
        label={`${label}: less`}
        disabled={at <= least}
        onClick={() => onChange(at - 1)}
      >
        −
      </Button>
      <output aria-label={label}>{value ?? "–"}</output>
      <Button
        repeats
        label={`${label}: more`}
        disabled={at >= most}
        onClick={() => onChange(at + 1)}
      >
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

export function Menu({ label, prompt, options, picked, onPick }: MenuProps) {
  return (
    <Select
      class={css.wide}
      {...{ label, prompt }}
      value={picked}
      options={options.map(({ label, group }, index) => [index, label, group])}
      onChange={onPick}
    />
  );
}

export function Choice({ label, options, value, onChange }: Editing & { options: Options }) {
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
        <div class={css.segments}>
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

export function Ticks({ label, options, value, onChange }: Editing & { options: Options }) {
  const on = listOf(value);
  const flipped = (id: unknown) => (on.includes(id) ? on.filter((it) => it !== id) : [...on, id]);
  return (
    <Labelled label={label}>
      <div class={css.chips}>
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

export function Counts({ label, options, value, onChange }: Editing & { options: Options }) {
  const table = isTable(value) ? value : {};
  const count = (id: unknown) => Number(table[String(id)] ?? 0);
  const change = (id: unknown, to: number) => {
    const entries = Object.entries({ ...table, [String(id)]: to });
    onChange(Object.fromEntries(entries.filter(([, each]) => each !== 0)));
  };
  const absent = options.filter(([id]) => count(id) === 0);
  return (
    <div class={`${css.wide} ${css.counts}`}>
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
