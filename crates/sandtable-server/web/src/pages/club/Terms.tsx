import type { Challenge, Club, Proposal } from "@generated/club";
import type { GameInfo } from "@generated/shell";
import { useState } from "preact/hooks";
import { clubApi } from "../../api/club";
import { useAsyncAction } from "../../api/useAsyncAction";
import { useLoaded } from "../../api/useLoaded";
import { StillBoard } from "../../games/GameBoard";
import { Alert } from "../../kit/Alert";
import { amended } from "../../kit/amended";
import { Button } from "../../kit/Button";
import { RuleBook } from "../../kit/RuleLink";
import { links } from "../../kit/route";
import { saveFile } from "../../kit/saveFile";
import { Briefing } from "../../shared/games/Briefing";
import { type Answers, firstAnswers, given, Questions } from "../../shared/games/Questions";
import { armyFields } from "./armies";
import { parties } from "./Challenges";
import css from "./club.module.css";

/** One challenge: all that accepting it agrees to, and the way to. */
export function Terms({ id, club, games }: { id: string; club: Club; games: GameInfo[] }) {
  const { value: proposal, error } = useLoaded(() => clubApi.proposal(id));
  const challenge = club.challenges.find((each) => each.id === id);
  const game = games.find((each) => each.id === proposal?.game);
  if (proposal && challenge && game) {
    return <Loaded {...{ club, challenge, proposal }} game={amended(game, proposal.amendments)} />;
  }
  if (!error && !proposal) return null;
  return (
    <section class="column">
      <Alert>{error?.message ?? "This challenge has been taken or withdrawn."}</Alert>
      <a href={links.club()}>Back to the club</a>
    </section>
  );
}

interface Props {
  club: Club;
  challenge: Challenge;
  proposal: Proposal;
  game: GameInfo;
}

function Loaded({ club, challenge, proposal, game }: Props) {
  const { side, brief, picture, rules, limit, no_hints } = proposal;
  const fields = limit ? armyFields(game, side) : [];
  const [answers, setAnswers] = useState(() => firstAnswers(fields));
  const action = useAsyncAction();
  const isOwn = challenge.challenger === club.you;
  const preset = game.presets.find(({ name }) => name === rules.preset) ?? game.presets[0];
  const changed = rules.with.length + rules.without.length;

  /** What was wrong with the last army is not said of the next. */
  function answer(changed: Answers) {
    setAnswers(changed);
    action.clear();
  }

  async function accept() {
    const { id } = await clubApi.accept(challenge.id, given(fields, answers));
    location.assign(links.game(id));
  }

  return (
    <RuleBook game={game}>
      <section class={css.challenge} aria-label="The challenge">
        <header>
          <p class="eyebrow soft">{parties(club, challenge)}</p>
          <h1>{brief.title}</h1>
        </header>
        <div class={css.form}>
          <ul class={css.terms}>
            <li>
              {isOwn ? "Your opponent" : "You"}: <b>{brief.sides[side]}</b>
            </li>
            {limit && (
              <li>
                Each brings {limit.only_legal ? "a legal army" : "any army, legal or not,"} of up to{" "}
                <b>{limit.points} points</b>, unseen until the game begins.
              </li>
            )}
            <li>
              {game.title}: {preset?.title}
              {changed > 0 && `, with ${changed} changed`}. Hints are {no_hints ? "off" : "allowed"}
              .
            </li>
          </ul>
          {rules.packs?.map(({ name, text }) => (
            <p key={name} class="notice">
              It is played with the data pack <b>{name}</b>, which holds for this game alone.{" "}
              <button
                type="button"
                class="text-button"
                onClick={() => saveFile("pack.toml", new Blob([text]))}
              >
                Download it
              </button>
            </p>
          ))}
          <Briefing brief={brief} info={game} />
          {!isOwn && (
            <>
              <Questions game={game.id} {...{ rules, fields, answers }} setAnswers={answer} />
              <Alert>{action.error}</Alert>
              <Button kind="primary" disabled={action.busy} onClick={() => action.run(accept)}>
                Accept, and begin
              </Button>
            </>
          )}
          <a class="text-button" href={links.club()}>
            Back to the club
          </a>
        </div>
        <div class={css.still}>
          <StillBoard game={game.id} scene={picture.scene} brief={brief} />
        </div>
      </section>
    </RuleBook>
  );
}
