import type { Coaching, Mistake, Side } from "@generated/shell";
import type { Loaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Dialog } from "../../kit/Dialog";
import { percent } from "../../kit/percent";
import { SIDES, SideMark } from "../../kit/sides";
import { ChanceChart } from "./ChanceChart";
import css from "./Coach.module.css";
import dialogsCss from "./dialogs.module.css";
import { playerName } from "./headline";
import type { Coached } from "./useCoach";
import type { Game } from "./useGame";
import type { Replay } from "./useReplay";

interface Props {
  game: Game;
  coaching: Loaded<Coaching>;
  replay: Replay;
  onClose(): void;
}

/** The review of a finished game: its chances, and each side's costliest decisions. */
export function Coach({ game, coaching: { value, error }, replay, onClose }: Props) {
  return (
    <Dialog title="The coach" onClose={onClose}>
      <div class={dialogsCss.findings}>
        {error && <Alert>{error.message}</Alert>}
        {!error && value?.state !== "ready" && <Progress coaching={value} />}
        {value?.state === "ready" && <Findings {...{ game, replay, onClose }} coached={value} />}
      </div>
    </Dialog>
  );
}

function Progress({ coaching }: { coaching: Coaching | undefined }) {
  const { done = 0, jobs = 1 } = coaching?.state === "working" ? coaching : {};
  return (
    <>
      <p role="status">
        {coaching?.state === "queued"
          ? "Waiting for the coach…"
          : "Weighing every decision and every roll…"}
      </p>
      <progress class={css.progress} aria-label="The review" value={done} max={jobs} />
      <p class="soft">It goes on if you close this.</p>
    </>
  );
}

function Findings({
  game,
  coached,
  replay,
  onClose,
}: Omit<Props, "coaching"> & { coached: Coached }) {
  const { review, passages } = coached;
  const { viewer } = game.playback.update;
  function show(inputs: number, mistake?: Mistake) {
    replay.go(passages[inputs] ?? 0, mistake && { mistake, drawn: "better" });
    onClose();
  }
  const sides: readonly Side[] = viewer === "b" ? ["b", "a"] : SIDES;
  return (
    <>
      {review.activations.length > 1 ? (
        <ChanceChart {...{ game, coached }} onShow={show} />
      ) : (
        <p>The game ended before there was any fighting to chart.</p>
      )}
      {sides.map((side) => (
        <Mistakes
          key={side}
          side={side}
          name={playerName(game, side)}
          mistakes={review.mistakes.filter((mistake) => mistake.side === side)}
          onShow={(mistake) => show(mistake.input - 1, mistake)}
        />
      ))}
      <p class="soft">
        Chances are for players of ordinary skill, a draw counting half. A decision is judged on
        what its side could know, whatever the dice then did, and is named only if another was
        clearly better.
      </p>
    </>
  );
}

interface MistakesProps {
  side: Side;
  name: string;
  mistakes: Mistake[];
  onShow(mistake: Mistake): void;
}

function Mistakes({ side, name, mistakes, onShow }: MistakesProps) {
  const title = `${name}: the costliest decisions`;
  return (
    <section class={css.mistakes} data-side={side} aria-label={title}>
      <h3>
        <SideMark side={side} /> {title}
      </h3>
      {mistakes.length === 0 && <p>No decision was clearly a mistake.</p>}
      <ol>
        {mistakes.map((mistake, index) => (
          <li key={mistake.input}>
            <button type="button" class={dialogsCss.finding} onClick={() => onShow(mistake)}>
              <span class="eyebrow">
                {index + 1} · {mistake.progress} · gave up {percent(mistake.cost)}
              </span>
              <span>Played: {mistake.played.what}</span>
              <b>Better: {mistake.better.what}</b>
              <span class="soft">
                {mistake.why} <u>Show on the table</u>
              </span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
