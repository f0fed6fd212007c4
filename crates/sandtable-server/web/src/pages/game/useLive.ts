import type { Opened, Remark } from "@generated/shell";
import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError, NOT_FOUND } from "../../api/client";
import type { GameApi, GameEvent } from "../../api/game";
import { complete } from "../../api/scenes";
import { loadLocal, saveLocal } from "../../kit/storage";
import { begin, nextFrame, type Playback, receive, skip, watched } from "./playback";
import { frameMs, type Speed } from "./speed";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

interface Received {
  opened: Opened;
  playback: Playback;
  chat: Remark[];
}

export interface Live extends Received {
  offline: boolean;
  skip(): void;
  /** Asks for the whole game again. */
  reconnect(): void;
}

/** Whether this page is on the screen. */
export function useVisible(): boolean {
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const follow = () => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  }, []);
  return visible;
}

function applyEvent(now: Received | null, event: GameEvent): Received | null {
  if (event.name === "opened") {
    const update = complete(event.data.update, null);
    // Nobody has taken the screen yet, so where there are secrets there is nobody to show frames to.
    const playback = event.data.seating.hand_over ? skip(begin(update)) : begin(update);
    return { opened: event.data, playback, chat: update.chat };
  }
  if (!now) return null;
  const update = complete(event.data, now.playback.update.picture);
  return { ...now, playback: receive(now.playback, update), chat: [...now.chat, ...update.chat] };
}

/**
 * Follows the game on the server, and plays back what happens. A browser allows few streams at
 * once, so a hidden page gives its own up, and is shown what it missed when it comes back.
 */
export function useLive(server: GameApi, speed: Speed): { live: Live | null; error?: ApiError } {
  const [received, setReceived] = useState<Received | null>(null);
  const [failure, setFailure] = useState<ApiError | null>(null);
  const [attempt, setAttempt] = useState(0);
  const visible = useVisible();
  const isInstant = useRef(false);
  isInstant.current = speed === "Instant";
  const storageKey = `seen.${server.id}.${server.key}`;
  const play = (change: (playback: Playback) => Playback) =>
    setReceived((now) => now && { ...now, playback: change(now.playback) });

  async function follow(stop: AbortSignal) {
    let pause = FIRST_RETRY_MS;
    function listen(event: GameEvent) {
      pause = FIRST_RETRY_MS;
      setFailure(null);
      setReceived((now) => applyEvent(now, event));
      if (isInstant.current) play(skip);
    }
    while (!stop.aborted) {
      const lost = await server.follow(loadLocal(storageKey), stop, listen).catch(ApiError.from);
      if (stop.aborted) return;
      if (lost) setFailure(lost);
      if (lost && isFinal(lost)) return;
      await new Promise((wake) => setTimeout(wake, pause));
      pause = Math.min(2 * pause, LONGEST_RETRY_MS);
    }
  }

  useEffect(() => {
    const stop = new AbortController();
    if (visible) follow(stop.signal);
    return () => stop.abort();
  }, [attempt, visible]);

  const frame = received?.playback.queue[0];
  useEffect(() => {
    if (!frame || !visible) return;
    const advance = () => play((now) => (now.queue[0] === frame ? nextFrame(now) : now));
    const timer = setTimeout(advance, frameMs(frame.passage, speed));
    return () => clearTimeout(timer);
  }, [frame, speed, visible]);

  const seen = received && watched(received.playback);
  useEffect(() => {
    if (seen !== null) saveLocal(storageKey, seen);
  }, [seen]);

  if (failure && (!received || isFinal(failure))) return { live: null, error: failure };
  const reconnect = () => setAttempt((count) => count + 1);
  return {
    live: received && { ...received, offline: !!failure, skip: () => play(skip), reconnect },
  };
}

/** Whether asking again is no use. A proxy's refusal, or a wrong address, may be put right. */
const isFinal = ({ status, cause }: ApiError) =>
  cause === "dead_link" || cause === "needs_key" || (status === NOT_FOUND && cause !== "proxy");
