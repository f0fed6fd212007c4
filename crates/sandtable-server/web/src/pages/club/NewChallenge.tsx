import type { Battle, Club } from "@generated/club";
import type { StoredScenario } from "@generated/editor";
import type { GameInfo, Side, Source } from "@generated/shell";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/client";
import { clubApi } from "../../api/club";
import { editorApi } from "../../api/editor";
import { useAsyncAction } from "../../api/useAsyncAction";
import { useLoaded } from "../../api/useLoaded";
import { StillBoard } from "../../games/GameBoard";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { links } from "../../kit/route";
import { Select } from "../../kit/Select";
import { SIDES, SideMark } from "../../kit/sides";
import { firstAnswers, given, Questions } from "../../shared/games/Questions";
import { takeUpRules } from "../../shared/games/scenarios";
import type { Choices } from "../../shared/rules/choices";
import { namesOf } from "../../shared/rules/packs";
import { RulePicker } from "../../shared/rules/RulePicker";
import { armyFields, battleFields } from "./armies";
import css from "./club.module.css";

const ANYONE = "anyone";
const SIDE_NAMES = { a: "First side", b: "Second side" };

/** With no `source`, each side brings an army. */
interface Option {
  game: GameInfo;
  title: string;
  source?: Source;
  kept?: StoredScenario;
}

function optionsOf(game: GameInfo, kept: StoredScenario[] = []): Option[] {
  const own = kept.filter(({ is_board }) => !is_board);
  return [
    ...(game.has_lists ? [{ game, title: "Each brings an army" }] : []),
    ...game.scenarios.map(({ brief, source }) => ({ game, title: brief.title, source })),
    ...own.map((it) => ({ game, title: it.title, source: { scenario_file: it.text }, kept: it })),
  ];
}

interface Props {
  club: Club;
  games: GameInfo[];
  choices: Choices;
}

export function NewChallenge({ club, games, choices }: Props) {
  const { value: kept, error } = useLoaded(() =>
    Promise.all(games.map(({ id }) => editorApi.kept(id))),
  );
  const options = kept ? games.flatMap((game, index) => optionsOf(game, kept[index])) : [];
  const [picked, setPicked] = useState(0);
  const [opponent, setOpponent] = useState(ANYONE);
  const [missing, setMissing] = useState<string | null>(null);
  const option = options[picked];
  if (!option) return <Alert>{error?.message}</Alert>;

  async function pick(index: number) {
    const { game, kept: own } = options[index] ?? {};
    setMissing(game && own ? await takeUpRules(game, choices(game), own.rules) : null);
    setPicked(index);
  }

  const others = club.members.filter(({ id }) => id !== club.you);
  return (
    <Form
      key={option.game.id}
      {...{ option, choices }}
      opponent={opponent === ANYONE ? null : opponent}
    >
      <label class={css.field}>
        Opponent
        <Select
          value={opponent}
          options={[[ANYONE, "Any member"], ...others.map(({ id, name }) => [id, name] as const)]}
          onChange={setOpponent}
        />
      </label>
      <label class={css.field}>
        Scenario
        <Select
          value={picked}
          options={options.map(({ title, game }, index) => [index, title, game.title])}
          onChange={pick}
        />
      </label>
      <Alert>{missing}</Alert>
    </Form>
  );
}

interface FormProps {
  option: Option;
  opponent: string | null;
  choices: Choices;
  children: ComponentChildren;
}

function Form({ option: { game, source }, opponent, choices, children }: FormProps) {
  const choice = choices(game);
  const { rules } = choice;
  const [side, setSide] = useState<Side>("a");
  const [answers, setAnswers] = useState(() => firstAnswers(game.form));
  const [points, setPoints] = useState("1000");
  const [onlyLegal, setOnlyLegal] = useState(true);
  const [noHints, setNoHints] = useState(false);
  const action = useAsyncAction();

  const table = given(battleFields(game), answers);
  const { value: offer, error } = useLoaded(
    () => {
      if (source) return api.offer({ source, rules });
      // The table does not depend on the armies, so any will do to show it.
      const armies = SIDES.map((it) => given(armyFields(game, it), firstAnswers(game.form)));
      return api.compose(game.id, { answers: Object.assign({}, table, ...armies), rules });
    },
    JSON.stringify([source, table, rules]),
  );

  const hasLimit = /^\d{1,5}$/.test(points.trim());
  const limit = { points: Number(points), only_legal: onlyLegal };
  const army = given(armyFields(game, side), answers);
  const battle: Battle = source
    ? { set: source }
    : { armies: { game: game.id, answers: table, army, limit } };
  // What was wrong with the last terms is not said of the next.
  useEffect(action.clear, [JSON.stringify([battle, opponent, rules])]);
  async function send() {
    await clubApi.challenge({ opponent, terms: { battle, side, rules, no_hints: noHints } });
    location.assign(links.club());
    scrollTo({ top: 0 });
  }

  return (
    <section class={css.challenge} aria-label="A new challenge">
      <h1>A new challenge</h1>
      <div class={css.form}>
        {children}
        <div class="row">
          {SIDES.map((each) => (
            <Button key={each} pressed={each === side} onClick={() => setSide(each)}>
              <SideMark side={each} /> {(source && offer?.brief.sides[each]) || SIDE_NAMES[each]}
            </Button>
          ))}
        </div>
        {!source && (
          <>
            <label class={css.field}>
              Points a side
              <input
                inputMode="numeric"
                value={points}
                onInput={(event) => setPoints(event.currentTarget.value)}
              />
            </label>
            <Alert>{hasLimit ? null : "Give the points as a whole number, such as 1000."}</Alert>
            <label class="tick">
              <input
                type="checkbox"
                checked={onlyLegal}
                onChange={() => setOnlyLegal(!onlyLegal)}
              />
              Legal lists only
            </label>
            <Questions
              game={game.id}
              fields={[...armyFields(game, side), ...battleFields(game)]}
              {...{ rules, answers, setAnswers }}
            />
          </>
        )}
        <RulePicker game={game} choice={choice} />
        <label class="tick">
          <input type="checkbox" checked={noHints} onChange={() => setNoHints(!noHints)} />
          No hints
        </label>
      </div>
      <div class={css.form}>
        {offer && (
          <div class={css.still}>
            <StillBoard
              key={JSON.stringify(offer.source)}
              game={offer.game}
              scene={offer.picture.scene}
              brief={offer.brief}
            />
          </div>
        )}
        <p>
          <b>{offer?.brief.title}.</b>{" "}
          {source
            ? offer?.brief.summary
            : "Neither of you sees the other’s army until the game begins."}
        </p>
        {choice.packs.length > 0 && (
          <p class="notice">
            These packs go with the challenge, and whoever it is for can read them:{" "}
            {namesOf(choice.packs).join(", ")}. Stop using one to leave it out.
          </p>
        )}
        <Alert>{action.error ?? error?.message}</Alert>
        <Button
          kind="primary"
          disabled={action.busy || !(source || hasLimit)}
          onClick={() => action.run(send)}
        >
          Send the challenge
        </Button>
      </div>
    </section>
  );
}
