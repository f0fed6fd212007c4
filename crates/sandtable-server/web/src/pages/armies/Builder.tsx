import type { Draft, Menu, Sheet } from "@generated/armies";
import type { GameInfo, Limits } from "@generated/shell";
import { useRef, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import { useLoaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { links } from "../../kit/route";
import { Select } from "../../kit/Select";
import { listForBattle, openList, sheetOf } from "../../shared/lists/lists";
import type { Choice } from "../../shared/rules/choices";
import { Share } from "../../shared/sharing/Share";
import css from "./armies.module.css";
import { Cards } from "./Cards";
import { isAt, isRepriced, VERDICTS } from "./draft";
import { Findings } from "./Findings";
import { contents, type Open } from "./open";
import { Platoons } from "./Platoons";
import { Terms } from "./Terms";
import { type Saving, useSaving } from "./useSaving";
import { useUndo } from "./useUndo";

interface Props {
  game: GameInfo;
  choice: Choice;
  menu: Menu;
  open: Open;
  onChange(open: Open): void;
  onClose(): void;
}

export function Builder({ game, choice, menu, open, onChange, onClose }: Props) {
  const { draft, limits, notes } = open;
  const [failure, setFailure] = useState("");
  const saving = useSaving(game.id, choice.rules, open, onChange);
  const check = ({ points, event }: Limits) => {
    const terms = { points, event: event?.text ?? null };
    return openList(game.id, { text: JSON.stringify(draft) }, choice.rules, terms).then(sheetOf);
  };
  const { value: sheet, error } = useLoaded(
    () => check(limits),
    // A save that works shows that a server which was away is back.
    JSON.stringify([contents(open), choice.rules, open.id, open.revision]),
  );
  const { change, undo, canUndo } = useUndo(open, onChange);
  const rename = (name: string) => onChange({ ...open, draft: { ...draft, name: name || null } });
  const latest = useRef(open);
  latest.current = open;

  /** An event pack is taken only once it is known to be readable, and goes by its own name. */
  function limit(changed: Limits) {
    const take = (event: Limits["event"]) =>
      onChange({ ...latest.current, limits: { ...changed, event } });
    const { event } = changed;
    setFailure("");
    if (!event || event === limits.event) return take(event);
    check(changed).then(
      (checked) => take({ ...event, name: checked.event ?? event.name }),
      (thrown) => setFailure(ApiError.from(thrown).message),
    );
  }

  const isUnchanged = open.saved === contents(open) && !saving.clash;
  const hasNewPrices = isUnchanged && !!sheet && isRepriced(draft, sheet);
  const isSaved = isUnchanged && !hasNewPrices && !saving.busy;
  return (
    <>
      <div class={css.naming}>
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
          onInput={(typed) => rename(typed.currentTarget.value)}
        />
      </div>
      <div class={css.totals}>
        <p role="status" aria-label="Totals">
          {sheet && <Totals sheet={sheet} />}
        </p>
        <Button disabled={!canUndo} onClick={undo}>
          Undo
        </Button>
        {!saving.clash && (
          <Button kind="primary" disabled={isSaved || saving.busy} onClick={saving.save}>
            {isSaved ? "Saved" : "Save"}
          </Button>
        )}
        <Alert>{saving.error ? `Not saved: ${saving.error}` : (error?.message ?? failure)}</Alert>
        {saving.clash && <Clash saving={saving} />}
      </div>
      {sheet && <Ruling sheet={sheet} />}
      {sheet && <Uses {...{ game, choice, limits, sheet }} />}
      <Terms {...{ game, choice, menu, limits, sheet }} onChange={limit} />
      {draft.nation === "great-britain" && (
        <Characteristic {...{ menu, draft }} onChange={change} />
      )}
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
      <Findings sheet={sheet} at={(one) => isAt(null, null)(one) && !notes.includes(one.message)} />
      <Platoons {...{ game, choice, menu, draft, sheet }} onChange={change} />
      {sheet && <Cards sheet={sheet} />}
    </>
  );
}

function Clash({ saving: { clash, busy, saveAsNew, takeStored } }: { saving: Saving }) {
  return (
    <div class="alert" role="alert">
      <p>This list has been {clash} in another tab or device. What you see here is not saved.</p>
      <div class="row">
        <Button kind="primary" disabled={busy} onClick={saveAsNew}>
          Save as new
        </Button>
        {clash === "changed" && (
          <Button disabled={busy} onClick={takeStored}>
            Drop my changes
          </Button>
        )}
      </div>
    </div>
  );
}

function Totals({ sheet: { nation, points, order_dice, problems, verdict } }: { sheet: Sheet }) {
  const count = problems.length;
  const showFirst = () =>
    document.querySelector("[data-problem]")?.scrollIntoView({ block: "center" });
  return (
    <>
      {nation} · <b>{points} points</b> ·{" "}
      <span>
        {order_dice} order {order_dice === 1 ? "die" : "dice"}
      </span>{" "}
      ·{" "}
      {count === 0 ? (
        <b class={verdict === "legal" ? css.legal : css.unverified}>{verdict}</b>
      ) : (
        <button type="button" class={css.illegal} onClick={showFirst}>
          {count} {count === 1 ? "problem" : "problems"}
        </button>
      )}
    </>
  );
}

/** The verdict in full, with the rules that it is under. */
function Ruling({ sheet: { verdict, rules, if_released } }: { sheet: Sheet }) {
  return (
    <>
      <p class="soft">
        This list is {VERDICTS[verdict]} under {rules}.
        {verdict === "unverified" &&
          " It breaks no rule that we can check; the notes below say what we could not."}
      </p>
      {if_released && <p class="notice">But {if_released}.</p>}
    </>
  );
}

function Uses(props: { game: GameInfo; choice: Choice; limits: Limits; sheet: Sheet }) {
  const { game, choice, limits, sheet } = props;
  const { title, toml: text } = sheet;
  const link = (label: string, extension: string, text: string) => (
    <a
      class="button"
      download={`${title}.${extension}`}
      href={`data:application/octet-stream,${encodeURIComponent(text)}`}
    >
      <span class="face">{label}</span>
    </a>
  );
  return (
    <div class="row">
      <a class="button" href={links.start} onClick={() => listForBattle.give(sheet)}>
        <span class="face">Play this list</span>
      </a>
      <Share
        thing={() => ({ kind: "list", game: game.id, title, text, rules: choice.rules, limits })}
      />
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
      <Select
        label="Characteristic"
        value={draft.characteristic ?? ""}
        options={[
          ["", "No national characteristic"],
          ...menu.characteristics.map(([id, name]) => [id, name] as const),
        ]}
        onChange={(id) => onChange({ ...draft, characteristic: id || null })}
      />
      <p class="soft">{menu.characteristics.find(([id]) => id === draft.characteristic)?.[2]}</p>
    </>
  );
}
