import type { Pack } from "@generated/shell";
import { useAccess } from "../../api/access";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { links } from "../../kit/route";
import { offerBattleOf } from "../../shared/games/battle";
import type { Choice } from "../../shared/rules/choices";
import type { Shared } from "../../shared/sharing/link";
import { Share } from "../../shared/sharing/Share";
import { isBlank } from "./draft";
import type { Workshop } from "./useWorkshop";
import css from "./workshop.module.css";

/** What can be done with the pack. Whatever leads to another page saves it and uses it first. */
export function Actions({ workshop, choice }: { workshop: Workshop; choice: Choice }) {
  const { game, draft, review } = workshop;
  const { busy, error, run } = useAsyncAction();
  const { is_host } = useAccess();
  if (isBlank(draft)) return null;
  const problems = review?.problems.length ?? 0;
  const saved = choice.saved.find(({ id }) => id === draft.origin?.id);
  const isOvertaken = draft.origin !== null && saved?.revision !== draft.origin.revision;
  const isInUse = choice.packs.some(({ name }) => name === saved?.name);
  const isSaved = !draft.isEdited && saved?.is_intact === true;
  const disabled = busy || problems > 0;

  const saveAndGo = (address: (pack: Pack) => string) => () =>
    run(async () => {
      location.hash = address(await workshop.save());
      scrollTo({ top: 0 });
    });

  function play() {
    offerBattleOf(game);
    return links.start;
  }

  async function shared(): Promise<Shared> {
    const { name, text } = await workshop.written();
    return { kind: "pack", game: game.id, title: name, text, rules: workshop.base };
  }

  function status() {
    if (problems > 0) return problems === 1 ? "1 problem to mend" : `${problems} problems to mend`;
    if (!isSaved) return "Not saved yet";
    return isInUse ? "Saved, and in use" : "Saved, but not in use";
  }

  return (
    <footer class={css.actions}>
      <Alert>{error}</Alert>
      <p role="status" data-faulty={problems > 0 || undefined}>
        {status()}
      </p>
      <div>
        {isOvertaken && draft.isEdited ? (
          <Button disabled={disabled} onClick={() => run(() => workshop.save(true))}>
            Save a copy
          </Button>
        ) : (
          <Button disabled={disabled || (isSaved && isInUse)} onClick={() => run(workshop.save)}>
            {isSaved && !isInUse ? "Use" : "Save"}
          </Button>
        )}
        <Share disabled={disabled} thing={shared} />
        <Button
          disabled={disabled}
          label="Print the group’s sheet"
          onClick={saveAndGo(() => links.rules(game.id, "sheet"))}
        >
          Print
        </Button>
        {is_host && (
          <Button
            disabled={disabled}
            label="Measure it in the lab"
            onClick={saveAndGo(({ name }) => links.lab(game.id, `try=${encodeURIComponent(name)}`))}
          >
            Measure
          </Button>
        )}
        <Button kind="primary" disabled={disabled} label="Play with it" onClick={saveAndGo(play)}>
          Play
        </Button>
      </div>
    </footer>
  );
}
