import type { ListFile, OpenedList, Selection } from "@generated/shell";
import { useState } from "preact/hooks";
import { ApiError, api, listFile } from "../api";
import { useLoaded } from "../useLoaded";

interface Props {
  game: string;
  rules: Selection;
  onPick(list: OpenedList): void;
}

/** Picks one of the player's stored lists, or a file, and shows what is amiss with it. */
export function ListPicker({ game, rules, onPick }: Props) {
  const { value: stored = [] } = useLoaded(() => api.lists(game), game);
  const [remarks, setRemarks] = useState<string[]>([]);

  async function open(file: ListFile | Promise<ListFile>) {
    try {
      const terms = { rules, nation: null, points: null, event: null };
      const list = await api.openList(game, { file: await file, terms });
      setRemarks(list.remarks);
      onPick(list);
    } catch (thrown) {
      setRemarks([ApiError.from(thrown).message]);
    }
  }

  return (
    <div class="list-picker">
      <select
        aria-label="Saved list"
        onChange={(event) => open({ text: event.currentTarget.value })}
      >
        <option value="" hidden>
          {stored.length > 0 ? "Choose a saved list" : "No saved lists yet"}
        </option>
        {stored.map(({ id, title, summary, text }) => (
          <option key={id} value={text}>
            {title} ({summary})
          </option>
        ))}
      </select>
      <input
        type="file"
        aria-label="List file"
        onChange={({ currentTarget: { files } }) => files?.[0] && open(listFile(files[0]))}
      />
      {remarks.length > 0 && (
        <details class="notice" open>
          <summary>About this list</summary>
          {remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
        </details>
      )}
    </div>
  );
}
