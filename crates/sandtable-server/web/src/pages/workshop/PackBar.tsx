import type { GameInfo, Upload } from "@generated/shell";
import { useEffect, useState } from "preact/hooks";
import { ApiError, BAD_REQUEST } from "../../api/client";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { Select } from "../../kit/Select";
import { FileButton } from "../../shared/FileButton";
import { type Choice, describeRules } from "../../shared/rules/choices";
import { packForWorkshop } from "../../shared/rules/packs";
import { RulePicker } from "../../shared/rules/RulePicker";
import { isBlank } from "./draft";
import type { Workshop } from "./useWorkshop";
import css from "./workshop.module.css";

interface Props {
  games: GameInfo[];
  workshop: Workshop;
  choice: Choice;
}

interface Question {
  title: string;
  text: string;
  confirm: string;
  act(): Promise<unknown>;
}

/** Which pack is being written, the ways to another, and the rules that it is laid over. */
export function PackBar({ games, workshop, choice }: Props) {
  const { game, draft, base } = workshop;
  const [question, setQuestion] = useState<Question | null>(null);
  const [fileError, setFileError] = useState<string | null>(null);
  const { error, run } = useAsyncAction();
  const saved = choice.saved.find(({ id }) => id === draft.origin?.id);
  const others = choice.saved.filter((pack) => pack !== saved || draft.isEdited);

  function leave(act: () => Promise<unknown>) {
    if (!draft.isEdited || isBlank(draft)) return run(act);
    const text = `The latest changes to “${draft.name}” have not been saved.`;
    setQuestion({ title: "Discard your changes?", text, confirm: "Discard them", act });
  }

  useEffect(() => {
    const id = packForWorkshop.take();
    const handed = others.find((pack) => pack.id === id);
    if (handed) leave(() => workshop.openSaved(handed));
  }, []);

  function openFile(name: string, { text, game: id }: Upload) {
    const other = games.find((each) => each.id === id && each.id !== game.id);
    if (other) {
      throw new ApiError(BAD_REQUEST, `It is for ${other.title}. Choose that game above first.`);
    }
    leave(() => workshop.openFile({ name: name.replace(/\.toml$/i, ""), text }));
  }

  function askToDelete() {
    if (!saved) return;
    setQuestion({
      title: `Delete “${saved.name}”?`,
      text: "Games that began with it keep their rules.",
      confirm: "Delete it",
      act: () => choice.remove(saved).then(workshop.startAfresh),
    });
  }

  return (
    <section class={css.packBar} aria-label="The pack">
      <label class={css.packName}>
        <span class="eyebrow soft">Your pack</span>
        <input
          value={draft.name}
          maxLength={80}
          onInput={(event) => workshop.edit({ name: event.currentTarget.value })}
        />
      </label>
      <div class={css.packTools}>
        {others.length > 0 && (
          <Select
            label="Open a saved pack"
            prompt="Open…"
            options={others.map(({ id, name }) => [id, name])}
            onChange={(id) => {
              const pack = others.find((each) => each.id === id);
              if (pack) leave(() => workshop.openSaved(pack));
            }}
          />
        )}
        <FileButton class="text-button" onFile={openFile} onError={setFileError}>
          Open a file
        </FileButton>
        {!isBlank(draft) && (
          <button
            type="button"
            class="text-button"
            onClick={() => leave(async () => workshop.startAfresh())}
          >
            New pack
          </button>
        )}
        {saved && (
          <button type="button" class="text-button" onClick={askToDelete}>
            Delete
          </button>
        )}
      </div>
      <details class={css.base}>
        <summary>On top of {describeRules(game, { ...choice, packs: base.packs ?? [] })}</summary>
        <RulePicker game={game} choice={choice} />
      </details>
      <Alert>{fileError ?? error}</Alert>
      {question && (
        <Dialog title={question.title} onClose={() => setQuestion(null)}>
          <p>{question.text}</p>
          <Button kind="danger" onClick={() => run(question.act).then(() => setQuestion(null))}>
            {question.confirm}
          </Button>
        </Dialog>
      )}
    </section>
  );
}
