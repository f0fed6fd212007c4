import type { GameInfo } from "@generated/shell";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ChoiceLayout, Panel } from "../../games/shared/Controls";
import { Note } from "../../games/shared/Controls";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { titleOf } from "../../kit/RuleBody";
import { RuleLink } from "../../kit/RuleLink";
import { links } from "../../kit/route";
import { SideMark } from "../../kit/sides";
import { DownloadRecord } from "../../shared/games/DownloadRecord";
import { NotifyMe } from "../../shared/notices/NotifyMe";
import { FullCaption } from "./Caption";
import { Choices } from "./Choices";
import { Debrief } from "./Debrief";
import dialogsCss from "./dialogs.module.css";
import { Hint, HintActions, type Hinting, Thinking } from "./Hint";
import { headline, isComputerToMove, verdict } from "./headline";
import { useMayInvite } from "./Invite";
import type { DialogName } from "./Menu";
import { MistakeActions, MistakeCard } from "./MistakeCard";
import css from "./PromptPanel.module.css";
import { Stepper } from "./Stepper";
import type { Stage } from "./stage";
import { Throw } from "./Throw";
import { useEndInView } from "./useEndInView";
import type { Game } from "./useGame";
import { useKeys } from "./useKeys";
import type { Replay } from "./useReplay";

/** The parts of the panel that the board fills, through `Controls` and `useInstruction`. */
export function useBoardSlots(onInput: () => void) {
  const [controls, setControls] = useState<HTMLElement | null>(null);
  const [actions, setActions] = useState<HTMLElement | null>(null);
  const [instruction, setInstruction] = useState<string | null>(null);
  const [choicesHidden, setChoicesHidden] = useState(false);
  const [layout, setChoiceLayout] = useState<ChoiceLayout | null>(null);
  const panel: Panel = useMemo(
    () => ({
      slots: { controls, actions },
      setInstruction,
      setChoicesHidden,
      setChoiceLayout,
      onInput,
    }),
    [controls, actions, onInput],
  );
  return { panel, setControls, setActions, instruction, choicesHidden, layout };
}

interface Props {
  info: GameInfo;
  stage: Stage;
  game: Game;
  replay: Replay;
  slots: ReturnType<typeof useBoardSlots>;
  hinting: Hinting;
  open(dialog: DialogName): void;
}

