import type { Menu, Sheet } from "@generated/armies";
import type { GameInfo, Limits, Upload } from "@generated/shell";
import { useState } from "preact/hooks";
import { Alert } from "../../kit/Alert";
import { Select } from "../../kit/Select";
import { FileButton } from "../../shared/FileButton";
import { type Choice, describeRules } from "../../shared/rules/choices";
import { RulePicker } from "../../shared/rules/RulePicker";
import css from "./armies.module.css";

const MOST_POINTS = 100_000;

interface Props {
  game: GameInfo;
  choice: Choice;
  menu: Menu;
  limits: Limits;
  sheet: Sheet | undefined;
  onChange(limits: Limits): void;
}

/** The rules that price a list, and the limits that it is held to. */
export function Terms({ game, choice, menu, limits, sheet, onChange }: Props) {
  const [error, setError] = useState<string | null>(null);
  const { event } = limits;
  const builtIn = menu.events.map(([id, name]) => ({ name, text: id }));
  const isOwn = event && builtIn.every(({ text }) => text !== event.text);
  const events = isOwn ? [...builtIn, event] : builtIn;
  const options = events.map(({ name, text }) => [text, `Event: ${name}`] as const);

  function openPack(name: string, { text }: Upload) {
    onChange({ ...limits, event: { name, text } });
  }

  function limitPoints({ valueAsNumber: points }: HTMLInputElement) {
    onChange({ ...limits, points: points > 0 ? Math.min(Math.floor(points), MOST_POINTS) : null });
  }

  const eventPoints = event && sheet?.points_limit;
  const points = limits.points ?? eventPoints;
  const held = [event?.name, points && `${points} points`].filter(Boolean);
  return (
    <details class={css.terms}>
      <summary>
        Rules and limits: {describeRules(game, choice)}, {held.join(", ") || "no limits"}
      </summary>
      <div class="row">
        <label>
          Points limit{" "}
          <input
            type="number"
            min={0}
            step={50}
            value={limits.points ?? ""}
            placeholder={`${eventPoints ?? ""}`}
            onInput={({ currentTarget }) => limitPoints(currentTarget)}
          />
        </label>
        <Select
          label="Event"
          value={event?.text ?? ""}
          options={[["", "No event"], ...options]}
          onChange={(text) =>
            onChange({ ...limits, event: events.find((it) => it.text === text) ?? null })
          }
        />
        <FileButton class="button" onFile={openPack} onError={setError}>
          Open an event pack
        </FileButton>
      </div>
      <Alert>{error}</Alert>
      <RulePicker game={game} choice={choice} />
    </details>
  );
}
