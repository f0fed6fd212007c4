import type { Selection } from "@generated/shell";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import { useAsyncAction } from "../../api/useAsyncAction";
import { useRefreshed } from "../../api/useLoaded";
import { contents, type Open, openStored, unsaved } from "./open";

export interface Saving {
  busy: boolean;
  error: string | null;
  /** What another tab or device has done to the stored list, if that needs the player's choice. */
  clash: "changed" | "deleted" | null;
  save(): void;
  saveAsNew(): void;
  /** Gives up the changes made here for the list as it is stored. */
  takeStored(): void;
}

/** Saves `open`, and follows what other tabs and devices do to the same list. */
export function useSaving(
  game: string,
  rules: Selection,
  open: Open,
  onChange: (open: Open) => void,
): Saving {
  const latest = useRef(open);
  latest.current = open;
  const { busy, error, run } = useAsyncAction();
  const [attempts, setAttempts] = useState(0);
  // A reply is only news if it was asked for after the revision that is open was stored.
  const { value: reply } = useRefreshed(async () => {
    const { id, revision } = latest.current;
    return { id, revision, stored: (await api.lists(game)).find((list) => list.id === id) };
  }, attempts);
  // What was last heard still holds while the server is away.
  const heard = useRef(reply);
  heard.current = reply ?? heard.current;
  const known = heard.current;
  const isCurrent = !busy && known?.id === open.id && known.revision === open.revision;
  const newer = isCurrent && known.stored?.revision !== open.revision ? known.stored : undefined;
  const isDeleted = isCurrent && !known.stored && open.revision > 0;
  const isUnchanged = open.saved === contents(open);

  async function store(list: Open) {
    const { id, revision, draft, limits } = list;
    const saving = api.saveList(game, { id, revision, text: JSON.stringify(draft), limits, rules });
    try {
      // The stored list has today's prices in it. Any change made meanwhile is kept, unsaved.
      const priced = await openStored(game, await saving, rules);
      const now = latest.current;
      onChange({ ...priced, ...changesSince(list, now), notes: now.notes });
    } finally {
      setAttempts((count) => count + 1);
    }
  }

  async function takeStored() {
    const before = latest.current;
    const stored = newer && (await openStored(game, newer, rules));
    if (stored && latest.current === before) onChange(stored);
  }

  useEffect(() => {
    if (newer && isUnchanged && !error) run(takeStored);
  }, [newer?.revision]);

  const clash = isDeleted ? "deleted" : newer && (!isUnchanged || error) ? "changed" : null;
  return {
    busy,
    // A clash explains a refusal, but not a server that is away.
    error: clash && reply ? null : error,
    clash,
    save: () => run(() => store(latest.current)),
    saveAsNew: () => run(() => store(unsaved(open.draft, open.notes, open.limits))),
    takeStored: () => run(takeStored),
  };
}

function changesSince(sent: Open, { draft, limits }: Open): Partial<Open> {
  return draft === sent.draft ? { limits } : { draft, limits };
}
