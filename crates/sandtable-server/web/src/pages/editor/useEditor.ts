import type { Judgement, PlacedProblem } from "@generated/editor";
import type { Brief, GameInfo } from "@generated/shell";
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import { editorApi } from "../../api/editor";
import { type Loaded, useLoaded } from "../../api/useLoaded";
import type { Choice } from "../../shared/rules/choices";
import { NO_CHANGES } from "../../shared/rules/switches";
import { type Fields, type Path, startsWith, type Value, withValue } from "./document";
import { changed, type Draft, written } from "./draft";

/** How long after a change the server is asked about it. */
const PAUSE_MS = 120;

/** How a version that can be played begins. */
export interface Start<Scene = unknown> {
  document: Fields;
  brief: Brief;
  scene: Scene;
}

export interface Editor {
  game: GameInfo;
  choice: Choice;
  /** It is a piece of a map, and not a scenario. */
  isBoard: boolean;
  draft: Draft;
  document: Fields;
  /** Those of the latest version that has been judged. */
  problems: PlacedProblem[];
  /** What looks like a slip in that version, if it can be played. */
  doubts: PlacedProblem[];
  /** Whether that is the version now shown. */
  isJudged: boolean;
  /** Why it could not be judged. */
  failure: string | undefined;
  /** That of the latest version that could be played. */
  start: Start | undefined;
  setDraft(change: (draft: Draft) => Draft): void;
  /** One step to undo. */
  update(change: (document: Fields) => Fields, typing?: Path): void;
  set(path: Path, value: Value | undefined, how?: "typed"): void;
  /** Judges the version now shown, without waiting for the pause. */
  judge(): Promise<Judgement>;
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error("this belongs on the Editor's page");
  return editor;
}

export const useProblemsAt = (path: Path) =>
  useEditor().problems.filter((problem) => startsWith(problem.path, path));

interface Verdict {
  document?: Fields;
  problems: PlacedProblem[];
  doubts: PlacedProblem[];
  failure?: string;
  start?: Start | undefined;
}

type Given = Pick<Editor, "game" | "choice" | "isBoard" | "draft" | "setDraft">;

/** The editor of a draft, which the server judges after every change. */
export function useNewEditor(given: Given): Editor {
  const { game, choice, isBoard, draft, setDraft } = given;
  const { document, text } = draft.now;
  const [verdict, setVerdict] = useState<Verdict>({ problems: [], doubts: [] });

  async function judge() {
    const asked = { text, document, rules: choice.rules, is_board: isBoard };
    const judgement = await editorApi.judge(game.id, asked);
    setDraft((latest) => written(latest, document, judgement.text));
    return judgement;
  }

  useEffect(() => {
    let isWanted = true;
    const take = ({ problems, doubts, brief, scene }: Judgement) =>
      setVerdict(({ start }) => ({
        document,
        problems,
        doubts,
        start: brief ? { document, brief, scene } : start,
      }));
    const fail = (thrown: unknown) =>
      setVerdict((old) => ({ ...old, document, failure: ApiError.from(thrown).message }));
    const ask = () =>
      judge().then(
        (judgement) => isWanted && take(judgement),
        (thrown) => isWanted && fail(thrown),
      );
    const timer = setTimeout(ask, verdict.document ? PAUSE_MS : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [document, JSON.stringify(choice.rules)]);

  const update: Editor["update"] = (change, typing) =>
    setDraft((latest) => changed(latest, change(latest.now.document), typing?.join() ?? null));
  return {
    ...given,
    document,
    problems: verdict.problems,
    doubts: verdict.doubts,
    isJudged: verdict.document === document,
    failure: verdict.failure,
    start: verdict.start,
    update,
    set: (path, value, how) => update((it) => withValue(it, path, value), how && path),
    judge,
  };
}

/** The chosen rules or, while a pack is at fault, the usual ones, so that the menus still work. */
export const usualRules = (choice: Choice) => (choice.problem ? NO_CHANGES : choice.rules);

/** What the game offers to put in a scenario. */
export function usePalette<Palette>(): Loaded<Palette> {
  const { game, choice } = useEditor();
  const rules = usualRules(choice);
  return useLoaded(() => editorApi.palette<Palette>(game.id, rules), JSON.stringify(rules));
}
