import type { Menu } from "@generated/armies";
import type { GameInfo } from "@generated/shell";
import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { useLoaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { RuleBook } from "../../kit/RuleLink";
import { useTitle } from "../../kit/route";
import { listForArmies } from "../../shared/lists/lists";
import { Loading, Page } from "../../shared/Page";
import type { Choice } from "../../shared/rules/choices";
import css from "./armies.module.css";
import { Builder } from "./Builder";
import { contents, type Open, openStored } from "./open";
import { SavedLists } from "./SavedLists";

const KEPT_AS = "sandtable.list-in-builder";

/** The list that is being built, which outlasts a reload or a look at another page. */
function useOpen(): [Open | null, (open: Open | null) => void] {
  const [open, setOpen] = useState<Open | null>(() =>
    JSON.parse(sessionStorage.getItem(KEPT_AS) ?? "null"),
  );
  const keep = (changed: Open | null) => {
    setOpen(changed);
    sessionStorage.setItem(KEPT_AS, JSON.stringify(changed));
  };
  return [open, keep];
}

export function ArmiesPage({ game, choice }: { game: GameInfo; choice: Choice }) {
  const [open, setOpen] = useOpen();
  const { value: menu, error } = useLoaded(
    () => api.listMenu<Menu>(game.id, choice.rules),
    JSON.stringify(choice.rules),
  );
  // A list that came by a link has been saved already, so one with changes need not make way.
  const received = useLoaded(async () => {
    const id = listForArmies.take();
    const list = id && (await api.lists(game.id)).find((each) => each.id === id);
    if (!list) return null;
    if (open && open.saved !== contents(open)) return { title: list.title, behind: open.id };
    setOpen(await openStored(game.id, list, choice.rules));
    return null;
  });
  const waiting = received.value?.behind === open?.id ? received.value : null;
  useTitle("Armies");
  if (!menu || (received.value === undefined && !received.error)) return <Loading error={error} />;
  const shared = { game, choice, menu };
  const show = (shown: Open | null) => {
    setOpen(shown);
    scrollTo({ top: 0 });
  };
  return (
    <Page game={game.id}>
      <RuleBook game={game}>
        <div class={css.armies}>
          <Alert>{received.error?.message}</Alert>
          {waiting && (
            <p class="notice">
              “{waiting.title}” is now among your lists. The list below stays open, since it has
              changes that are not saved.
            </p>
          )}
          {open ? (
            <Builder {...shared} open={open} onChange={setOpen} onClose={() => show(null)} />
          ) : (
            <SavedLists {...shared} onOpen={show} />
          )}
        </div>
      </RuleBook>
    </Page>
  );
}
