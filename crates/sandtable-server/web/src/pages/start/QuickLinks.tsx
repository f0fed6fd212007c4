import type { GameInfo, Offer, SavedGame } from "@generated/shell";
import { hostSeat } from "../../api/savedLinks";
import { links } from "../../kit/route";
import css from "./QuickLinks.module.css";

interface Props {
  games: GameInfo[];
  current: GameInfo;
  /** The latest first. */
  saved: SavedGame[];
  /** The latest of them in which a friend waits for the player. */
  awaited: SavedGame | undefined;
  /** How many the player may accept. */
  challenges: number;
  choose(offer: Offer): void;
}

const isPlayable = (game: SavedGame) => !game.finished && (!game.seating.remote || hostSeat(game));

const scrollToId = (id: string) => document.getElementById(id)?.scrollIntoView();

/** The chosen battle fills a screen, so this says what lies below it. */
export function QuickLinks({ games, current, saved, awaited, challenges, choose }: Props) {
  const resumed = awaited ?? saved.find(isPlayable);
  return (
    <div class={css.quickLinks}>
      <div>
        {games.map(({ id, title, scenarios: [first] }) => (
          <button
            key={id}
            type="button"
            class="eyebrow"
            aria-pressed={id === current.id}
            onClick={() => first && choose(first)}
          >
            {title}
          </button>
        ))}
        <button type="button" onClick={() => scrollToId(current.id)}>
          Other battles ↓
        </button>
      </div>
      {saved.length + challenges > 0 && (
        <div>
          {challenges > 0 && (
            <a href={links.club()}>
              <b>{challenges === 1 ? "A challenge waits" : `${challenges} challenges wait`}</b>
            </a>
          )}
          {resumed && (
            <a href={links.game(resumed.id, hostSeat(resumed)?.key)}>
              <b>{awaited ? "Your move" : "Resume"}:</b> {resumed.title}, {resumed.progress}
            </a>
          )}
          <button type="button" onClick={() => scrollToId("saved")}>
            Your games ↓
          </button>
        </div>
      )}
    </div>
  );
}