/** Always says whose move it is and what to do. */
export function PromptPanel(props: Props) {
  const { info, stage, game, replay, slots, hinting, open } = props;
  const isHinting = hinting.asked !== null;
  const { setEnd, inView } = useEndInView();
  const { side, status, instruction } = headline(
    game,
    stage,
    isHinting ? null : slots.instruction,
    replay.lesson,
  );
  const { notice } = game.opened;
  const due = stage.mode === "rolling" ? game.playback.update.throw : null;
  const prompt = slots.choicesHidden || isHinting ? null : hinting.prompt;
  const error = game.error ?? replay.error;
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    body.current?.scrollTo(0, 0);
  }, [stage.moment, error, prompt === null, instruction, isHinting]);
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
        {hinting.isOffered && (
          <button
            type="button"
            title={
              hinting.toggle
                ? "What the strong computer would do, and why (?)"
                : "There is no decision to advise on at this step"
            }
            disabled={!hinting.toggle}
            aria-pressed={isHinting}
            onClick={hinting.toggle}
          >
            Hint
          </button>
        )}
        {stage.mode === "playing" && <Skip onSkip={game.skip} />}
      </header>
      <div class={css.panelBody} ref={body}>
        {error && (
          <p class="alert" role="alert">
            {error.message} {game.error?.rule && <RuleLink rule={game.error.rule}>Why?</RuleLink>}
          </p>
        )}

        {isHinting && <Hint hinting={hinting} />}
        {due && <Throw key={stage.moment} due={due} report={stage.report} onRoll={game.roll} />}
        {stage.mode === "waiting" && <Waiting {...props} />}
        {stage.mode === "playing" && stage.passage && <FullCaption passage={stage.passage} />}
        {replay.lesson && <MistakeCard {...{ game, replay }} lesson={replay.lesson} />}
        {stage.mode === "replaying" && !replay.lesson && <Stepper {...{ game, replay, open }} />}
        {stage.mode === "over" && <GameOver {...props} />}
        <div class={css.controls} ref={slots.setControls} hidden={isHinting} />
        {prompt && (
          <Choices
            key={stage.moment}
            choices={prompt.choices}
            layout={slots.layout}
            decide={game.decide}
          />
        )}
        {prompt && (
          <div class={css.help}>
            <Note>{prompt.detail}</Note>
            <RuleLink rule={prompt.rule}>Rule: {titleOf(info, prompt.rule)}</RuleLink>
          </div>
        )}
        {prompt?.reaction && (
          <button type="button" class="text-button" onClick={() => open("orders")}>
            Leave this to a standing order
          </button>
        )}
        {notice && <p class="notice">{notice}</p>}
        <i class={css.end} ref={setEnd} />
      </div>
      <div class={css.more} hidden={inView}>
        <button
          type="button"
          data-repeats
          onClick={() => body.current?.scrollBy(0, 0.7 * body.current.clientHeight)}
        >
          <span>More ▾</span>
        </button>
      </div>
      <footer ref={slots.setActions} hidden={isHinting} />
      {replay.lesson && (
        <footer class={css.hintActions}>
          <MistakeActions replay={replay} onCoach={() => open("coach")} />
        </footer>
      )}
      {isHinting && stage.mode === "deciding" && (
        <footer class={css.hintActions}>
          <HintActions hinting={hinting} decide={game.decide} />
        </footer>
      )}
    </section>
  );
}

/** What there is to say while somebody else has the move. */
function Waiting({ game, stage, open }: Props) {
  const { trouble } = game.playback.update;
  const mayInvite = useMayInvite(game);
  if (trouble) {
    return (
      <>
        <Alert>{trouble}</Alert>
        <Button onClick={game.reconnect}>Try again</Button>
      </>
    );
  }
  if (isComputerToMove(game)) return <Thinking>Each move is shown as soon as it is made.</Thinking>;
  const invite = mayInvite && (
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
      <Note>Watch here, or come back later: you will be shown what you missed.</Note>
      <Button hint="So that they need not wait for your reactions" onClick={() => open("orders")}>
        Standing orders
      </Button>
      <NotifyMe />
      {invite}
    </>
  );
}

/** It has the Hint button's place, so that a press which comes too late decides nothing. */
function Skip({ onSkip }: { onSkip(): void }) {
  useKeys({ " ": onSkip, Escape: onSkip });
  return (
    <button type="button" title="Space" onClick={onSkip}>
      Skip ahead
    </button>
  );
}

function GameOver({ stage, game, replay, open }: Props) {
  const [debriefing, setDebriefing] = useState(false);
  return (
    <>
      <Note>{verdict(game, stage)}</Note>
      <Button
        kind="primary"
        hint="The chances, and the costliest decisions"
        onClick={() => open("coach")}
      >
        Ask the coach
      </Button>
      <Button onClick={() => replay.go(0)}>Step through the battle</Button>
      <Button hint="Expected against actual losses" onClick={() => setDebriefing(true)}>
        Debrief
      </Button>
      {debriefing && (
        <Dialog title="Debrief" onClose={() => setDebriefing(false)}>
          <Debrief
            server={game.server}
            brief={game.opened.brief}
            onShow={(step) => replay.go(step)}
          />
        </Dialog>
      )}
      <div class={dialogsCss.links}>
        <DownloadRecord server={game.server}>Download the record</DownloadRecord>
        <a href={links.start}>Play another</a>
      </div>
    </>
  );
}
