import type { Decide, Opened, Update } from "@generated/shell";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { ApiError, api, CONFLICT, UNREACHABLE } from "../api";
import type { Reply } from "../board";
import { begin, nextFrame, type Playback, receive, skip } from "./playback";
import { frameMs, type Speed } from "./speed";

const RETRY_MS = 1000;
const SERVER_ERROR = 500;
const OVERTAKEN = "The game had moved on, perhaps in another tab. This is how it stands now.";

export interface Game {
  playback: Playback;
  /** Whether an input is on its way to the server. */
  busy: boolean;
  offline: boolean;
  /** Why the last input was not taken. */
  error: ApiError | null;
  decide(decision: unknown): Promise<boolean>;
  ask(query: unknown): Promise<Reply<unknown>>;
  undo(): void;
  skip(): void;
}

/** Keeps the page in step with the game on the server. */
export function useGame(id: string, opened: Opened, speed: Speed): Game {
  const paced = (playback: Playback) => (speed === "Instant" ? skip(playback) : playback);
  // Nobody has taken the screen yet, so where there are secrets there is nobody to show frames to.
  const restart = ({ update, seating }: Opened) =>
    seating.hand_over ? skip(begin(update)) : paced(begin(update));
  const [playback, setPlayback] = useState(() => restart(opened));
  const [error, setError] = useState<ApiError | null>(null);
  const [offline, setOffline] = useState(false);
  const [busy, setBusy] = useState(false);
  // State changes only at the next render, and a double click can come before that.
  const sending = useRef(false);
  const { revision } = playback.update;

  /** Whether or not a lost input arrived, the server's word settles it. */
  async function catchUp() {
    try {
      setPlayback(restart(await api.open(id)));
      setOffline(false);
    } catch (thrown) {
      const failure = ApiError.from(thrown);
      setOffline(failure.status === UNREACHABLE);
      if (failure.status !== UNREACHABLE) setError(failure);
    }
  }

  async function recover(failure: ApiError) {
    const { status } = failure;
    if (status === UNREACHABLE) return setOffline(true);
    setError(status === CONFLICT ? new ApiError(status, OVERTAKEN) : failure);
    if (status === CONFLICT || status >= SERVER_ERROR) await catchUp();
  }

  async function send(request: () => Promise<Update>): Promise<boolean> {
    if (sending.current) return false;
    sending.current = true;
    setBusy(true);
    setError(null);
    try {
      const update = await request();
      setPlayback((now) => paced(receive(now, update)));
      return true;
    } catch (thrown) {
      await recover(ApiError.from(thrown));
      return false;
    } finally {
      sending.current = false;
      setBusy(false);
    }
  }

  useEffect(() => {
    if (!offline) return;
    const timer = setInterval(catchUp, RETRY_MS);
    return () => clearInterval(timer);
  }, [offline]);

  const frame = playback.queue[0];
  useEffect(() => {
    if (!frame) return;
    const advance = () => setPlayback((now) => (now.queue[0] === frame ? nextFrame(now) : now));
    const timer = setTimeout(advance, frameMs(frame.passage, speed));
    return () => clearTimeout(timer);
  }, [frame, speed]);

  // Both change with the revision, which is how `usePreview` knows that its replies are out of date.
  const decide = useCallback(
    (decision: unknown) => send(() => api.decide(id, { revision, decision } as Decide)),
    [id, revision, speed],
  );
  const ask = useCallback(
    (query: unknown) =>
      api.ask(id, query).catch((thrown) => {
        recover(ApiError.from(thrown));
        return {};
      }),
    [id, revision, offline],
  );
  const undo = () => send(() => api.undo(id, { revision }));
  return { playback, busy, offline, error, decide, ask, undo, skip: () => setPlayback(skip) };
}
