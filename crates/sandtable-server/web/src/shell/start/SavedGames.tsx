import "./saved.css";
import type { Listed, SavedGame } from "@generated/shell";
import { useState } from "preact/hooks";
import { api } from "../api";
import { Dialog } from "../Dialog";
import { DownloadRecord } from "../game/DownloadRecord";
import { gameApi } from "../game/gameApi";
import { Alert } from "../kit/Alert";
import { Button } from "../kit/Button";
import { SIDES } from "../kit/sides";
import { type HeldLink, heldSeat, isYourMove } from "../remote/keyring";
import { links } from "../route";
import { useErrand } from "../useErrand";
import { isSound, type Saved } from "./useSavedGames";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function players({ seating, sides, names }: SavedGame, link: HeldLink | undefined): string {
  const people = SIDES.filter((side) => seating.seats[side] === "person");
  const yours = seating.remote ? link?.side : people.length === 1 && people[0];
  const [a, b] = SIDES.map((side) =>
    names[side] ? `${names[side]} (${sides[side]})` : sides[side],
  );
  const opponent = names[yours === "a" ? "b" : "a"];
  const who = yours
    ? `You as ${sides[yours]}${opponent && ` against ${opponent}`}`
    : `${a} against ${b}`;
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

function Row({ game }: { game: Listed }) {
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
      <GameLink game={game} link={heldSeat(game.id)} />
      {(game.finished || !game.seating.remote) && (
        <DownloadRecord class="text-button" server={gameApi(game.id)}>
          Download
        </DownloadRecord>
      )}
    </>
  );
}

export function SavedGames({ saved }: { saved: Saved }) {
  const { games, error, newer, older } = saved;
  const [doomed, setDoomed] = useState<Listed | null>(null);
  const errand = useErrand();

  async function remove({ id }: Listed) {
    setDoomed(null);
    await errand.run(() => api.delete(id));
    saved.refresh();
  }

  return (
    <section id="saved" class="saved" aria-label="Your games">
      <h2>Your games</h2>
      <Alert>{errand.error ?? error}</Alert>
      {games?.length === 0 && !newer && (
        <p class="soft">None yet. Every game is saved here as you play it.</p>
      )}
      <ul>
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
        <Dialog title="Delete this game?" onClose={() => setDoomed(null)}>
          <p>
            {isSound(doomed) ? `${doomed.title} (${doomed.progress})` : "The damaged game"} will be
            gone for good, unless you have downloaded it.
          </p>
          <Button kind="danger" onClick={() => remove(doomed)}>
            Delete it
          </Button>
        </Dialog>
      )}
    </section>
  );
}
