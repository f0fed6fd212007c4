import type { SavedGame } from "@generated/shell";
import { isYourMove, type Way } from "../../api/savedLinks";
import { links } from "../../kit/route";
import { SIDES, seatName } from "../../kit/sides";
import css from "./gameList.module.css";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function players({ seating, sides, names }: SavedGame, link: Way | undefined): string {
  const people = SIDES.filter((side) => seating.seats[side] === "person");
  const yours = seating.remote ? link?.side : people.length === 1 && people[0];
  const [a, b] = SIDES.map((side) => seatName(names[side], sides[side]));
  const opponent = names[yours === "a" ? "b" : "a"];
  return yours
    ? `You as ${sides[yours]}${opponent && ` against ${opponent}`}`
    : `${a} against ${b}`;
}

interface Props {
  game: SavedGame;
  /** This browser's way into a remote one. */
  link: Way | undefined;
  /** Whether, if it is remote, it came of a challenge. */
  isInClub?: boolean;
}

/** A row of a list of games. */
export function GameLink({ game, link, isInClub }: Props) {
  return (
    <a href={links.game(game.id, link?.key)}>
      <b>{game.title}</b>
      <span class={game.finished ? "soft" : css.unfinished}>
        {isYourMove(game, link?.side) && <span class={css.yourMove}>Your move</span>}
        {game.progress}
      </span>
      <small class="soft">
        {players(game, link)}
        {game.seating.remote && !isInClub && ", by link"}
        {game.played_at !== null && ` · ${WHEN.format(game.played_at * 1000)}`}
      </small>
    </a>
  );
}
