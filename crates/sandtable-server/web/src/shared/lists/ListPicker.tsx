import type { ListFile, OpenedList, Selection } from "@generated/shell";
import { useEffect, useState } from "preact/hooks";
import { ApiError, api, listFile } from "../../api/client";
import { useLoaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Select } from "../../kit/Select";
import { FileButton } from "../FileButton";
import css from "./ListPicker.module.css";
import { openList, sheetOf } from "./lists";

interface Props {
  game: string;
  rules: Selection;
  /** The text of a list that has been picked already. */
  picked?: string;
  /** Folds away what is amiss with the list. */
  quiet?: boolean;
  onPick(list: OpenedList): void;
}

/** Picks one of the player's stored lists, or a file, and shows what is amiss with it. */
export function ListPicker({ game, rules, picked, quiet = false, onPick }: Props) {
  const { value: stored = [] } = useLoaded(() => api.lists(game), game);
  const [list, setList] = useState<OpenedList | null>(null);
  const [failure, setFailure] = useState("");

  async function open(file: ListFile | Promise<ListFile>, then?: Props["onPick"]) {
    try {
      const opened = await openList(game, await file, rules);
      setList(opened);
      setFailure("");
      then?.(opened);
    } catch (thrown) {
      setFailure(ApiError.from(thrown).message);
    }
  }

  useEffect(() => {
    if (picked) open({ text: picked });
  }, []);

  const sheet = list && sheetOf(list);
  const remarks = sheet ? [...sheet.problems, ...sheet.warnings] : [];
  const prompt = stored.length > 0 ? "Choose a saved list" : "No saved lists yet";
  return (
    <div class={css.listPicker}>
      <Select
        label="Saved list"
        prompt={list ? `${list.title} (${list.summary})` : prompt}
        options={stored.map(({ title, summary, text }) => [text, `${title} (${summary})`])}
        onChange={(text) => open({ text }, onPick)}
      />
      <FileButton class="button" onUnread={(file) => open(listFile(file), onPick)}>
        Open a list
      </FileButton>
      <Alert>{failure}</Alert>
      {remarks.length > 0 && (
        <details class="notice" open={!quiet}>
          <summary>About this list ({remarks.length})</summary>
          {remarks.map(({ message }, index) => (
            <p key={index}>{message}</p>
          ))}
        </details>
      )}
    </div>
  );
}
