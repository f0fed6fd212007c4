import type { ListedCompanion } from "@generated/shell";
import { useState } from "preact/hooks";
import { companionApi } from "../../api/companion";
import { useAsyncAction } from "../../api/useAsyncAction";
import { useLoaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { links } from "../../kit/route";
import { DeleteDialog } from "../../shared/games/DeleteDialog";
import css from "../../shared/games/gameList.module.css";

export function KeptBattles({ game }: { game: string }) {
  const [deletions, setDeletions] = useState(0);
  const { value: kept = [], error } = useLoaded(companionApi(game).kept, deletions);
  const [doomed, setDoomed] = useState<ListedCompanion | null>(null);
  const action = useAsyncAction();

  async function remove(battle: ListedCompanion) {
    setDoomed(null);
    await action.run(() => companionApi(game).delete(battle));
    setDeletions(deletions + 1);
  }

  if (kept.length === 0) return <Alert>{error?.message}</Alert>;
  return (
    <section class={css.saved} aria-label="Your battles">
      <h2>Your battles</h2>
      <Alert>{action.error}</Alert>
      <ul>
        {kept.map((battle) => (
          <li key={battle.id}>
            <a href={links.companion(battle.id)}>
              <b>{battle.title}</b>
              <span class="soft">{battle.summary}</span>
            </a>
            <button type="button" class="text-button" onClick={() => setDoomed(battle)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
      {doomed && (
        <DeleteDialog
          title="Delete this battle?"
          onDelete={() => remove(doomed)}
          onClose={() => setDoomed(null)}
        >
          {doomed.title} ({doomed.summary}) will be gone for good.
        </DeleteDialog>
      )}
    </section>
  );
}
