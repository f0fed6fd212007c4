import type { Draft } from "@generated/armies";
import { useMemo } from "preact/hooks";
import type { Open } from "./open";

/** Changes the units of `open`, and takes changes back as far as the last save. */
export function useUndo(open: Open, onChange: (open: Open) => void) {
  const earlier = useMemo<Draft[]>(() => [], [open.id, open.revision]);
  return {
    canUndo: earlier.length > 0,
    change(draft: Draft) {
      earlier.push(open.draft);
      onChange({ ...open, draft });
    },
    undo() {
      const draft = earlier.pop();
      if (draft) onChange({ ...open, draft: { ...draft, name: open.draft.name } });
    },
  };
}
