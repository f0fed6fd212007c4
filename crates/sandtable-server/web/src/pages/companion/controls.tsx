/** The controls that the companion's parts share. */

import type { UnitSheet } from "@generated/companion";
import type { ComponentChildren } from "preact";
import { Button } from "../../kit/Button";
import { RuleLink } from "../../kit/RuleLink";
import { Select } from "../../kit/Select";
import { useBattle } from "./battle";
import css from "./controls.module.css";

export const ORDERS = ["fire", "advance", "run", "ambush", "rally", "down"] as const;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const isSame = (one: unknown, other: unknown) =>
  JSON.stringify(one) === JSON.stringify(other);

interface GroupProps {
  label: string;
  /** Whether the label is only read out. */
  quiet?: boolean;
  /** How much room each button needs. */
  size?: "digit" | "word" | "unit" | "name" | "line";
  children: ComponentChildren;
}

export function Group({ label, quiet, size = "name", children }: GroupProps) {
  return (
    <fieldset class={css.group} data-size={size} aria-label={label}>
      {!quiet && <legend class="eyebrow soft">{label}</legend>}
      {children}
    </fieldset>
  );
}

/** Such as "7 of 10 men · 2 pins · Down". */
export function condition(unit: UnitSheet, withMen = true): string {
  const { men, pins, order, place, places } = unit;
  const where = !unit.on_table && places.find(([each]) => isSame(each, place))?.[1];
  if (!unit.in_play) return where || "";
  const left = men.filter(([, isLeft]) => isLeft).length;
  const strength = left < men.length ? `${left} of ${men.length}` : left;
  return [
    withMen && men.length > 0 && `${strength} ${men.length === 1 ? "man" : "men"}`,
    pins > 0 && `${pins} ${pins === 1 ? "pin" : "pins"}`,
    order && capitalised(order),
    ...unit.conditions.map(([, label, holds]) => holds && label),
    where,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Without the word that all of its side's names begin with, so that an army fits under a thumb. */
function shortName({ name, side }: UnitSheet, units: UnitSheet[]): string {
  const first = `${name.split(" ")[0]} `;
  const army = units.filter((each) => each.side === side);
  const isShared = army.length > 1 && army.every((each) => each.name.startsWith(first));
  return isShared ? name.slice(first.length) : name;
}

export function UnitButton({ unit, onClick }: { unit: UnitSheet; onClick(): void }) {
  const { units } = useBattle().screen;
  return (
    <div class={css.unit} data-side={unit.side} data-lost={!unit.in_play}>
      <Button hint={condition(unit)} onClick={onClick}>
        {shortName(unit, units)}
      </Button>
    </div>
  );
}

/** A label, with its control beside it. */
export function Setting({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <fieldset class={css.setting} aria-label={label}>
      <span>{label}</span>
      {children}
    </fieldset>
  );
}

interface CountProps {
  label: string;
  value: number;
  least?: number;
  most?: number;
  onChange(value: number): void;
}

export function Count({ label, value, least = 0, most = 255, onChange }: CountProps) {
  return (
    <Setting label={label}>
      <span class={css.count}>
        <Button repeats label="Fewer" disabled={value <= least} onClick={() => onChange(value - 1)}>
          −
        </Button>
        <output>{value}</output>
        <Button repeats label="More" disabled={value >= most} onClick={() => onChange(value + 1)}>
          +
        </Button>
      </span>
    </Setting>
  );
}

export function Where({ unit, label }: { unit: UnitSheet; label: string }) {
  const { correct } = useBattle();
  const { id, place, places } = unit;
  return (
    <Setting label={label}>
      <Select
        label={`Where ${unit.name} is`}
        value={places.findIndex(([each]) => isSame(each, place))}
        options={places.map(([, words], index) => [index, words])}
        onChange={(index) => correct({ place: [id, places[index]?.[0] ?? place] })}
      />
    </Setting>
  );
}

/** Why the last input was not taken, or was taken back. */
export function Trouble() {
  const { error, screen } = useBattle();
  const trouble = error ? { reason: capitalised(error.message), rule: error.rule } : screen.notice;
  if (!trouble) return null;
  return (
    <p class="alert" role="alert">
      {trouble.reason} {trouble.rule && <RuleLink rule={trouble.rule}>Why?</RuleLink>}
    </p>
  );
}

interface TickProps {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}

export function Tick({ label, isOn, onChange }: TickProps) {
  return (
    <label class={css.tick}>
      <input type="checkbox" checked={isOn} onChange={() => onChange(!isOn)} />
      {label}
    </label>
  );
}
