import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useAccess } from "../../api/access";
import type { Panel } from "../../games/shared/Controls";
import { Note } from "../../games/shared/Controls";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { RuleLink } from "../../kit/RuleLink";
import { links } from "../../kit/route";
import { SideMark } from "../../kit/sides";
import { DownloadRecord } from "../../shared/games/DownloadRecord";
import { Choices } from "./Choices";
import { Debrief } from "./Debrief";
import dialogsCss from "./dialogs.module.css";
import { Hint, type Hinting, Thinking } from "./Hint";
import { headline, isComputerToMove, playerName } from "./headline";
import type { DialogName } from "./Menu";
import css from "./PromptPanel.module.css";
import { Stepper } from "./Stepper";
import type { Stage } from "./stage";
import { Throw } from "./Throw";
import type { Game } from "./useGame";
import { useKeys } from "./useKeys";
import type { Review } from "./useReview";

/** The parts of the panel that the board fills, through `Controls` and `useInstruction`. */
export function useBoardSlots() {
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  const [instruction, setInstruction] = useState<string | null>(null);
  const [choicesHidden, setChoicesHidden] = useState(false);
  const panel: Panel = useMemo(() => ({ slot, setInstruction, setChoicesHidden }), [slot]);
  return { panel, setSlot, instruction, choicesHidden };
}

interface Props {
  stage: Stage;
  game: Game;
  review: Review;
  slots: ReturnType<typeof useBoardSlots>;
  hinting: Hinting;
  open(dialog: DialogName): void;
}

/** Always says whose move it is and what to do. */
export function PromptPanel(props: Props) {
  const { stage, game, review, slots, hinting, open } = props;
  const { side, status, instruction } = headline(game, stage, slots.instruction);
  const { notice } = game.opened;
  const due = stage.mode === "rolling" ? game.playback.update.throw : null;
  const prompt = slots.choicesHidden || hinting.asked ? null : hinting.prompt;
  const error = game.error ?? review.error;
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    body.current?.scrollTo(0, 0);
  }, [stage.moment, error, prompt === null]);
  useKeys({ "?": hinting.toggle });
  return (
    <section class={css.panel} data-testid="panel" aria-label="Your orders" data-side={side}>
      <header>
        <div aria-live="polite">
          <p class={`${css.status} eyebrow`}>
            {side && <SideMark side={side} />} {status}
          </p>
          <h2 class={css.instruction} data-testid="instruction">
            {instruction}
          </h2>
        </div>
        {hinting.toggle && (
          <button
            type="button"
            title="What the strong computer would do, and why (?)"
            aria-pressed={hinting.asked !== null}
            onClick={hinting.toggle}
          >
            Hint
          </button>
        )}
      </header>
      <div class={css.panelBody} ref={body}>
        {error && (
          <p class="alert" role="alert">
            {error.message} {game.error?.rule && <RuleLink rule={game.error.rule} />}
          </p>
        )}
        {prompt && (
          <Note>
            {prompt.detail} <RuleLink rule={prompt.rule} />
          </Note>
        )}
        {hinting.asked && <Hint hinting={hinting} decide={game.decide} />}
        {due && <Throw key={stage.moment} due={due} report={stage.report} onRoll={game.roll} />}
        {stage.mode === "waiting" && <Waiting {...props} />}
        {stage.mode === "playing" && <Skip onSkip={game.skip} />}
        {stage.mode === "reviewing" && <Stepper review={review} log={game.playback.log} />}
        {stage.mode === "over" && <GameOver {...props} />}
        <div class={css.controls} ref={slots.setSlot} />
        {prompt && <Choices key={stage.moment} choices={prompt.choices} decide={game.decide} />}
        {prompt?.reaction && (
          <button type="button" class="text-button" onClick={() => open("orders")}>
            Leave this to a standing order
          </button>
        )}
        {notice && <p class="notice">{notice}</p>}
      </div>
    </section>
  );
}

/** What there is to say while somebody else has the move. */
function Waiting({ game, stage, open }: Props) {
  const { trouble } = game.playback.update;
  const { is_host } = useAccess();
  if (trouble) {
    return (
      <>
        <Alert>{trouble}</Alert>
        <Button onClick={game.reconnect}>Try again</Button>
      </>
    );
  }
  if (isComputerToMove(game)) return <Thinking>Each move is shown as soon as it is made.</Thinking>;
  const invite = is_host && (
    <Button hint="The links for players and spectators" onClick={() => open("invite")}>
      Invite
    </Button>
  );
  if (!stage.viewer)
    return (
      <>
        <Note>You see neither side’s secrets until the end.</Note>
        {invite}
      </>
    );
  return (
    <>
      <Note>
        Watch here, or come back later by the same link: you will be shown what you missed.
      </Note>
      <Button hint="So that they need not wait for your reactions" onClick={() => open("orders")}>
        Standing orders
      </Button>
      {invite}
    </>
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

function GameOver({ stage, game, review }: Props) {
  const { conceded } = game.playback.update;
  // The report closes with a heading that says why the game ended as it did.
  const verdict = conceded
    ? `Conceded by ${playerName(game, conceded)}.`
    : stage.report.at(-1)?.lines.findLast(({ tone }) => tone === "heading")?.text;
  const [debriefing, setDebriefing] = useState(false);
  return (
    <>
      <Note>{verdict ?? stage.picture.progress}</Note>
      <Button kind="primary" onClick={() => review.go(0)}>
        Step through the battle
      </Button>
      <Button hint="Expected against actual losses" onClick={() => setDebriefing(true)}>
        Debrief
      </Button>
      {debriefing && (
        <Dialog title="Debrief" onClose={() => setDebriefing(false)}>
          <Debrief server={game.server} brief={game.opened.brief} onShow={review.go} />
        </Dialog>
      )}
      <div class={dialogsCss.links}>
        <DownloadRecord server={game.server}>Download the record</DownloadRecord>
        <a href={links.start}>Play another</a>
      </div>
    </>
  );
}
