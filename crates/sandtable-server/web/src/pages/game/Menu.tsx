import type { GameInfo } from "@generated/shell";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { links } from "../../kit/route";
import { DownloadRecord } from "../../shared/games/DownloadRecord";
import { NotifyMe } from "../../shared/notices/NotifyMe";
import css from "./dialogs.module.css";
import pageCss from "./GamePage.module.css";
import { useMayInvite } from "./Invite";
import { SPEEDS, type Speed } from "./speed";
import { EditPosition } from "./TryAgain";
import type { Game } from "./useGame";
import type { Replay } from "./useReplay";

/** The dialogs of the game page, of which one is open at a time. */
export type DialogName = "menu" | "briefing" | "orders" | "invite" | "concede" | "coach";

interface Props {
  info: GameInfo;
  game: Game;
  replay: Replay;
  speed: Speed;
  setSpeed(speed: Speed): void;
  open(dialog: DialogName | null): void;
}

export function Menu({ info, game, replay, speed, setSpeed, open }: Props) {
  const { viewer, winner, withholds_record } = game.playback.update;
  const { remote } = game.opened.seating;
  const mayInvite = useMayInvite(game);
  function lookBack() {
    game.skip();
    replay.go(game.playback.log.length);
    open(null);
  }
  return (
    <Dialog title="Menu" onClose={() => open(null)}>
      <div class={css.menu}>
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
          <Button onClick={() => open("briefing")}>Read the briefing</Button>
          <Button onClick={lookBack}>Look back through it</Button>
        </div>
        <div class="row">
          {mayInvite && <Button onClick={() => open("invite")}>Invite</Button>}
          {viewer && !winner && (
            <>
              <Button onClick={() => open("orders")}>Standing orders</Button>
              <Button onClick={() => open("concede")}>Concede</Button>
            </>
          )}
        </div>
        {remote && viewer && !winner && <NotifyMe />}
        <div class={css.links}>
          {!withholds_record && (
            <DownloadRecord server={game.server}>Download the record</DownloadRecord>
          )}
          <EditPosition game={game} passages={replay.step ?? game.playback.log.length} />
          <a href={links.rules(info.id)} target="_blank" rel="noreferrer">
            Rules reference
          </a>
          <a href={links.start}>Leave (the game is saved)</a>
        </div>
        {withholds_record && (
          <p class="soft">
            The record could give away a secret, so it comes once the game is over.
          </p>
        )}
        <p class={`soft ${pageCss.wideOnly}`}>
          Keys: 1 to 9 pick a choice, ? gives a hint, Space skips ahead, Ctrl+Z undoes. On the
          board, arrows pan, + and − zoom, and 0 shows it all.
        </p>
      </div>
    </Dialog>
  );
}

export function Concede({ game, onClose }: { game: Game; onClose(): void }) {
  const action = useAsyncAction();
  const { viewer } = game.playback.update;
  const concede = () => action.run(() => game.server.concede().then(onClose));
  return (
    <Dialog title="Concede the battle?" onClose={onClose}>
      <p>It ends at once as a defeat for {viewer && game.opened.brief.sides[viewer]}, for good.</p>
      <Alert>{action.error}</Alert>
      <Button kind="danger" onClick={concede}>
        Concede it
      </Button>
    </Dialog>
  );
}
