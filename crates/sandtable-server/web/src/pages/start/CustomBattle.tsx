import type { GameInfo, Offer, Selection } from "@generated/shell";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/client";
import { useLoaded } from "../../api/useLoaded";
import { StillBoard } from "../../games/GameBoard";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { loadLocal, saveLocal } from "../../kit/storage";
import { type Answers, firstAnswers, given, Questions } from "../../shared/games/Questions";
import { fielding, listForBattle } from "../../shared/lists/lists";
import css from "./CustomBattle.module.css";

interface Props {
  game: GameInfo;
  rules: Selection;
  onChoose(offer: Offer): void;
}

/** The card that opens a game's form for a battle of the player's own. It remembers the answers. */
export function CustomBattle(props: Props) {
  const [handed] = useState(() => (props.game.has_lists ? listForBattle.take() : null));
  const [open, setOpen] = useState(handed !== null);
  const name = `custom-battle.${props.game.id}`;
  const [answers, setAnswers] = useState<Answers>(() => {
    const first = firstAnswers(props.game.form, loadLocal<Answers>(name) ?? {});
    return handed ? fielding(handed, props.game.form, first) : first;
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
  const asked = given(game.form, answers);
  const key = JSON.stringify(asked);
  const { value, error } = useLoaded(async () => {
    const offer = await api.compose(game.id, { answers: asked, rules });
    return { key, offer };
  }, key);
  const offer = value?.offer;
  return (
    <div class={css.custom}>
      <Questions game={game.id} fields={game.form} {...{ rules, answers, setAnswers }} />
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

function Preview({ offer: { game, brief, picture, source, doubts } }: { offer: Offer }) {
  const text = "scenario_file" in source ? source.scenario_file : "";
  return (
    <>
      <div class={css.still}>
        <StillBoard key={text} game={game} scene={picture.scene} brief={brief} />
      </div>
      <p role="status">
        <b>{brief.title}.</b> {brief.summary}
      </p>
      {doubts.map((doubt) => (
        <p key={doubt} class="notice">
          It can be played, but {doubt}.
        </p>
      ))}
      <a download="scenario.toml" href={`data:application/toml,${encodeURIComponent(text)}`}>
        Download as a scenario file
      </a>
    </>
  );
}
