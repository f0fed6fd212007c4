import type { Brief, GameInfo } from "@generated/shell";
import { useState } from "preact/hooks";
import { api } from "../api";
import { Dialog } from "../Dialog";
import { Button } from "../kit/Button";
import { Brand } from "../Page";
import { links } from "../route";
import { Briefing } from "./Briefing";
import { SPEEDS, type Speed } from "./speed";
import type { Stage } from "./stage";
import type { Game } from "./useGame";
import { useKeys } from "./useKeys";
import type { Review } from "./useReview";

interface Props {
  id: string;
  info: GameInfo;
  brief: Brief;
  stage: Stage;
  game: Game;
  review: Review;
  speed: Speed;
  setSpeed(speed: Speed): void;
  reportOpen: boolean;
  setReportOpen(open: boolean): void;
}

export function GameBar(props: Props) {
  const { info, brief, stage, game, reportOpen, setReportOpen } = props;
  const [dialog, setDialog] = useState<"briefing" | "menu" | null>(null);
  const close = () => setDialog(null);
  const undo = stage.mode === "deciding" && game.playback.update.can_undo ? game.undo : undefined;
  useKeys({ "Control+z": undo });
  return (
    <header class="bar">
      <Brand />
      <div class="heading">
        <h1>{brief.title}</h1>
        <p class="progress">{stage.picture.progress}</p>
      </div>
      <nav>
        <button type="button" disabled={!undo} onClick={undo} title={undo ? UNDO : NO_UNDO}>
          Undo
        </button>
        <button type="button" class="wide-only" onClick={() => setDialog("briefing")}>
          Briefing
        </button>
        <button
          type="button"
          class="narrow-only"
          aria-pressed={reportOpen}
          onClick={() => setReportOpen(!reportOpen)}
        >
          Report
        </button>
        <button type="button" onClick={() => setDialog("menu")}>
          Menu
        </button>
      </nav>
      {dialog === "briefing" && (
        <Dialog title={brief.title} onClose={close}>
          <Briefing brief={brief} info={info} />
        </Dialog>
      )}
      {dialog === "menu" && (
        <Dialog title="Menu" onClose={close}>
          <Menu {...props} close={close} onBriefing={() => setDialog("briefing")} />
        </Dialog>
      )}
    </header>
  );
}

const UNDO = "Take back your last decision (Ctrl+Z)";
const NO_UNDO = "Undo stops at a roll, a reveal or your opponent's decision";

function Menu(props: Props & { close(): void; onBriefing(): void }) {
  const { id, info, game, review, speed, setSpeed, close, onBriefing } = props;
  function lookBack() {
    game.skip();
    review.go(game.playback.log.length);
    close();
  }
  return (
    <div class="menu">
      <p class="eyebrow soft">Speed of dice and moves</p>
      <div class="row">
        {(Object.keys(SPEEDS) as Speed[]).map((each) => (
          <Button key={each} pressed={each === speed} onClick={() => setSpeed(each)}>
            {each}
          </Button>
        ))}
      </div>
      <p class="eyebrow soft">This game</p>
      <div class="row">
        <Button onClick={onBriefing}>Read the briefing</Button>
        <Button onClick={lookBack}>Look back through it</Button>
      </div>
      <p class="links">
        <a href={api.recordUrl(id)} download>
          Download the record
        </a>
        <a href={links.rules(info.id)} target="_blank" rel="noreferrer">
          Rules reference
        </a>
        <a href={links.start}>Leave (the game is saved)</a>
      </p>
      <p class="soft wide-only">
        Keys: 1 to 9 pick a choice, Space skips ahead, Ctrl+Z undoes. On the board, arrows pan, +
        and − zoom, and 0 shows it all.
      </p>
    </div>
  );
}
