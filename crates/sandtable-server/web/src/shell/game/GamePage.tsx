import "./game.css";
import type { GameInfo, Opened, Side } from "@generated/shell";
import { useMemo, useState } from "preact/hooks";
import { api } from "../api";
import { GameBoard, NO_CUES } from "../GameBoard";
import { PanelContext } from "../kit/Controls";
import { Waiting } from "../Page";
import { useTitle } from "../route";
import { RuleBook } from "../rules/RuleLink";
import { useLoaded } from "../useLoaded";
import { Caption } from "./Caption";
import { GameBar } from "./GameBar";
import { HandOver } from "./HandOver";
import { PromptPanel, useLending } from "./PromptPanel";
import { Report } from "./Report";
import { motionMs, useSpeed } from "./speed";
import { stageOf } from "./stage";
import { useGame } from "./useGame";
import { useReview } from "./useReview";

export function GamePage({ id, games }: { id: string; games: GameInfo[] }) {
  const { value: opened, error } = useLoaded(() => api.open(id));
  const info = games.find((game) => game.id === opened?.game);
  useTitle(opened?.brief.title ?? null);
  if (!opened || !info) return <Waiting error={error} />;
  return (
    <RuleBook game={info}>
      <Table id={id} info={info} opened={opened} />
    </RuleBook>
  );
}

function Table({ id, info, opened }: { id: string; info: GameInfo; opened: Opened }) {
  const { brief, seating } = opened;
  const [speed, setSpeed] = useSpeed();
  const game = useGame(id, opened, speed);
  const review = useReview(id, game.playback.log);
  const lending = useLending();
  /** Who last took the screen, in a game with hand-overs. */
  const [holder, setHolder] = useState<Side | null>(null);
  /** On a narrow screen the report covers the board, so it is shown only when asked for. */
  const [reportOpen, setReportOpen] = useState(false);

  const stage = stageOf(game, review, seating.hand_over);
  const { mode, picture, viewer, passage } = stage;
  const prompt = mode === "deciding" ? picture.prompt : null;
  const cues = useMemo(
    () => passage?.lines.flatMap(({ cue }) => (cue ? [cue] : [])) ?? NO_CUES,
    [passage],
  );

  if (seating.hand_over && viewer && viewer !== holder) {
    return <HandOver side={viewer} brief={brief} onReady={() => setHolder(viewer)} />;
  }
  return (
    <div
      class="game"
      data-state={game.busy ? "busy" : mode}
      data-revision={game.playback.update.revision}
      data-reaction={prompt?.reaction || undefined}
      data-report={reportOpen || undefined}
      style={{ "--motion": `${motionMs(speed)}ms` }}
    >
      <GameBar
        {...{ id, info, brief, stage, game, review, speed, setSpeed, reportOpen, setReportOpen }}
      />
      <main class="stage">
        <PanelContext.Provider value={lending.panel}>
          <GameBoard
            game={info.id}
            scene={picture.scene}
            brief={brief}
            viewer={viewer}
            canAct={prompt !== null}
            prompt={prompt}
            moment={stage.moment}
            cues={cues}
            motionMs={motionMs(speed)}
            decide={game.decide}
            ask={game.ask}
          />
        </PanelContext.Provider>
        {passage && <Caption passage={passage} />}
      </main>
      <PromptPanel {...{ id, opened, stage, game, review, lending }} />
      <Report brief={brief} passages={stage.report} />
    </div>
  );
}
