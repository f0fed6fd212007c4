import "./armies.css";
import type { Menu } from "@generated/armies";
import type { GameInfo } from "@generated/shell";
import { useState } from "preact/hooks";
import { api } from "../shell/api";
import { Page, Waiting } from "../shell/Page";
import { useTitle } from "../shell/route";
import { RuleBook } from "../shell/rules/RuleLink";
import type { Choice } from "../shell/start/choices";
import { useLoaded } from "../shell/useLoaded";
import { Builder } from "./Builder";
import type { Open } from "./open";
import { Shelf } from "./Shelf";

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
  useTitle("Armies");
  if (!menu) return <Waiting error={error} />;
  const shared = { game, choice, menu };
  const show = (shown: Open | null) => {
    setOpen(shown);
    scrollTo({ top: 0 });
  };
  return (
    <Page game={game.id}>
      <RuleBook game={game}>
        <div class="armies">
          {open ? (
            <Builder {...shared} open={open} onChange={setOpen} onClose={() => show(null)} />
          ) : (
            <Shelf {...shared} onOpen={show} />
          )}
        </div>
      </RuleBook>
    </Page>
  );
}
