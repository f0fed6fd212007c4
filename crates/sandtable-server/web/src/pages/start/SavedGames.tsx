import type { Listed } from "@generated/shell";
import { useState } from "preact/hooks";
import { useAccess } from "../../api/access";
import { api } from "../../api/client";
import { gameApi } from "../../api/game";
import { hostSeat } from "../../api/savedLinks";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { DeleteDialog } from "../../shared/games/DeleteDialog";
import { DownloadRecord } from "../../shared/games/DownloadRecord";
import { GameLink } from "../../shared/games/GameLink";
import css from "../../shared/games/gameList.module.css";
import { isSound, type Saved } from "./useSavedGames";
import type { Shared } from "./useSharedGames";

function Row({ game }: { game: Listed }) {
  const { is_member } = useAccess();
  if (!isSound(game)) {
    return (
      <p>
        <b>{game.damaged || "A game"}</b>
        <span class="soft">Damaged on the disk. A backup may hold it whole.</span>
      </p>
    );
  }
  return (
    <>
      <GameLink game={game} link={hostSeat(game)} isInClub={is_member} />
      {(game.finished || !game.seating.remote) && (
        <DownloadRecord server={gameApi(game.id)}>Download</DownloadRecord>
      )}
    </>
  );
}

export function SavedGames({ saved, shared }: { saved: Saved; shared: Shared }) {
  const { games, error, newer, older } = saved;
  const seats = newer ? [] : [...shared.inClub, ...shared.byLink];
  const [doomed, setDoomed] = useState<Listed | null>(null);
  const action = useAsyncAction();

  async function remove({ id }: Listed) {
    setDoomed(null);
    await action.run(() => api.delete(id));
    saved.refresh();
  }

  return (
    <section id="saved" class={css.saved} aria-label="Your games">
      <h2>Your games</h2>
      <Alert>{action.error ?? error ?? shared.error}</Alert>
      {games?.length === 0 && seats.length === 0 && !newer && (
        <p class="soft">None yet. Every game is saved here as you play it.</p>
      )}
      <ul>
        {seats.map((game) => (
          <li key={game.id}>
            <GameLink game={game} link={hostSeat(game)} isInClub={shared.inClub.includes(game)} />
          </li>
        ))}
        {games?.map((game) => (
          <li key={game.id}>
            <Row game={game} />
            <button type="button" class="text-button" onClick={() => setDoomed(game)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        {newer && <Button onClick={newer}>‹ Newer games</Button>}
        {older && <Button onClick={older}>Older games ›</Button>}
      </div>
      {doomed && (
        <DeleteDialog
          title="Delete this game?"
          onDelete={() => remove(doomed)}
          onClose={() => setDoomed(null)}
        >
          {isSound(doomed) ? `${doomed.title} (${doomed.progress})` : "The damaged game"} will be
          gone for good, unless you have downloaded it.
        </DeleteDialog>
      )}
    </section>
  );
}
