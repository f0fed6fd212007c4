import "./armies.css";
import type { Draft, Menu, Sheet } from "@generated/armies";
import type { GameInfo, ListFile, Selection } from "@generated/shell";
import { useState } from "preact/hooks";
import { ApiError, api, listFile } from "../shell/api";
import { Button } from "../shell/kit/Button";
import { Page, Waiting } from "../shell/Page";
import { links, useTitle } from "../shell/route";
import { useLoaded } from "../shell/useLoaded";
import { Builder } from "./Builder";

interface Open {
  id: string | null;
  draft: Draft;
  /** What reading its file brought up, which the list itself does not hold. */
  notes: string[];
}

export function ArmiesPage({ game, rules }: { game: GameInfo; rules: Selection }) {
  const [open, setOpen] = useState<Open | null>(null);
  const { value: menu, error } = useLoaded(() => api.listMenu<Menu>(game.id, rules), game.id);
  useTitle("Armies");
  if (!menu) return <Waiting error={error} />;
  const shared = { game: game.id, rules, menu };
  return (
    <Page nav={<a href={links.start}>Play</a>}>
      <div class="armies">
        {open ? (
          <Builder {...shared} {...open} onClose={() => setOpen(null)} />
        ) : (
          <Shelf {...shared} onOpen={setOpen} />
        )}
      </div>
    </Page>
  );
}

function Shelf(props: { game: string; rules: Selection; menu: Menu; onOpen(open: Open): void }) {
  const { game, rules, menu, onOpen } = props;
  const [deleted, setDeleted] = useState("");
  const [pasted, setPasted] = useState("");
  const [nation, setNation] = useState("");
  const [error, setError] = useState("");
  const { value: stored } = useLoaded(() => api.lists(game), deleted);
  const fail = (thrown: unknown) => setError(ApiError.from(thrown).message);

  async function open(file: ListFile, id: string | null = null) {
    const terms = { rules, nation: id ? null : nation || null, points: null, event: null };
    const { draft, warnings } = (await api.openList(game, { file, terms }))
      .sheet as unknown as Sheet;
    const notes = warnings.filter(({ spot }) => !id && spot.unit === null);
    onOpen({ id, draft, notes: [...new Set(notes.map(({ message }) => message))] });
  }

  function begin(chosen: string) {
    const platoons = [{ kind: "rifle", units: [{ unit: "platoon-commander" }] }];
    const blank = { name: null, characteristic: null, platoon_rules: null, units: [] };
    onOpen({ id: null, draft: { ...blank, nation: chosen, platoons }, notes: [] });
  }

  return (
    <>
      <h1>Armies</h1>
      {error && (
        <p class="alert" role="alert">
          {error}
        </p>
      )}
      <h2>Start a list</h2>
      <div class="row">
        {menu.nations.map(({ id, name }) => (
          <Button key={id} onClick={() => begin(id)}>
            {name}
          </Button>
        ))}
      </div>
      <h2>Your lists</h2>
      {stored?.length === 0 && <p class="soft">None yet.</p>}
      {stored?.map(({ id, title, summary, text }) => (
        <div class="row" key={id}>
          <Button hint={summary} onClick={() => open({ text }, id).catch(fail)}>
            {title}
          </Button>
          <Button
            kind="quiet"
            label={`Delete ${title}`}
            onClick={() =>
              confirm(`Delete ${title}?`) &&
              api.deleteList(game, id).then(() => setDeleted(id), fail)
            }
          >
            Delete
          </Button>
        </div>
      ))}
      <h2>Import</h2>
      <p class="soft">
        A typed list, a CSV table, an army file, an Easy Army export, or a BattleScribe or New
        Recruit roster.
      </p>
      <textarea
        aria-label="Paste a list"
        rows={6}
        placeholder={"Germany\nFallschirmjäger Squad, Veteran, 5, x1 LMG"}
        onInput={(event) => setPasted(event.currentTarget.value)}
      />
      <div class="row">
        <Button disabled={!pasted} onClick={() => open({ text: pasted }).catch(fail)}>
          Import the text
        </Button>
        <input
          type="file"
          aria-label="Import a file"
          onChange={({ currentTarget: input }) => {
            if (input.files?.[0]) listFile(input.files[0]).then(open).catch(fail);
            input.value = "";
          }}
        />
        <select aria-label="Nation" onChange={(event) => setNation(event.currentTarget.value)}>
          <option value="">Nation: as the list says</option>
          {menu.nations.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </div>
    </>
  );
}
