import type { Field, GameInfo, Offer, Selection } from "@generated/shell";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/client";
import { useLoaded } from "../../api/useLoaded";
import { StillBoard } from "../../games/GameBoard";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { Select } from "../../kit/Select";
import { loadLocal, saveLocal } from "../../kit/storage";
import { FileButton } from "../../shared/FileButton";
import { ListPicker } from "../../shared/lists/ListPicker";
import { takePendingList } from "../../shared/lists/lists";
import css from "./CustomBattle.module.css";

const SEEDS = 10_000;

type Answers = Record<string, string>;

interface Props {
  game: GameInfo;
  rules: Selection;
  onChoose(offer: Offer): void;
}

const randomSeed = () => String(Math.floor(Math.random() * SEEDS));

/** The answer that was given last time, if it is still on offer. */
function firstAnswer({ control }: Field, kept: string | undefined): string {
  if (typeof control === "string") return kept ?? (control === "seed" ? randomSeed() : "");
  return (control.choice.find(([value]) => value === kept) ?? control.choice[0])?.[0] ?? "";
}

/** The card that opens a game's form for a battle of the player's own. It remembers the answers. */
export function CustomBattle(props: Props) {
  const [handed] = useState(() => takePendingList(props.game));
  const [open, setOpen] = useState(handed !== null);
  const name = `custom-battle.${props.game.id}`;
  const [answers, setAnswers] = useState<Answers>(() => {
    const kept = loadLocal<Answers>(name) ?? {};
    const first = props.game.form.map((field) => [field.key, firstAnswer(field, kept[field.key])]);
    return { ...Object.fromEntries(first), ...handed };
  });
  useEffect(() => {
    if (open) saveLocal(name, answers);
  }, [open, answers]);
  const onChoose = (offer: Offer) => {
    setOpen(false);
    props.onChoose(offer);
  };
  return (
    <li>
      <button type="button" class={css.customCard} onClick={() => setOpen(true)}>
        <b>Custom battle</b>
        <span>Pick the armies, choose or roll the mission, and generate a table.</span>
      </button>
      {open && (
        <Dialog title="Custom battle" onClose={() => setOpen(false)}>
          <Form {...props} {...{ answers, setAnswers, onChoose }} />
        </Dialog>
      )}
    </li>
  );
}

function Form(props: Props & { answers: Answers; setAnswers(answers: Answers): void }) {
  const { game, rules, answers, setAnswers, onChoose } = props;
  const shown = game.form.filter(
    ({ shown_for }) => !shown_for || shown_for[1].includes(answers[shown_for[0]] ?? ""),
  );
  const given = shown.flatMap(({ key }) => (answers[key] ? [[key, answers[key]]] : []));
  const key = JSON.stringify(given);
  const { value, error } = useLoaded(async () => {
    const offer = await api.compose(game.id, { answers: Object.fromEntries(given), rules });
    return { key, offer };
  }, key);
  const offer = value?.offer;
  return (
    <div class={css.custom}>
      <div class={css.questions}>
        {[...new Set(shown.map(({ group }) => group))].map((group) => (
          <fieldset key={group}>
            <legend class="eyebrow soft">{group}</legend>
            {shown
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
      <div class={css.outcome}>
        <Alert>{error?.message}</Alert>
        {offer && <Preview offer={offer} />}
        <Button
          kind="primary"
          disabled={value?.key !== key}
          onClick={() => offer && onChoose(offer)}
        >
          Use this battle
        </Button>
      </div>
    </div>
  );
}

function Preview({ offer: { game, brief, picture, source } }: { offer: Offer }) {
  const text = "scenario_file" in source ? source.scenario_file : "";
  return (
    <>
      <div class={css.still}>
        <StillBoard key={text} game={game} scene={picture.scene} brief={brief} />
      </div>
      <p role="status">
        <b>{brief.title}.</b> {brief.summary}
      </p>
      <a download="scenario.toml" href={`data:application/toml,${encodeURIComponent(text)}`}>
        Download as a scenario file
      </a>
    </>
  );
}

interface QuestionProps {
  field: Field;
  game: GameInfo;
  rules: Selection;
  answer: string;
  onAnswer(answer: string): void;
}

function Question(props: QuestionProps) {
  const { field, game, rules, answer, onAnswer } = props;
  const { key, label, control } = field;
  if (control === "list")
    return (
      <ListPicker
        game={game.id}
        rules={rules}
        picked={answer}
        onPick={({ text }) => onAnswer(text)}
      />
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
