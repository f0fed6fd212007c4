import type { GameInfo, Offer, Side } from "@generated/shell";
import { useState } from "preact/hooks";
import { ApiError, api } from "../api";
import { StillBoard } from "../GameBoard";
import { Button } from "../kit/Button";
import { SIDES, SideMark } from "../kit/sides";
import { links } from "../route";
import type { Choice } from "./choices";
import { FRIEND, OPPONENTS, type Opponent, seating, type Terms, USUAL_OPPONENT } from "./opponents";
import { RulePicker } from "./RulePicker";

export const AS_RECORDED = { preset: null, with: [], without: [] };

/** The chosen battle, with all that it takes to begin it. */
export function Battle({ game, offer, choice }: { game: GameInfo; offer: Offer; choice: Choice }) {
  const { brief, source, picture, winner, notice } = offer;
  const isRecord = "record" in source;
  const [picked, setOpponent] = useState<Opponent>(USUAL_OPPONENT);
  const opponent = winner ? FRIEND : picked;
  const [terms, setTerms] = useState({ hand_over: false, table_dice: false, no_hints: false });
  const [starting, setStarting] = useState(false);
  const [error, setError] = useState<Error | null>(null);

  async function start(side: Side) {
    if (starting) return;
    setStarting(true);
    try {
      const rules = isRecord ? AS_RECORDED : choice.rules;
      const made = await api.create({ source, rules, seating: seating(opponent, side, terms) });
      location.hash = links.game(made.id, made.links.find(({ role }) => role === side)?.key);
    } catch (thrown) {
      setError(ApiError.from(thrown));
      setStarting(false);
    }
  }

  return (
    <section class="battle" aria-label="The chosen battle">
      <header>
        <p class="eyebrow">
          {game.title}
          {isRecord && ` · Record · ${picture.progress}`}
        </p>
        <h1>{brief.title}</h1>
        <p class="situation">{brief.summary}</p>
      </header>
      <StillBoard key={JSON.stringify(brief)} game={game.id} scene={picture.scene} brief={brief} />
      <div class="muster">
        {notice && <p class="notice">{notice}</p>}
        {opponent !== FRIEND ? (
          <div class="sides">
            {SIDES.map((side) => (
              <button key={side} type="button" data-side={side} onClick={() => start(side)}>
                <b>
                  <SideMark side={side} /> {isRecord ? "Continue" : "Play"} as {brief.sides[side]}
                </b>
                {brief.forces[side]}
              </button>
            ))}
          </div>
        ) : (
          <Button
            kind="primary"
            hint={`${brief.sides.a} against ${brief.sides.b}`}
            onClick={() => start("a")}
          >
            {winner ? "Open the finished game" : "Begin, two at this screen"}
          </Button>
        )}
        {error && (
          <p class="alert" role="alert">
            {error.message}
          </p>
        )}
        {!winner && <OpponentPicker {...{ opponent, setOpponent, terms, setTerms }} />}
        {!isRecord && <RulePicker game={game} choice={choice} />}
      </div>
    </section>
  );
}

interface PickerProps {
  opponent: Opponent;
  setOpponent(opponent: Opponent): void;
  terms: Terms;
  setTerms(terms: Terms): void;
}

function OpponentPicker({ opponent, setOpponent, terms, setTerms }: PickerProps) {
  const tick = (term: keyof Terms, label: string) => (
    <label class="tick">
      <input
        type="checkbox"
        checked={terms[term]}
        onChange={() => setTerms({ ...terms, [term]: !terms[term] })}
      />
      {label}
    </label>
  );
  return (
    <fieldset>
      <legend class="eyebrow">Opponent</legend>
      <div class="row">
        {OPPONENTS.map((each) => (
          <Button key={each.name} pressed={each === opponent} onClick={() => setOpponent(each)}>
            {each.name}
          </Button>
        ))}
      </div>
      <p class="about">{opponent.about}</p>
      {opponent === FRIEND &&
        tick("hand_over", "Keep secrets: cover the screen while it changes hands")}
      {!opponent.bot && tick("no_hints", "No hints")}
      {tick("table_dice", "Real dice: roll your own and enter the results")}
    </fieldset>
  );
}
