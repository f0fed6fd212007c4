/** A game's form for a custom battle, or a part of it. */

import type { Field, Selection } from "@generated/shell";
import { useState } from "preact/hooks";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Select } from "../../kit/Select";
import { FileButton } from "../FileButton";
import { ListPicker } from "../lists/ListPicker";
import css from "./Questions.module.css";

const SEEDS = 10_000;

export type Answers = Record<string, string>;

const randomSeed = () => String(Math.floor(Math.random() * SEEDS));

/** The answer that was given last time, if it is still on offer. */
function firstAnswer({ control }: Field, kept: string | undefined): string {
  if (typeof control === "string") return kept ?? (control === "seed" ? randomSeed() : "");
  return (control.choice.find(([value]) => value === kept) ?? control.choice[0])?.[0] ?? "";
}

export const firstAnswers = (fields: Field[], kept: Answers = {}): Answers =>
  Object.fromEntries(fields.map((field) => [field.key, firstAnswer(field, kept[field.key])]));

const shown = (fields: Field[], answers: Answers) =>
  fields.filter(
    ({ shown_for }) => !shown_for || shown_for[1].includes(answers[shown_for[0]] ?? ""),
  );

/** Those of `answers` that are to be sent for `fields`. */
export const given = (fields: Field[], answers: Answers): Answers =>
  Object.fromEntries(
    shown(fields, answers).flatMap(({ key }) => (answers[key] ? [[key, answers[key]]] : [])),
  );

interface Props {
  game: string;
  rules: Selection;
  fields: Field[];
  answers: Answers;
  setAnswers(answers: Answers): void;
}

export function Questions({ game, rules, fields, answers, setAnswers }: Props) {
  const asked = shown(fields, answers);
  return (
    <div class={css.questions}>
      {[...new Set(asked.map(({ group }) => group))].map((group) => (
        <fieldset key={group}>
          <legend class="eyebrow soft">{group}</legend>
          {asked
            .filter((field) => field.group === group)
            .map((field) => (
              <Question
                key={field.key}
                {...{ field, game, rules }}
                answer={answers[field.key] ?? ""}
                onAnswer={(answer) => setAnswers({ ...answers, [field.key]: answer })}
              />
            ))}
        </fieldset>
      ))}
    </div>
  );
}

interface QuestionProps {
  field: Field;
  game: string;
  rules: Selection;
  answer: string;
  onAnswer(answer: string): void;
}

function Question(props: QuestionProps) {
  const { field, game, rules, answer, onAnswer } = props;
  const { key, label, control } = field;
  if (control === "list")
    return (
      <ListPicker game={game} rules={rules} picked={answer} onPick={({ text }) => onAnswer(text)} />
    );
  if (control === "file") return <FileQuestion {...props} />;
  return (
    <div class={css.question}>
      <label for={key}>{label}</label>
      {control === "seed" ? (
        <span class={css.seed}>
          <input
            id={key}
            inputMode="numeric"
            value={answer}
            onInput={(event) => onAnswer(event.currentTarget.value)}
          />
          <Button onClick={() => onAnswer(randomSeed())}>Another</Button>
        </span>
      ) : (
        <Select id={key} value={answer} options={control.choice} onChange={onAnswer} />
      )}
    </div>
  );
}

function FileQuestion({ field, answer, onAnswer }: QuestionProps) {
  const [name, setName] = useState(answer ? "Choose another file" : "Choose a file");
  const [error, setError] = useState<string | null>(null);
  return (
    <div class={css.question}>
      <span>{field.label}</span>
      <FileButton
        class="button"
        onError={setError}
        onFile={(chosen, { text }) => {
          setName(chosen);
          onAnswer(text);
        }}
      >
        {name}
      </FileButton>
      <Alert>{error}</Alert>
    </div>
  );
}
