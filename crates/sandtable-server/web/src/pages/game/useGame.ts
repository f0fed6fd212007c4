import type { Decide, Rolled } from "@generated/shell";
import { useCallback, useRef, useState } from "preact/hooks";
import { ApiError, CONFLICT, TOO_MANY_REQUESTS } from "../../api/client";
import type { GameApi } from "../../api/game";
import type { BoardProps, Reply } from "../../games/shared/board";
import { loadLocal, saveLocal } from "../../kit/storage";
import type { Live } from "./useLive";

const OUT_OF_DATE = "The game had moved on, perhaps in another tab. This is how it stands now.";
/** How long a preview waits when a drag has outrun the server's limit on requests. */
const RETRY_MS = 100;

/** More inputs than anybody takes back in a row. */
const MOST_JOINED = 40;

export interface Game extends Live, Pick<BoardProps, "decide" | "ask"> {
  server: GameApi;
  /** Whether an input has been sent, and what came of it has yet to arrive. */
  busy: boolean;
  /** Why the last input was not taken. */
  error: ApiError | null;
  roll(rolled: Rolled): void;
  undo(): void;
}

/** Sends the player's inputs. What comes of them arrives through `live`. */
export function useGame(server: GameApi, live: Live): Game {
  const { revision } = live.playback.update;
  const [error, setError] = useState<ApiError | null>(null);
  const [sentAt, setSentAt] = useState<number | null>(null);
  // State changes only at the next render, and a double click can come before that.
  const answered = useRef<number | null>(null);
  /** For each of the latest inputs from this browser, whether it completed the one before it. */
  const joinedKey = `joined.${server.id}.${server.key}`;
  const joined = () => loadLocal<boolean[]>(joinedKey) ?? [];

  async function send(request: () => Promise<unknown>): Promise<boolean> {
    if (answered.current === revision) return false;
    answered.current = revision;
    setSentAt(revision);
    setError(null);
    live.skip();
    try {
      await request();
      return true;
    } catch (thrown) {
      const failure = ApiError.from(thrown);
      answered.current = null;
      setSentAt(null);
      // Whether or not a lost input arrived, the game is read afresh.
      if (failure.status === CONFLICT || failure.isOutage) live.reconnect();
      if (failure.status === CONFLICT) setError(new ApiError(CONFLICT, OUT_OF_DATE));
      else if (!failure.isOutage) setError(failure);
      return false;
    }
  }

  function enter(request: () => Promise<unknown>, completes = false): Promise<boolean> {
    return send(() => {
      // Noted first, since the page may show the result, and be reloaded, before the reply comes.
      const before = joined();
      saveLocal(joinedKey, [...before, completes].slice(-MOST_JOINED));
      return request().catch((why) => {
        saveLocal(joinedKey, before);
        throw why;
      });
    });
  }

  function undo() {
    const inputs = joined().at(-1) ? 2 : 1;
    const takeBack = (count: number) =>
      server
        .undo({ revision, inputs: count })
        .then(() => saveLocal(joinedKey, joined().slice(0, -count)));
    // A roll may have come between the two, and then only the second can be taken back.
    send(() => takeBack(inputs).catch((why) => (inputs > 1 ? takeBack(1) : Promise.reject(why))));
  }

  async function preview(query: unknown): Promise<Reply<unknown>> {
    try {
      return await server.ask(query);
    } catch (thrown) {
      const failure = ApiError.from(thrown);
      if (failure.status === TOO_MANY_REQUESTS) {
        return new Promise((wake) => setTimeout(wake, RETRY_MS, query)).then(preview);
      }
      if (!failure.isOutage) setError(failure);
      return {};
    }
  }

  // Both change with the revision, which is how `usePreview` knows that its replies are out of date.
  const decide = useCallback(
    (decision: unknown, completes?: "completes the last") =>
      enter(() => server.decide({ revision, decision } as Decide), completes !== undefined),
    [revision],
  );
  const ask = useCallback(preview, [revision, live.offline]);
  const roll = (rolled: Rolled) => enter(() => server.roll({ revision, rolled }));
  return { ...live, server, busy: sentAt === revision, error, decide, ask, roll, undo };
}
