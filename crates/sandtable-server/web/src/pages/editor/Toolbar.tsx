import type { GameInfo } from "@generated/shell";
import { useEffect, useState } from "preact/hooks";
import { useAccess } from "../../api/access";
import { editorApi } from "../../api/editor";
import { lab } from "../../api/lab";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { newId } from "../../kit/newId";
import { links } from "../../kit/route";
import { Select } from "../../kit/Select";
import { saveFile } from "../../kit/saveFile";
import { Tabs } from "../../kit/Tabs";
import { followEdit, offerBattle } from "../../shared/games/battle";
import { openPosition } from "../../shared/games/position";
import { rulesToKeep } from "../../shared/games/scenarios";
import { NO_CHANGES } from "../../shared/rules/switches";
import type { Shared } from "../../shared/sharing/link";
import { Share } from "../../shared/sharing/Share";
import { type Fields, idOf, isSame, textOf, unlessEmpty } from "./document";
import { type Draft, hasChanges, redone, undone, type Version } from "./draft";
import css from "./editor.module.css";
import { Opening } from "./Opening";
import { useEditor } from "./useEditor";

/** Enough to tell a lopsided scenario within minutes. The Lab's own form can play more. */
const PAIRS = 200;

interface Props {
  games: GameInfo[];
  blank(): Promise<Version>;
  onOpen(draft: Draft): void;
}

/** What can be done with the draft as a whole. */
export function Toolbar({ games, blank, onOpen }: Props) {
  const { game, choice, isBoard, draft, document, setDraft, set, judge } = useEditor();
  const keeping = useAsyncAction();
  // Apart from `keeping`, so that Play is not dropped while a save is on its way.
  const leaving = useAsyncAction();
  /** The version that could not be played. */
  const [refused, setRefused] = useState<Fields | null>(null);
  useUndoKeys();

  async function save({ id, revision }: Pick<Draft, "id" | "revision">) {
    const { text } = await judge();
    const rules = rulesToKeep(choice);
    const stored = await editorApi.save(game.id, { id, revision, is_board: isBoard, text, rules });
    if (revision > 0) followEdit(draft.safeText, text);
    const saved = { id, revision: stored.revision, safeText: text, safeRules: rules };
    setDraft((latest) => (latest.id === draft.id ? { ...latest, ...saved } : latest));
  }

  async function download() {
    const name = idOf(document.title).replace(/[^\p{L}\p{N}-]/gu, "") || "scenario";
    saveFile(`${name.slice(0, 80)}.toml`, new Blob([(await judge()).text]));
  }

  const shared = async (): Promise<Shared> => ({
    kind: isBoard ? "board" : "scenario",
    game: game.id,
    title: textOf(document.title) || "Untitled",
    text: (await judge()).text,
    rules: isBoard ? NO_CHANGES : choice.rules,
  });

  /** Hands `work` the scenario's file, if it can be played. */
  const ifPlayable = (work: (scenario: string) => unknown) => () =>
    leaving.run(async () => {
      const { text, problems } = await judge();
      if (problems.length === 0) return work(text);
      setRefused(document);
    });

  const play = ifPlayable((scenario_file) => {
    offerBattle({ game: game.id, source: { scenario_file } });
    location.hash = links.start;
  });

  const { is_host } = useAccess();
  const measure = ifPlayable(async (scenario) => {
    const question = { balance: { scenario } };
    const bots = { a: "mixed", b: "mixed" };
    const plan = { question, rules: choice.rules, bots, games: PAIRS, seed: 1 };
    location.hash = links.lab(game.id, (await lab.start({ game: game.id, plan })).id);
  });

  const arrange = ifPlayable((scenario_file) =>
    openPosition({ source: { scenario_file }, rules: choice.rules }),
  );

  const others = { copy: () => save({ id: newId(), revision: 0 }), download };
  const isSaved =
    draft.revision > 0 &&
    !hasChanges(draft) &&
    (isBoard || isSame(draft.safeRules, rulesToKeep(choice)));
  return (
    <header class={css.toolbar}>
      <div class={css.heading}>
        <h1>{isBoard ? "Board" : "Editor"}</h1>
        {isBoard ? (
          <a href={links.editor(game.id)}>Back to the scenario</a>
        ) : (
          <Tabs label="Game" tabs={games} current={game.id} href={links.editor} />
        )}
        <input
          aria-label="Title"
          placeholder="Title"
          value={textOf(document.title)}
          onInput={(event) => set(["title"], unlessEmpty(event.currentTarget.value), "typed")}
        />
      </div>
      <div class="row">
        <Opening blank={blank} onOpen={onOpen} />
        <Button kind={isBoard ? "primary" : "plain"} onClick={() => keeping.run(() => save(draft))}>
          {isSaved ? "Saved ✓" : "Save"}
        </Button>
        <Share thing={shared} />
        <Select<keyof typeof others>
          label="More"
          prompt="More"
          class={css.more}
          options={[
            ["copy", "Save as a copy"],
            ["download", "Download the file"],
          ]}
          onChange={(picked) => keeping.run(others[picked])}
        />
      </div>
      {!isBoard && (
        <div class="row">
          <Button kind="primary" onClick={play}>
            Play
          </Button>
          {is_host && <Button onClick={measure}>Is it fair?</Button>}
          <Button onClick={arrange}>Set up a position</Button>
        </div>
      )}
      <Alert>{keeping.error ?? leaving.error}</Alert>
      <Alert>
        {refused === document ? "It cannot be played until its problems are mended." : null}
      </Alert>
      {draft.notice && <p class="notice">{draft.notice}</p>}
    </header>
  );
}

/** A box that is being typed in has an undo of its own. */
function useUndoKeys() {
  const { setDraft } = useEditor();
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const key = event.key?.toLowerCase();
      const isTyping = (event.target as Element).matches("textarea, input:not([type=checkbox])");
      if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      setDraft(key === "y" || event.shiftKey ? redone : undone);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
