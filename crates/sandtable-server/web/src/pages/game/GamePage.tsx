import type { GameInfo, Side } from "@generated/shell";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useAccess } from "../../api/access";
import { type GameApi, gameApi } from "../../api/game";
import { savedLinks, saveLink } from "../../api/savedLinks";
import { GameBoard, NO_CUES } from "../../games/GameBoard";
import { PanelContext } from "../../games/shared/Controls";
import { amended } from "../../kit/amended";
import { Dialog } from "../../kit/Dialog";
import { RuleBook } from "../../kit/RuleLink";
import { dropHeldEnter, dropSecondPress } from "../../kit/slips";
import { Briefing } from "../../shared/games/Briefing";
import { Loading } from "../../shared/Page";
import { Arrowhead } from "./Arrowhead";
import { Caption } from "./Caption";
import { Chat, ChatTabs, useChatting } from "./Chat";
import { Coach } from "./Coach";
import { GameBar } from "./GameBar";
import css from "./GamePage.module.css";
import { HandOver } from "./HandOver";
import { useHint } from "./Hint";
import { Invite } from "./Invite";
import { Concede, type DialogName, Menu } from "./Menu";
import { PromptPanel, useBoardSlots } from "./PromptPanel";
import { Report } from "./Report";
import reportCss from "./Report.module.css";
import { StandingOrders } from "./StandingOrders";
import { motionMs, type Speed, useSpeed } from "./speed";
import { stageOf } from "./stage";
import { useCoach } from "./useCoach";
import { useGame } from "./useGame";
import { type Live, useLive } from "./useLive";
import { useReplay } from "./useReplay";
import { useTabTitle } from "./useTabTitle";

export function GamePage({
  id,
  linkKey,
  games,
}: {
  id: string;
  linkKey: string;
  games: GameInfo[];
}) {
  const server = useMemo(() => gameApi(id, linkKey), []);
  const [speed, setSpeed] = useSpeed();
  const { live, error } = useLive(server, speed);
  const builtIn = games.find((game) => game.id === live?.opened.game);
  const amendments = live?.opened.amendments;
  const info = useMemo(() => builtIn && amended(builtIn, amendments), [builtIn, amendments]);
  useTabTitle(server, live);
  if (!live || !info) return <Loading error={error} />;
  return (
    <RuleBook game={info}>
      <LoadedGame {...{ server, live, info, speed, setSpeed }} />
    </RuleBook>
  );
}

interface Props {
  server: GameApi;
  live: Live;
  info: GameInfo;
  speed: Speed;
  setSpeed(speed: Speed): void;
}

function LoadedGame({ server, live, info, speed, setSpeed }: Props) {
  const { brief, seating } = live.opened;
  const game = useGame(server, live);
  const replay = useReplay(server, game.playback.log);
  const access = useAccess();
  const [dialog, open] = useState<DialogName | null>(() => {
    const isNew = server.key !== "" && !savedLinks().some(({ id }) => id === server.id);
    if (isNew && access.is_host) return "invite";
    // Nobody is to find out in play what the host's packs have done to the rules.
    const { own_rules, changes } = info.amendments;
    return isNew && own_rules.length + changes.length > 0 ? "briefing" : null;
  });
  /** Who last took the screen, in a game with hand-overs. */
  const [holder, setHolder] = useState<Side | null>(null);
  /** On a narrow screen the report covers the board, so it is shown only when asked for. */
  const [reportOpen, setReportOpen] = useState(false);
  const chatting = useChatting(game);
  useEffect(() => {
    const side = game.playback.update.viewer;
    if (server.key) saveLink({ id: server.id, key: server.key, side, server: access.server });
  }, []);

  const stage = stageOf(game, replay);
  const { mode, picture, viewer } = stage;
  const hinting = useHint(game, stage, replay);
  const coaching = useCoach(server, dialog === "coach");
  const { lesson, hasArrived } = replay;
  /** In a replay, a move that is drawn in place of what has just happened. */
  const drawn = hasArrived ? (lesson?.mistake[lesson.drawn] ?? hinting.advice) : undefined;
  const passage = drawn ? undefined : stage.passage;
  const { prompt } = hinting;
  // Whoever presses the board is deciding for themselves, and needs its gold button and no other.
  const slots = useBoardSlots(hinting.close);
  const cues = useMemo(
    () => drawn?.cues ?? passage?.lines.flatMap(({ cue }) => (cue ? [cue] : [])) ?? NO_CUES,
    [drawn, passage],
  );

  if (seating.hand_over && viewer && viewer !== holder) {
    return <HandOver side={viewer} brief={brief} onReady={() => setHolder(viewer)} />;
  }
  const close = () => open(null);
  function showReport(shown: boolean) {
    setReportOpen(shown);
    chatting.show(shown && chatting.unread > 0);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only filters its controls' events.
    <div
      class={css.game}
      data-state={game.busy && !game.offline ? "busy" : mode}
      data-revision={game.playback.update.revision}
      data-reaction={prompt?.reaction || undefined}
      onClickCapture={dropSecondPress}
      onKeyDown={dropHeldEnter}
      data-report={reportOpen || undefined}
      style={{ "--motion": `${motionMs(speed)}ms` }}
    >
      <GameBar
        {...{ stage, game, open, reportOpen }}
        setReportOpen={showReport}
        unread={chatting.unread}
      />
      <main class={css.stage} data-drawn={drawn && (lesson?.drawn ?? "better")}>
        {drawn && <Arrowhead />}
        <PanelContext.Provider value={slots.panel}>
          <GameBoard
            game={info.id}
            scene={picture.scene}
            brief={brief}
            viewer={viewer}
            canAct={prompt !== null}
            prompt={prompt}
            hinted={drawn?.decision ?? hinting.decision}
            moment={stage.moment}
            cues={cues}
            motionMs={motionMs(speed)}
            decide={game.decide}
            ask={game.ask}
          />
        </PanelContext.Provider>
        {passage && <Caption passage={passage} />}
      </main>
      <PanelContext.Provider value={slots.panel}>
        <PromptPanel {...{ info, stage, game, replay, slots, hinting, open }} />
      </PanelContext.Provider>
      <section class={`${reportCss.report} ${css.log}`} aria-label="Battle report">
        {seating.remote ? <ChatTabs {...chatting} /> : <h2 class="eyebrow">Battle report</h2>}
        {chatting.shown ? <Chat game={game} /> : <Report brief={brief} passages={stage.report} />}
      </section>
      {dialog === "menu" && <Menu {...{ info, game, replay, speed, setSpeed, open }} />}
      {dialog === "briefing" && (
        <Dialog title={brief.title} onClose={close}>
          <Briefing brief={brief} info={info} />
        </Dialog>
      )}
      {dialog === "coach" && <Coach {...{ game, coaching, replay }} onClose={close} />}
      {dialog === "orders" && <StandingOrders game={game} onClose={close} />}
      {dialog === "invite" && (
        <Invite server={server} sides={brief.sides} host={seating.host} onClose={close} />
      )}
      {dialog === "concede" && <Concede game={game} onClose={close} />}
    </div>
  );
}
