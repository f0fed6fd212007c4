import type { Side } from "@generated/shell";
import { percent } from "../../kit/percent";
import { seatName } from "../../kit/sides";
import type { Stage } from "./stage";
import { rollInstruction } from "./Throw";
import type { Game } from "./useGame";
import type { Lesson } from "./useReplay";

interface Headline {
  side?: Side | undefined;
  status: string;
  instruction: string | undefined;
}

export function playerName({ opened, playback }: Game, side: Side): string {
  return seatName(playback.update.names[side], opened.brief.sides[side]);
}

export function isComputerToMove({ opened, playback: { update } }: Game): boolean {
  const side = update.picture.to_decide;
  return side !== null && opened.seating.seats[side] !== "person";
}

function result({ opened, playback: { update } }: Game): string {
  const { winner } = update;
  return winner && winner !== "draw" ? `Victory for ${opened.brief.sides[winner]}` : "A draw";
}

/** Why the game ended as it did. The headline has the result. */
export function verdict(game: Game, stage: Stage): string {
  const { conceded } = game.playback.update;
  if (conceded) return `Conceded by ${playerName(game, conceded)}.`;
  const closing = stage.report.at(-1)?.lines.findLast(({ tone }) => tone === "heading")?.text;
  const repeated = `${result(game)}: `;
  if (!closing?.startsWith(repeated)) return closing ?? stage.picture.progress;
  return closing.slice(repeated.length).replace(/^./, (first) => first.toUpperCase());
}

/** Whose move it is and what to do. `fromBoard` replaces the prompt's own text. */
export function headline(
  game: Game,
  stage: Stage,
  fromBoard: string | null,
  lesson: Lesson | undefined,
): Headline {
  const { picture, viewer, passage } = stage;
  const { update, missed } = game.playback;
  const names = game.opened.brief.sides;
  switch (stage.mode) {
    case "offline":
      return {
        status: "Reconnecting…",
        instruction:
          "Sandtable is not answering. Your game is saved and will go on when it is back.",
      };
    case "replaying": {
      if (lesson) {
        const { side, progress, cost } = lesson.mistake;
        const instruction = `${names[side]} gave up ${percent(cost)} here`;
        return { side, status: `The coach · ${progress}`, instruction };
      }
      const next = picture.to_decide ? ` · ${names[picture.to_decide]} to decide` : "";
      return { status: `Looking back${next}`, instruction: picture.progress };
    }
    case "over": {
      const side = update.winner === "draw" ? undefined : (update.winner ?? undefined);
      const fate = viewer === side ? "You have won" : "You have lost";
      const status = side && viewer ? fate : "The battle is over";
      return { side, status, instruction: result(game) };
    }
    case "playing": {
      const side = passage?.lines.find((line) => line.side)?.side;
      const instruction = missed > 0 ? "Since you last looked…" : "Watch the table…";
      return { side, status: side ? names[side] : "The battle goes on", instruction };
    }
    case "waiting": {
      const side = update.awaits ?? undefined;
      if (update.trouble) return { status: "Held up", instruction: "The game cannot go on" };
      if (!side) return { status: "The dice", instruction: "Waiting for a player to roll…" };
      const instruction = isComputerToMove(game)
        ? "The computer is thinking…"
        : `Waiting for ${playerName(game, side)}…`;
      return {
        side,
        status: `${viewer ? "Their move" : "Watching"} · ${names[side]}`,
        instruction,
      };
    }
    case "rolling": {
      const side = update.awaits ?? undefined;
      const instruction = update.throw ? rollInstruction(update.throw.roll) : undefined;
      return { side, status: side ? `The dice · ${names[side]}` : "The dice", instruction };
    }
    case "deciding": {
      const side = viewer ?? undefined;
      const turn = picture.prompt?.reaction ? "React now" : "Your move";
      const instruction = fromBoard ?? picture.prompt?.text;
      return { side, status: side ? `${turn} · ${names[side]}` : turn, instruction };
    }
  }
}
