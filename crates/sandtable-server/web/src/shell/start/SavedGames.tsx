import type { SavedGame } from "@generated/shell";
import { useEffect, useState } from "preact/hooks";
import { ApiError, api } from "../api";
import { Dialog } from "../Dialog";
import { DownloadRecord } from "../game/DownloadRecord";
import { gameApi } from "../game/gameApi";
import { Button } from "../kit/Button";
import { SIDES } from "../kit/sides";
import { type HeldLink, heldLinks, isYourMove } from "../remote/keyring";
import { links } from "../route";
import { type Loaded, useLoaded } from "../useLoaded";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const REFRESH_MS = 10_000;

/** As `useLoaded`, and again every so often, since others may be playing. */
export function useRefreshed<T>(load: () => Promise<T>, key = 0): Loaded<T> {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((count) => count + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return useLoaded(load, `${key} ${ticks}`);
}

function players({ seating, sides }: SavedGame, link: HeldLink | undefined): string {
  const people = SIDES.filter((side) => seating.seats[side] === "person");
  const yours = seating.remote ? link?.side : people.length === 1 && people[0];
  const who = yours ? `You as ${sides[yours]}` : `${sides.a} against ${sides.b}`;
  return seating.remote ? `${who}, by link` : who;
}

/** A row of a list of games. `link` is this browser's way into a remote one. */
export function GameLink({ game, link }: { game: SavedGame; link: HeldLink | undefined }) {
  return (
    <a href={links.game(game.id, link?.key)}>
      <b>{game.title}</b>
      <span class={game.finished ? "soft" : "unfinished"}>
        {isYourMove(game, link?.side) && <span class="your-move">Your move</span>}
        {game.progress}
      </span>
      <small class="soft">
        {players(game, link)}
        {game.played_at !== null && ` · ${WHEN.format(game.played_at * 1000)}`}
      </small>
    </a>
  );
}

export function SavedGames() {
  const [deletions, setDeletions] = useState(0);
  const { value: games, error } = useRefreshed(api.games, deletions);
  const seats = heldLinks().filter(({ side }) => side);
  const [doomed, setDoomed] = useState<SavedGame | null>(null);
  const [failure, setFailure] = useState<Error | null>(null);

  async function remove({ id }: SavedGame) {
    setDoomed(null);
    setFailure(await api.delete(id).catch(ApiError.from));
    setDeletions((count) => count + 1);
  }

  return (
    <section class="saved" aria-label="Your games">
      <h2>Your games</h2>
      {(failure ?? error) && <p class="alert">{(failure ?? error)?.message}</p>}
      {games?.length === 0 && (
        <p class="soft">None yet. Every game is saved here as you play it.</p>
      )}
      <ul>
        {games?.map((game) => (
          <li key={game.id}>
            <GameLink game={game} link={seats.find(({ id }) => id === game.id)} />
            {(game.finished || !game.seating.remote) && (
              <DownloadRecord class="text-button" server={gameApi(game.id)}>
                Download
              </DownloadRecord>
            )}
            <button type="button" class="text-button" onClick={() => setDoomed(game)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog title="Delete this game?" onClose={() => setDoomed(null)}>
          <p>
            {doomed.title} ({doomed.progress}) will be gone for good, unless you have downloaded it.
          </p>
          <Button kind="danger" onClick={() => remove(doomed)}>
            Delete it
          </Button>
        </Dialog>
      )}
    </section>
  );
}
