import type { Draft, DraftUnit, Menu, Remark, Sheet, Spot } from "@generated/armies";
import type { Selection } from "@generated/shell";
import { useState } from "preact/hooks";
import { ApiError, api } from "../shell/api";
import { Button } from "../shell/kit/Button";
import { useLoaded } from "../shell/useLoaded";
import { Cards } from "./Cards";
import { UnitEditor } from "./UnitEditor";

const CHARACTERISTICS = [
  "up-and-at-em",
  "blood-curdling-charge",
  "tough-as-old-boots",
  "rapid-fire",
  "vengeance",
];

interface Props {
  game: string;
  rules: Selection;
  menu: Menu;
  id: string | null;
  draft: Draft;
  notes: string[];
  onClose(): void;
}

const isAt =
  (platoon: number | null, unit: number | null) =>
  ({ spot }: { spot: Spot }) =>
    spot.platoon === platoon && spot.unit === unit;

export function Builder({ game, rules, menu, notes, onClose, ...first }: Props) {
  const [draft, setDraft] = useState(first.draft);
  const [event, setEvent] = useState("");
  const text = JSON.stringify(draft);
  const [saved, setSaved] = useState({ id: first.id, text: first.id ? text : "", error: "" });
  const { value: checked, error } = useLoaded(async () => {
    const terms = { rules, nation: null, points: null, event: event || null };
    return (await api.openList(game, { file: { text }, terms })).sheet as unknown as Sheet;
  }, text + event);
  const change = (changes: Partial<Draft>) => setDraft({ ...draft, ...changes });
  const save = () =>
    api.saveList(game, { id: saved.id, text, rules }).then(
      ({ id }) => setSaved({ id, text, error: "" }),
      (thrown) => setSaved({ ...saved, error: ApiError.from(thrown).message }),
    );
  const isSaved = saved.text === text;
  const failure = error?.message ?? saved.error;
  const shared = { menu, draft, sheet: checked };
  return (
    <>
      <div class="row totals">
        <Button
          kind="quiet"
          onClick={() => (isSaved || confirm("Leave without saving?")) && onClose()}
        >
          All lists
        </Button>
        <input
          aria-label="Name"
          placeholder="Name this list"
          value={draft.name ?? ""}
          onInput={(typed) => change({ name: typed.currentTarget.value || null })}
        />
        <b role="status">
          {checked &&
            `${checked.nation} · ${checked.points} points · ${checked.order_dice} order dice · ${checked.legal ? "legal" : "not legal"}`}
        </b>
        <Button kind="primary" disabled={isSaved} onClick={save}>
          {isSaved ? "Saved" : "Save"}
        </Button>
      </div>
      <div class="row">
        <select aria-label="Event" onChange={(picked) => setEvent(picked.currentTarget.value)}>
          <option value="">No event limits</option>
          {menu.events.map((id) => (
            <option key={id}>{id}</option>
          ))}
        </select>
        {draft.nation === "great-britain" && (
          <select
            aria-label="Characteristic"
            value={draft.characteristic ?? ""}
            onChange={(picked) => change({ characteristic: picked.currentTarget.value || null })}
          >
            <option value="">No characteristic</option>
            {CHARACTERISTICS.map((id) => (
              <option key={id} value={id}>
                {id.replaceAll("-", " ")}
              </option>
            ))}
          </select>
        )}
        {checked && <Exports sheet={checked} />}
      </div>
      {failure && (
        <p class="alert" role="alert">
          {failure}
        </p>
      )}
      {notes
        .filter((note) => !checked?.warnings.some(({ message }) => message === note))
        .map((note) => (
          <p class="notice" key={note}>
            {note}
          </p>
        ))}
      <Remarks sheet={checked} at={isAt(null, null)} />
      {draft.platoons.map((platoon, index) => (
        <Platoon
          key={index}
          {...shared}
          index={index}
          units={platoon.units}
          onChange={(units) =>
            change({ platoons: draft.platoons.with(index, { ...platoon, units }) })
          }
          onRemove={() => change({ platoons: draft.platoons.toSpliced(index, 1) })}
        />
      ))}
      <Adder
        label="Add a platoon"
        choices={menu.platoons}
        onAdd={(kind) => change({ platoons: [...draft.platoons, { kind, units: [] }] })}
      />
      <Platoon
        {...shared}
        index={null}
        units={draft.units}
        onChange={(units) => change({ units })}
      />
      {checked && <Cards sheet={checked} />}
    </>
  );
}

function Exports({ sheet }: { sheet: Sheet }) {
  const link = (label: string, extension: string, text: string) => (
    <a
      class="button"
      download={`${sheet.title}.${extension}`}
      href={`data:text/plain;charset=utf-8,${encodeURIComponent(text)}`}
    >
      {label}
    </a>
  );
  return (
    <>
      {link("Export TOML", "toml", sheet.toml)}
      {link("Export text", "txt", sheet.post)}
      <Button onClick={() => print()}>Print cards</Button>
    </>
  );
}

function Remarks({ sheet, at }: { sheet: Sheet | undefined; at(remark: Remark): boolean }) {
  return (
    <>
      {sheet?.problems.filter(at).map(({ message, rule }) => (
        <p class="alert" key={message}>
          {message} {rule && `(${rule})`}
        </p>
      ))}
      {sheet?.warnings.filter(at).map(({ message }) => (
        <p class="notice" key={message}>
          {message}
        </p>
      ))}
    </>
  );
}

function Adder(props: {
  label: string;
  choices: { id: string; name: string }[];
  onAdd(id: string): void;
}) {
  const add = (select: HTMLSelectElement) => {
    props.onAdd(select.value);
    select.value = "";
  };
  return (
    <select aria-label={props.label} onChange={(event) => add(event.currentTarget)}>
      <option value="" hidden>
        {props.label}…
      </option>
      {props.choices.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

interface PlatoonProps {
  menu: Menu;
  draft: Draft;
  sheet: Sheet | undefined;
  /** Null for the units that are in no named platoon. */
  index: number | null;
  units: DraftUnit[];
  onChange(units: DraftUnit[]): void;
  onRemove?(): void;
}

function Platoon({ menu, draft, sheet, index, units, onChange, onRemove }: PlatoonProps) {
  const kind = menu.platoons.find(({ id }) => index !== null && id === draft.platoons[index]?.kind);
  const entries = menu.nations.find(({ id }) => id === draft.nation)?.units ?? [];
  const title = kind?.name ?? "Other units";
  return (
    <section class="platoon" aria-label={title}>
      <div class="row">
        <h2>{title}</h2>
        {onRemove && (
          <Button kind="quiet" onClick={onRemove}>
            Remove platoon
          </Button>
        )}
      </div>
      <p class="soft">
        {kind?.slots.join(" · ") ??
          "A company commander, and any units to be fitted into platoons for you."}
      </p>
      {index !== null && <Remarks sheet={sheet} at={isAt(index, null)} />}
      {units.map((unit, at) => (
        <UnitEditor
          key={at}
          {...{ unit, entries }}
          card={sheet?.units.find(isAt(index, at))}
          onChange={(changed) =>
            onChange(changed ? units.with(at, changed) : units.toSpliced(at, 1))
          }
        >
          <Remarks sheet={sheet} at={isAt(index, at)} />
        </UnitEditor>
      ))}
      <Adder
        label="Add a unit"
        choices={entries.filter(({ role }) => kind?.roles.includes(role) ?? true)}
        onAdd={(unit) => onChange([...units, { unit }])}
      />
    </section>
  );
}
