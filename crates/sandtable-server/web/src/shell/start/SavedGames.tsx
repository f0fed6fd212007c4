import type { SavedGame } from "@generated/shell";
import { useState } from "preact/hooks";
import { ApiError, api } from "../api";
import { Dialog } from "../Dialog";
import { Button } from "../kit/Button";
import { SIDES } from "../kit/sides";
import { links } from "../route";
import { useLoaded } from "../useLoaded";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function players({ seating, sides }: SavedGame): string {
  const [only, second] = SIDES.filter((side) => seating.seats[side] === "person");
  return only && !second ? `You as ${sides[only]}` : `${sides.a} against ${sides.b}`;
}

export function SavedGames() {
  const [deletions, setDeletions] = useState(0);
  const { value: games, error } = useLoaded(api.games, deletions);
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
            <a href={links.game(game.id)}>
              <b>{game.title}</b>
              <span class={game.finished ? "soft" : "unfinished"}>{game.progress}</span>
              <small class="soft">
                {players(game)} · {WHEN.format(game.played_at * 1000)}
              </small>
            </a>
            <a class="text-button" href={api.recordUrl(game.id)} download>
              Download
            </a>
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
