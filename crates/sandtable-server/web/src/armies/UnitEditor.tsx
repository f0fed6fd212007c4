import type { Card, DraftUnit, UnitMenu } from "@generated/armies";
import type { ComponentChildren } from "preact";
import { Button } from "../shell/kit/Button";

interface Props {
  unit: DraftUnit;
  entries: UnitMenu[];
  card: Card | undefined;
  /** Null removes it. */
  onChange(unit: DraftUnit | null): void;
  children: ComponentChildren;
}

/** An option as a list writes it, `lmg` or `2 bar`, as its id and count. */
function counted(option: string): [string, number] {
  const [, count = "1", id = option] = /^(\d+) (.*)$/.exec(option) ?? [];
  return [id, Number(count)];
}

export function UnitEditor({ unit, entries, card, onChange, children }: Props) {
  const entry = entries.find(({ id }) => id === unit.unit);
  const name = card?.name ?? unit.unit;
  return (
    <fieldset class="army-unit" aria-label={name}>
      <div class="row">
        <h3>{name}</h3>
        <b>{card?.points} pts</b>
        <Button kind="quiet" label={`Remove ${name}`} onClick={() => onChange(null)}>
          Remove
        </Button>
      </div>
      {unit.stand_in && (
        <div class="row">
          <select
            aria-label="Stand-in"
            value={unit.unit}
            onChange={(event) =>
              onChange({
                ...unit,
                unit: event.currentTarget.value,
                options: [],
                men: null,
                profile: {},
              })
            }
          >
            {entries.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <Button onClick={() => onChange({ ...unit, stand_in: null })}>
            Confirm the stand-in
          </Button>
        </div>
      )}
      {entry && !unit.profile && <Choices {...{ unit, entry, onChange }} />}
      <p class="soft">
        {card?.items.map(([label, points]) => `${label} ${points}`).join(" · ")}
        {unit.profile && ` · ${card?.weapons.map(([weapon]) => weapon).join(", ")}`}
      </p>
      {children}
    </fieldset>
  );
}

function Choices({
  unit,
  entry,
  onChange,
}: {
  unit: DraftUnit;
  entry: UnitMenu;
  onChange(unit: DraftUnit): void;
}) {
  const quality = unit.quality ?? entry.prices[0]?.[0];
  const taken = (unit.options ?? []).map(counted);
  const [least, most] = entry.men;
  // A changed unit is no longer the one that its old price was for.
  const change = (changes: Partial<DraftUnit>) =>
    onChange({ ...unit, points: null, builder_points: null, ...changes });
  const take = (id: string, count: number) => {
    const others = (unit.options ?? []).filter((option) => counted(option)[0] !== id);
    change({
      options: count > 0 ? [...others, `${count} ${id}`] : others,
      men: least < most ? (unit.men ?? null) : null,
    });
  };
  const strays = taken.filter(([id]) => !entry.options.some((option) => option.id === id));
  return (
    <div class="row">
      <select
        aria-label="Quality"
        value={quality}
        onChange={(event) => change({ quality: event.currentTarget.value })}
      >
        {entry.prices.map(([id]) => (
          <option key={id}>{id}</option>
        ))}
      </select>
      {least < most && (
        <Count
          label="Men"
          {...{ least, most }}
          count={unit.men ?? least}
          onCount={(men) => change({ men })}
        />
      )}
      {entry.options.map(({ id, name, per_man, offers }) => {
        const [, price = 0, limit = 0] = offers.find(([offered]) => offered === quality) ?? [];
        const count = taken.reduce((sum, [one, times]) => sum + (one === id ? times : 0), 0);
        const label = `${name} (${price}${per_man ? " a man" : ""})`;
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
            <input type="checkbox" checked={count > 0} onChange={() => take(id, 1 - count)} />{" "}
            {label}
          </label>
        );
      })}
      {strays.map(([id]) => (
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
  return (
    <label>
      {label}{" "}
      <select
        aria-label={label}
        value={count}
        onChange={(event) => onCount(Number(event.currentTarget.value))}
      >
        {[...new Set([...allowed, count])].map((number) => (
          <option key={number}>{number}</option>
        ))}
      </select>
    </label>
  );
}
