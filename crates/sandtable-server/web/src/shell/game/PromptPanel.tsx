import "./panel.css";
import type { Opened, Prompt, Side, Winner } from "@generated/shell";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { Dialog } from "../Dialog";
import { Button } from "../kit/Button";
import type { Panel } from "../kit/Controls";
import { SideMark } from "../kit/sides";
import { links } from "../route";
import { RuleLink } from "../rules/RuleLink";
import { Choices } from "./Choices";
import { Debrief } from "./Debrief";
import { Stepper } from "./Stepper";
import type { Stage } from "./stage";
import type { Game } from "./useGame";
import { useKeys } from "./useKeys";
import type { Review } from "./useReview";

/** The panel's side of what it lends to the board through `Controls` and `useInstruction`. */
export function useLending() {
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  const [instruction, setInstruction] = useState<string | null>(null);
  const [choicesHidden, setChoicesHidden] = useState(false);
  const panel: Panel = useMemo(() => ({ slot, setInstruction, setChoicesHidden }), [slot]);
  return { panel, setSlot, instruction, choicesHidden };
}

interface Props {
  id: string;
  opened: Opened;
  stage: Stage;
  game: Game;
  review: Review;
  lending: ReturnType<typeof useLending>;
}

/** Always says whose move it is and what to do. */
export function PromptPanel(props: Props) {
  const { opened, stage, game, review, lending } = props;
  const { side, status, instruction } = headline(props);
  const prompt = stage.mode === "deciding" && !lending.choicesHidden ? stage.picture.prompt : null;
  const error = game.error ?? review.error;
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    body.current?.scrollTo(0, 0);
  }, [stage.moment, error, lending.choicesHidden]);
  return (
    <section class="panel" aria-label="Your orders" data-side={side}>
      <header aria-live="polite">
        <p class="status eyebrow">
          {side && <SideMark side={side} />} {status}
        </p>
        <h2 class="instruction">{instruction}</h2>
      </header>
      <div class="panel-body" ref={body}>
        {error && (
          <p class="alert" role="alert">
            {error.message} {game.error?.rule && <RuleLink rule={game.error.rule} />}
          </p>
        )}
        {prompt && <Detail prompt={prompt} />}
        {stage.mode === "playing" && <Skip onSkip={game.skip} />}
        {stage.mode === "reviewing" && <Stepper review={review} log={game.playback.log} />}
        {stage.mode === "over" && <Afterwards {...props} />}
        <div class="controls" ref={lending.setSlot} />
        {prompt && <Choices key={stage.moment} choices={prompt.choices} decide={game.decide} />}
        {opened.notice && <p class="notice">{opened.notice}</p>}
      </div>
    </section>
  );
}

interface Headline {
  side?: Side | undefined;
  status: string;
  instruction: ComponentChildren;
}

function headline({ opened, stage, game, lending }: Props): Headline {
  const { picture, viewer, passage } = stage;
  const names = opened.brief.sides;
  switch (stage.mode) {
    case "offline":
      return {
        status: "Reconnecting…",
        instruction:
          "Sandtable is not answering. Your game is saved and will go on when it is back.",
      };
    case "reviewing":
      return { status: "Looking back", instruction: picture.progress };
    case "over":
      return result(opened, game.playback.update.winner ?? "draw", viewer);
    case "playing": {
      const side = passage?.lines.find((line) => line.side)?.side;
      return {
        side,
        status: side ? names[side] : "The battle goes on",
        instruction: "Watch the table…",
      };
    }
    case "deciding": {
      const side = viewer ?? undefined;
      const turn = picture.prompt?.reaction ? "React now" : "Your move";
      const instruction = lending.instruction ?? picture.prompt?.text;
      return { side, status: side ? `${turn} · ${names[side]}` : turn, instruction };
    }
  }
}

function result({ brief }: Opened, winner: Winner, viewer: Side | null): Headline {
  if (winner === "draw") return { status: "The battle is over", instruction: "A draw" };
  const status = viewer
    ? viewer === winner
      ? "You have won"
      : "You have lost"
    : "The battle is over";
  return { side: winner, status, instruction: `Victory for ${brief.sides[winner]}` };
}

function Detail({ prompt }: { prompt: Prompt<unknown> }) {
  return (
    <p class="detail">
      {prompt.detail} <RuleLink rule={prompt.rule} />
    </p>
  );
}

function Skip({ onSkip }: { onSkip(): void }) {
  useKeys({ " ": onSkip, Escape: onSkip });
  return (
    <Button shortcut="Space" onClick={onSkip}>
      Skip ahead
    </Button>
  );
}

function Afterwards({ id, opened, stage, game, review }: Props) {
  // The report closes with a heading that says why the game ended as it did.
  const verdict = stage.report.at(-1)?.lines.findLast(({ tone }) => tone === "heading");
  const [debriefing, setDebriefing] = useState(false);
  const show = (input: number) =>
    review.go(game.playback.log.filter((it) => it.input <= input).length);
  return (
    <>
      <p class="detail">{verdict?.text ?? stage.picture.progress}</p>
      <Button kind="primary" onClick={() => review.go(0)}>
        Step through the battle
      </Button>
      <Button hint="Expected against actual losses" onClick={() => setDebriefing(true)}>
        Debrief
      </Button>
      {debriefing && (
        <Dialog title="Debrief" onClose={() => setDebriefing(false)}>
          <Debrief id={id} brief={opened.brief} onShow={show} />
        </Dialog>
      )}
      <p class="links">
        <a href={api.recordUrl(id)} download>
          Download the record
        </a>
        <a href={links.start}>Play another</a>
      </p>
    </>
  );
}
