import type { GameInfo, Offer, Side } from "@generated/shell";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useAccess } from "../../api/access";
import { api } from "../../api/client";
import { useAsyncAction } from "../../api/useAsyncAction";
import { StillBoard } from "../../games/GameBoard";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { links } from "../../kit/route";
import { SIDES, SideMark } from "../../kit/sides";
import {
  FRIEND,
  NO_TERMS,
  OPPONENTS,
  type Opponent,
  REMOTE,
  seating,
  type Terms,
  USUAL_OPPONENT,
} from "../../shared/games/opponents";
import { openPosition } from "../../shared/games/position";
import type { Choice } from "../../shared/rules/choices";
import { RulePicker } from "../../shared/rules/RulePicker";
import { AS_RECORDED } from "../../shared/rules/switches";
import css from "./Battle.module.css";

interface Props {
  game: GameInfo;
  offer: Offer;
  /** Whether its forces are those of the chosen rules yet. */
  isCurrent: boolean;
  choice: Choice;
  /** The way to change it. */
  editLink: ComponentChildren;
  /** What goes above it. */
  children: ComponentChildren;
}

/** The chosen battle, with all that it takes to begin it. */
export function Battle({ game, offer, isCurrent, choice, editLink, children }: Props) {
  const { brief, source, picture, winner, notice } = offer;
  const isRecord = "record" in source;
  const [picked, setOpponent] = useState<Opponent>(USUAL_OPPONENT);
  const opponent = winner ? FRIEND : picked;
  const [ticked, setTicked] = useState<Partial<Terms>>({});
  const terms = { ...NO_TERMS, hand_over: offer.has_secrets && !winner, ...ticked };
  const setTerms = (changed: Partial<Terms>) => setTicked({ ...ticked, ...changed });
  const action = useAsyncAction();

  // The cards are far below, so the keyboard follows the eye up to the battle that was chosen.
  const title = useRef<HTMLHeadingElement>(null);
  const isFirst = useRef(true);
  useEffect(() => {
    if (!isFirst.current) title.current?.focus({ preventScroll: true });
    isFirst.current = false;
  }, [JSON.stringify(source)]);

  const rules = isRecord ? AS_RECORDED : choice.rules;
  const start = (side: Side) =>
    action.run(async () => {
      const made = await api.create({ source, rules, seating: seating(opponent, side, terms) });
      location.hash = links.game(made.id, made.links.find(({ role }) => role === side)?.key);
    });

  return (
    <section class={css.battle} aria-label="The chosen battle">
      {children}
      <header>
        {isRecord && <p class="eyebrow">Record · {picture.progress}</p>}
        <h1 ref={title} tabindex={-1}>
          {brief.title}
        </h1>
        <p class={css.situation}>{brief.summary}</p>
      </header>
      <div class={css.still}>
        <StillBoard
          key={JSON.stringify(source)}
          game={game.id}
          scene={picture.scene}
          brief={brief}
        />
      </div>
      <div class={css.muster}>
        {notice && <p class="notice">{notice}</p>}
        {opponent !== FRIEND ? (
          <div class={css.sides}>
            {SIDES.map((side) => (
              <button key={side} type="button" data-side={side} onClick={() => start(side)}>
                <b>
                  <SideMark side={side} /> {isRecord ? "Continue" : "Play"} as {brief.sides[side]}
                </b>
                <span class={isCurrent ? undefined : css.stale}>{brief.forces[side]}</span>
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
        <Alert>{action.error}</Alert>
        {!winner && <OpponentPicker {...{ opponent, setOpponent, terms, setTerms }} />}
        {!isRecord && <RulePicker game={game} choice={choice} />}
        <div class={css.further}>
          <button type="button" class="text-button" onClick={() => openPosition({ source, rules })}>
            {isRecord ? "Edit its last position" : "Set up a position in this battle"}
          </button>
          {editLink}
        </div>
      </div>
    </section>
  );
}

interface PickerProps {
  opponent: Opponent;
  setOpponent(opponent: Opponent): void;
  terms: Terms;
  setTerms(changed: Partial<Terms>): void;
}

function OpponentPicker({ opponent, setOpponent, terms, setTerms }: PickerProps) {
  const { is_member, in_browser } = useAccess();
  const offered = OPPONENTS.filter((each) => each !== REMOTE || !(is_member || in_browser));
  const tick = (term: keyof Terms, label: string) => (
    <label class="tick">
      <input
        type="checkbox"
        checked={terms[term]}
        onChange={() => setTerms({ [term]: !terms[term] })}
      />
      {label}
    </label>
  );
  return (
    <fieldset>
      <legend class="eyebrow">Opponent</legend>
      <div class="row">
        {offered.map((each) => (
          <Button key={each.name} pressed={each === opponent} onClick={() => setOpponent(each)}>
            {each.name}
          </Button>
        ))}
        {is_member && (
          <Button onClick={() => location.assign(links.club("new"))}>Challenge a member</Button>
        )}
      </div>
      <p class={css.about}>
        {opponent.about}
        {in_browser &&
          " Play by link needs a server, and this Sandtable runs in your browser alone."}
      </p>
      {opponent === FRIEND &&
        tick("hand_over", "Keep secrets: cover the screen while it changes hands")}
      {!opponent.bot && tick("no_hints", "No hints")}
      {tick("table_dice", "Real dice: roll your own and enter the results")}
    </fieldset>
  );
}
