/** The fields that say which rules to measure, and on what scenario. */

import type { Question, Stock, Stocked } from "@generated/lab";
import type { GameInfo, Upload } from "@generated/shell";
import { useState } from "preact/hooks";
import { ApiError, BAD_REQUEST } from "../../api/client";
import { Alert } from "../../kit/Alert";
import { titleOf } from "../../kit/RuleBody";
import { type Option, Select } from "../../kit/Select";
import { FileButton } from "../../shared/FileButton";
import { type Chosen, flip, fromPreset } from "../../shared/rules/switches";
import css from "./form.module.css";

/** The switches that are on in one and off in the other. */
const differences = (one: Chosen, other: Chosen) =>
  [...one.on, ...other.on].filter((id) => one.on.has(id) !== other.on.has(id));

/** The presets that differ from the chosen rules, each with the number of switches that do. */
function otherPresets(game: GameInfo, chosen: Chosen) {
  const counted = game.presets.map((preset) => ({
    ...preset,
    switches: differences(chosen, fromPreset(game, preset.name)).length,
  }));
  return counted.filter(({ switches }) => switches > 0).sort((x, y) => y.switches - x.switches);
}

interface ScenarioProps {
  game: GameInfo;
  stock: Stock;
  text: string;
  onChange(text: string): void;
}

export function ScenarioField({ game, stock, text, onChange }: ScenarioProps) {
  const [own, setOwn] = useState<Stocked[]>([]);
  const [error, setError] = useState<string | null>(null);
  const known = [...stock.scenarios, ...own];
  const all = known.some((it) => it.text === text)
    ? known
    : [...known, { title: "Your file", text }];

  function add(title: string, upload: Upload) {
    if (upload.is_record || upload.game !== game.id)
      throw new ApiError(BAD_REQUEST, `It is not a scenario for ${game.title}.`);
    setOwn([{ title, text: upload.text }]);
    onChange(upload.text);
  }

  return (
    <div>
      <label>
        <span class="eyebrow">Scenario</span>
        <Select
          value={all.findLastIndex((it) => it.text === text)}
          options={all.map(({ title }, index) => [index, title])}
          onChange={(index) => onChange(all[index]?.text ?? text)}
        />
      </label>
      <FileButton class="text-button" onFile={add} onError={setError}>
        Use a scenario file
      </FileButton>
      <Alert>{error}</Alert>
    </div>
  );
}

interface Change {
  /** A preset's name or a switch's id. */
  value: string;
  set(value: string): void;
  question(scenario: string): Question;
}

export function useChange(game: GameInfo, chosen: Chosen): Change {
  const [picked, set] = useState("");
  const presets = otherPresets(game, chosen).map(({ name }) => name);
  const offered = [...presets, ...game.switches.map(({ id }) => id)];
  const value = offered.includes(picked) ? picked : (offered[0] ?? "");
  const question = (scenario: string) =>
    presets.includes(value)
      ? { against: { scenario, preset: value } }
      : { toggle: { scenario, switch: value } };
  return { value, set, question };
}

export function ChangeField(props: { game: GameInfo; chosen: Chosen; change: Change }) {
  const { game, chosen, change } = props;
  const rule = game.rules.find(({ id }) => id === change.value);
  const flipped = rule ? differences(chosen, flip(game, chosen, rule.id)) : [];
  const followers = flipped.filter((id) => id !== rule?.id).map((id) => titleOf(game, id));
  const switches = (group: string, on: boolean) =>
    game.switches
      .filter(({ id }) => chosen.on.has(id) === on)
      .map(({ id }): Option<string> => [id, `${group}: ${titleOf(game, id)}`, group]);
  const presets = otherPresets(game, chosen).map(
    ({ name, title }): Option<string> => [name, `Play by ${title} instead`],
  );
  const options = [...presets, ...switches("Turn off", true), ...switches("Turn on", false)];
  return (
    <div>
      <label>
        <span class="eyebrow">The change</span>
        <Select value={change.value} options={options} onChange={change.set} />
      </label>
      {rule && (
        <p class={`soft ${css.aside}`}>
          {rule.text} {followers.length > 0 && <b>This also flips: {followers.join("; ")}.</b>}
        </p>
      )}
    </div>
  );
}

interface Ranking {
  presets: ReturnType<typeof otherPresets>;
  against: string | null;
  switches: number;
  set(preset: string): void;
}

export function useRanking(game: GameInfo, chosen: Chosen): Ranking {
  const [picked, set] = useState("");
  const presets = otherPresets(game, chosen);
  const preset = presets.find(({ name }) => name === picked) ?? presets[0];
  const switches = preset?.switches ?? (chosen.on.size || game.switches.length);
  return { presets, against: preset?.name ?? null, switches, set };
}

export function RankField({ ranking: { presets, against, set } }: { ranking: Ranking }) {
  if (against === null) return null;
  return (
    <label>
      <span class="eyebrow">Flip in turn</span>
      <Select
        value={against}
        options={presets.map(({ name, title, switches }) => [
          name,
          `Each difference from ${title} (${switches})`,
        ])}
        onChange={set}
      />
    </label>
  );
}
