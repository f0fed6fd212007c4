import type { Draft, Menu, Sheet } from "@generated/armies";
import type { GameInfo } from "@generated/shell";
import { useRef, useState } from "preact/hooks";
import { ApiError, api } from "../shell/api";
import { Alert } from "../shell/kit/Alert";
import { Button } from "../shell/kit/Button";
import { links } from "../shell/route";
import type { Choice } from "../shell/start/choices";
import { useLoaded } from "../shell/useLoaded";
import { Cards } from "./Cards";
import { isAt, isRepriced } from "./draft";
import { handOver, type Limits, openList, sheetOf } from "./lists";
import { Platoons } from "./Platoons";
import { Remarks } from "./Remarks";
import { Terms } from "./Terms";

/** A list that is being built. */
export interface Open {
  /** The stored list that saving replaces. */
  id: string | null;
  draft: Draft;
  /** The draft as JSON, as it was last saved. */
  saved: string | null;
  /** What reading its file brought up, which the list itself does not hold. */
  notes: string[];
}

interface Props {
  game: GameInfo;
  choice: Choice;
  menu: Menu;
  open: Open;
  onChange(open: Open): void;
  onClose(): void;
}

export function Builder({ game, choice, menu, open, onChange, onClose }: Props) {
  const { draft, notes } = open;
  const [limits, setLimits] = useState<Limits>({});
  const [failure, setFailure] = useState("");
  const text = JSON.stringify(draft);
  const check = (list: string, terms: Limits) =>
    openList(game.id, { text: list }, choice.rules, terms).then(sheetOf);
  const { value: sheet, error } = useLoaded(
    () => check(text, limits),
    JSON.stringify([text, limits, choice.rules]),
  );
  const change = (changed: Draft) => onChange({ ...open, draft: changed });
  const fail = (thrown: unknown) => setFailure(ApiError.from(thrown).message);
  const latest = useRef(open);
  latest.current = open;

  async function save() {
    const stored = await api.saveList(game.id, { id: open.id, text, rules: choice.rules });
    // The stored list has today's prices in it. Any change made meanwhile is kept, unsaved.
    const priced = (await check(stored.text, {})).draft;
    const kept = latest.current.draft === draft ? priced : latest.current.draft;
    onChange({ ...latest.current, id: stored.id, draft: kept, saved: JSON.stringify(priced) });
    setFailure("");
  }

  function limit(changed: Limits) {
    setFailure("");
    if (changed.event === limits.event) setLimits(changed);
    else check(text, changed).then(() => setLimits(changed), fail);
  }

  const isUnchanged = open.saved === text;
  const hasNewPrices = isUnchanged && !!sheet && isRepriced(draft, sheet);
  const isSaved = isUnchanged && !hasNewPrices;
  return (
    <>
      <div class="naming">
        <Button
          kind="quiet"
          onClick={() => (isUnchanged || confirm("Leave without saving?")) && onClose()}
        >
          ‹ All lists
        </Button>
        <input
          aria-label="Name"
          placeholder="Name this list"
          maxLength={80}
          value={draft.name ?? ""}
          onInput={(typed) => change({ ...draft, name: typed.currentTarget.value || null })}
        />
      </div>
      <div class="totals">
        <p role="status">{sheet && <Totals sheet={sheet} />}</p>
        <Button kind="primary" disabled={isSaved} onClick={() => save().catch(fail)}>
          {isSaved ? "Saved" : "Save"}
        </Button>
      </div>
      {sheet && <Uses sheet={sheet} />}
      <Terms {...{ game, choice, menu, limits }} onChange={limit} />
      {draft.nation === "great-britain" && (
        <Characteristic {...{ menu, draft }} onChange={change} />
      )}
      <Alert>{error?.message ?? failure}</Alert>
      {hasNewPrices && (
        <p class="notice">
          Prices have changed since this list was saved. Each change is shown at its unit; save the
          list to accept them.
        </p>
      )}
      {notes.length > 0 && (
        <details class="notice" open>
          <summary>From the import</summary>
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </details>
      )}
      <Remarks sheet={sheet} at={(one) => isAt(null, null)(one) && !notes.includes(one.message)} />
      <Platoons {...{ menu, draft, sheet }} onChange={change} />
      {sheet && <Cards sheet={sheet} />}
    </>
  );
}

function Totals({ sheet: { nation, points, order_dice, problems } }: { sheet: Sheet }) {
  const count = problems.length;
  const showFirst = () =>
    document.querySelector(".armies .problem")?.scrollIntoView({ block: "center" });
  return (
    <>
      {nation} · <b>{points} points</b> · {order_dice} order {order_dice === 1 ? "die" : "dice"} ·{" "}
      {count === 0 ? (
        <b class="legal">legal</b>
      ) : (
        <button type="button" class="illegal" onClick={showFirst}>
          {count} {count === 1 ? "problem" : "problems"}
        </button>
      )}
    </>
  );
}

function Uses({ sheet }: { sheet: Sheet }) {
  const link = (label: string, extension: string, text: string) => (
    <a
      class="button"
      download={`${sheet.title}.${extension}`}
      href={`data:application/octet-stream,${encodeURIComponent(text)}`}
    >
      <span class="face">{label}</span>
    </a>
  );
  return (
    <div class="row">
      <a class="button" href={links.start} onClick={() => handOver(sheet.toml)}>
        <span class="face">Play this list</span>
      </a>
      <Button onClick={() => print()}>Print cards</Button>
      {link("Export TOML", "toml", sheet.toml)}
      {link("Export text", "txt", sheet.post)}
      {link("Export CSV", "csv", sheet.csv)}
    </div>
  );
}

function Characteristic(props: { menu: Menu; draft: Draft; onChange(draft: Draft): void }) {
  const { menu, draft, onChange } = props;
  return (
    <>
      <select
        aria-label="Characteristic"
        value={draft.characteristic ?? ""}
        onChange={(event) =>
          onChange({ ...draft, characteristic: event.currentTarget.value || null })
        }
      >
        <option value="">No national characteristic</option>
        {menu.characteristics.map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <p class="soft">{menu.characteristics.find(([id]) => id === draft.characteristic)?.[2]}</p>
    </>
  );
}
