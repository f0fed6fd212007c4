import type { Card, DraftUnit, OptionMenu, UnitMenu } from "@generated/armies";
import type { ComponentChildren } from "preact";
import { Button } from "../../kit/Button";
import { Select } from "../../kit/Select";
import { counted, countOf, isOpen, withOption } from "./draft";
import css from "./UnitEditor.module.css";

interface Props {
  unit: DraftUnit;
  entries: UnitMenu[];
  card: Card | undefined;
  /** What can be done to the unit as a whole. */
  actions: ComponentChildren;
  /** Null removes it. */
  onChange(unit: DraftUnit | null): void;
  children: ComponentChildren;
}

export function UnitEditor({ unit, entries, card, actions, onChange, children }: Props) {
  const entry = entries.find(({ id }) => id === unit.unit);
  const name = card?.name ?? entry?.name ?? unit.unit;
  const isOurs = !unit.profile && !unit.stand_in;
  const { quality = null, options = [] } = unit;
  return (
    <fieldset class={css.unit} aria-label={name}>
      <header>
        <h3>{name}</h3>
        {card && <b>{card.points} pts</b>}
        {actions}
        <Button kind="quiet" label={`Remove ${name}`} onClick={() => onChange(null)}>
          ✕
        </Button>
      </header>
      {entry && isOurs && <Choices {...{ unit, entry, onChange }} />}
      {card && <p class={css.profile}>{profile(card, isOurs).join(" · ")}</p>}
      {children}
      {unit.stand_in && <StandIn {...{ unit, entries, onChange }} />}
      {entry && unit.profile && !unit.stand_in && (
        <div class="row">
          <Button onClick={() => onChange({ unit: entry.id, quality, options })}>
            Replace with our {entry.name}
          </Button>
        </div>
      )}
      {card && card.items.length > 1 && (
        <p class="soft">
          {card.items.map(([label, points]) => `${label}\u00a0${points}`).join(" · ")}
        </p>
      )}
    </fieldset>
  );
}

/** What the unit fights with. One of our own entries shows its quality in a menu instead. */
function profile({ quality, damage_value, men, weapons, rules }: Card, isOurs: boolean): string[] {
  const arms = weapons.map(([weapon = ""]) => weapon.replace(/^1 × /, ""));
  return [
    ...(isOurs ? [] : [quality]),
    ...arms,
    ...(men > 0 ? [] : [`damage value ${damage_value}+`]),
    ...rules,
  ];
}

function StandIn({ unit, entries, onChange }: Pick<Props, "unit" | "entries" | "onChange">) {
  function choose(id: string) {
    const offered = entries.find((entry) => entry.id === id)?.options ?? [];
    const options = (unit.options ?? []).filter((option) =>
      offered.some((one) => one.id === counted(option)[0]),
    );
    // With a profile, even an empty one, it keeps its name and its quality.
    onChange({ ...unit, unit: id, options, men: null, profile: {} });
  }
  return (
    <div class="row">
      <Select
        label="Stand-in"
        value={unit.unit}
        options={entries.map(({ id, name }) => [id, name])}
        onChange={choose}
      />
      <Button onClick={() => onChange({ ...unit, stand_in: false })}>Confirm the stand-in</Button>
    </div>
  );
}

function priced({ name, per_man }: OptionMenu, price: number): string {
  if (price === 0) return `${name} (free)`;
  return `${name} (${price > 0 ? "+" : "−"}${Math.abs(price)}${per_man ? " a man" : ""})`;
}

function Choices(props: { unit: DraftUnit; entry: UnitMenu; onChange(unit: DraftUnit): void }) {
  const { unit, entry, onChange } = props;
  const qualities: string[] = entry.prices.map(([id]) => id);
  const quality = unit.quality ?? qualities[0] ?? "";
  const options = unit.options ?? [];
  const [least, most] = entry.men;
  // A changed unit is no longer the one that its old price was for. A crew follows its gun.
  const fresh = {
    points: null,
    builder_points: null,
    men: least < most ? (unit.men ?? null) : null,
  };
  const change = (changes: Partial<DraftUnit>) => onChange({ ...unit, ...fresh, ...changes });
  const take = (id: string, count: number) =>
    change({ options: withOption(entry, options, id, count) });
  const strays = options
    .map((option) => counted(option)[0])
    .filter((id) => !entry.options.some((option) => option.id === id));
  const men = unit.men ?? least;
  return (
    <div class="row">
      <Select
        class={css.quality}
        label="Quality"
        value={quality}
        options={[...new Set([...qualities, quality])].map((id) => [id, id])}
        onChange={(picked) => change({ quality: picked })}
      />
      {(least < most || men !== least) && (
        <Count label="Men" {...{ least, most }} count={men} onCount={(men) => change({ men })} />
      )}
      {entry.options.map((option) => {
        const { id, offers } = option;
        const [, price = 0, limit = 0] = offers.find(([offered]) => offered === quality) ?? [];
        const [label, count] = [priced(option, price), countOf(options, id)];
        if (count === 0 && (limit === 0 || !isOpen(option, options))) return null;
        return Math.max(limit, count) > 1 ? (
          <Count
            key={id}
            {...{ label, count }}
            least={0}
            most={limit}
            onCount={(times) => take(id, times)}
          />
        ) : (
          <label key={id}>
            <input type="checkbox" checked={count > 0} onChange={() => take(id, 1 - count)} />
            {label}
          </label>
        );
      })}
      {strays.map((id) => (
        <Button key={id} onClick={() => take(id, 0)}>
          Drop {id}
        </Button>
      ))}
    </div>
  );
}

function Count(props: {
  label: string;
  least: number;
  most: number;
  count: number;
  onCount(count: number): void;
}) {
  const { label, least, most, count, onCount } = props;
  const allowed = Array.from({ length: most - least + 1 }, (_, step) => least + step);
  const options = [...new Set([...allowed, count])].map((number) => [number, `${number}`] as const);
  return (
    <label>
      <Select label={label} value={count} options={options} onChange={onCount} />
      {label}
    </label>
  );
}
