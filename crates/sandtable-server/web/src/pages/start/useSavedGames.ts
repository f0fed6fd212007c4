import type { Listed, SavedGame } from "@generated/shell";
import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { useRefreshed } from "../../api/useLoaded";

const PAGE = 20;

export interface Saved {
  /** The page that is shown, once it has come. */
  games: Listed[] | undefined;
  /** The sound games of the first page, whichever is shown. */
  latest: SavedGame[];
  error: string | undefined;
  /** Each turns to that page, if there is one. */
  newer: (() => void) | null;
  older: (() => void) | null;
  refresh(): void;
}

export const isSound = (game: Listed): game is SavedGame => !("damaged" in game);

/** The stored games, a page at a time. */
export function useSavedGames(): Saved {
  const [skip, setSkip] = useState(0);
  const [requests, setRequests] = useState(0);
  const refresh = () => setRequests((count) => count + 1);
  const { value, error } = useRefreshed(async () => {
    // One more than is shown tells whether there is another page.
    const first = await api.games(0, PAGE + 1);
    return { first, shown: skip > 0 ? await api.games(skip, PAGE + 1) : first };
  }, requests);
  const turnTo = (first: number) => () => {
    setSkip(first);
    refresh();
    document.getElementById("saved")?.scrollIntoView();
  };
  return {
    games: value?.shown.slice(0, PAGE),
    latest: value?.first.filter(isSound) ?? [],
    error: error?.message,
    newer: skip > 0 ? turnTo(skip - PAGE) : null,
    older: value && value.shown.length > PAGE ? turnTo(skip + PAGE) : null,
    refresh,
  };
}
