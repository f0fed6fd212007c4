/** A battle as it is stored, and the one way to change it. */

import type { CompanionScreen, Correction, Input, UnitId, UnitSheet } from "@generated/companion";
import type { ShownCompanion } from "@generated/shell";
import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { ApiError, CONFLICT } from "../../api/client";
import { companionApi } from "../../api/companion";

const MOVED_ON =
  "That was not entered: the battle had moved on, perhaps in another tab. This is how it stands.";

export interface Battle {
  screen: CompanionScreen;
  /** Why the last input was not taken. */
  error: ApiError | null;
  unit(id: UnitId): UnitSheet;
  enter(input: Input): void;
  correct(correction: Correction): void;
}

export const BattleContext = createContext<Battle | null>(null);

export function useBattle(): Battle {
  const battle = useContext(BattleContext);
  if (!battle) throw new Error("There is no battle here.");
  return battle;
}

/** Nothing is shown until the host has stored it. An input names the revision that it answers. */
export function useStoredBattle(game: string, id: string) {
  const api = companionApi(game);
  const [shown, setShown] = useState<ShownCompanion | null>(null);
  const [error, setError] = useState<ApiError | null>(null);
  const [busy, setBusy] = useState(false);
  // A second press can come before the first has been drawn.
  const isEntering = useRef(false);

  const show = (next: ShownCompanion) =>
    setShown((old) => (old && old.revision >= next.revision ? old : next));
  const fail = (thrown: unknown) => setError(ApiError.from(thrown));
  const load = () => api.open(id).then(show, fail);

  useEffect(() => {
    const comeBack = () => document.hidden || load();
    load();
    document.addEventListener("visibilitychange", comeBack);
    return () => document.removeEventListener("visibilitychange", comeBack);
  }, []);

  async function enter(input: Input) {
    if (!shown || isEntering.current) return;
    isEntering.current = true;
    setBusy(true);
    try {
      show(await api.enter(shown, input));
      setError(null);
    } catch (thrown) {
      const isStale = ApiError.from(thrown).status === CONFLICT;
      fail(isStale ? new ApiError(CONFLICT, MOVED_ON) : thrown);
      if (isStale) await load();
    }
    isEntering.current = false;
    setBusy(false);
  }

  const screen = shown?.screen as CompanionScreen | undefined;
  const battle: Battle | undefined = screen && {
    screen,
    error,
    unit(wanted) {
      const unit = screen.units[wanted];
      if (!unit) throw new Error(`The battle has no unit ${wanted}.`);
      return unit;
    },
    enter,
    correct: (correct) => enter({ correct }),
  };
  return { shown, battle, error, busy };
}
