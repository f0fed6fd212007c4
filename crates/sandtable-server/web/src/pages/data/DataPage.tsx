import type { GameInfo } from "@generated/shell";
import { useLayoutEffect, useState } from "preact/hooks";
import { useAccess } from "../../api/access";
import { archiveApi } from "../../api/archive";
import { useAsyncAction } from "../../api/useAsyncAction";
import { useLoaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { useTitle } from "../../kit/route";
import { saveFile } from "../../kit/saveFile";
import { FileButton } from "../../shared/FileButton";
import { Page } from "../../shared/Page";
import type { Choices } from "../../shared/rules/choices";
import { PasteLink } from "../../shared/sharing/PasteLink";
import { BrowserStorage } from "./BrowserStorage";
import css from "./data.module.css";
import { Report } from "./Report";
import { counted, exportAll, importAll, type OnProgress, type Result } from "./transfer";

export function DataPage({ games, choices }: { games: GameInfo[]; choices: Choices }) {
  const { in_browser } = useAccess();
  const [imports, setImports] = useState(0);
  const { value: contents, error } = useLoaded(archiveApi.contents, imports);
  useTitle("Your data");
  // The link to it is at the foot of a page.
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, []);

  async function onImported() {
    setImports((count) => count + 1);
    await Promise.all(games.map((game) => choices(game).reload()));
  }

  const place = in_browser ? "in this browser, and nowhere else" : "on this server";
  return (
    <Page>
      <div class={`column ${css.data}`}>
        <h1>Your data</h1>
        <p>
          What you save is kept {place}.{" "}
          {contents && `So far that is ${counted(contents.entries) || "nothing"}.`}
        </p>
        <Alert>{error?.message}</Alert>
        <Export isEmpty={contents?.entries.length === 0} />
        <Import onImported={onImported} />
        {in_browser && <BrowserStorage changes={imports} />}
        <section class="paper-card" aria-label="Open a link">
          <h2>Open a link</h2>
          <p>
            A link to a scenario, an army, a pack or a position holds the thing itself. So you can
            open it here, whichever Sandtable it was made in.
          </p>
          <PasteLink />
        </section>
      </div>
    </Page>
  );
}

/** Runs an export or an import, and gives what there is to show of it. */
function useTransfer() {
  const { busy, error, run } = useAsyncAction();
  const [progress, setProgress] = useState<{ value: number; max: number } | null>(null);
  const [results, setResults] = useState<Result[] | null>(null);
  const start = (work: (onProgress: OnProgress) => Promise<Result[]>) =>
    run(async () => {
      setResults(null);
      setProgress(null);
      setResults(await work((value, max) => setProgress({ value, max })));
    });
  const shown = busy ? (
    <progress aria-label="Progress" {...progress} />
  ) : (
    results && <Report results={results} />
  );
  return { busy, error, start, shown };
}

function Export({ isEmpty }: { isEmpty: boolean }) {
  const { in_browser } = useAccess();
  const { busy, error, start, shown } = useTransfer();
  const save = () =>
    start(async (onProgress) => {
      const { file, results } = await exportAll(onProgress);
      // Swedish writes today's date with the year first.
      saveFile(`${new Date().toLocaleDateString("sv")}.sandtable`, file);
      return results;
    });
  return (
    <section class="paper-card" aria-label="Export">
      <h2>Export</h2>
      <p>
        One file holds all that you have saved, to keep safe or to take to another device or a
        server. Unfinished games go on there with the same dice to come, so do not hand it to your
        opponent.
      </p>
      {!in_browser && (
        <p>A game by link is left out until it is over, since it holds both players’ secrets.</p>
      )}
      <Button kind="primary" disabled={busy || isEmpty} onClick={save}>
        Export everything
      </Button>
      <Alert>{error && `Nothing was exported. ${error}`}</Alert>
      {shown}
    </section>
  );
}

function Import({ onImported }: { onImported(): Promise<void> }) {
  const { error, start, shown } = useTransfer();
  const [name, setName] = useState("");
  const take = (file: File) =>
    start(async (onProgress) => {
      setName(file.name);
      const results = await importAll(file, onProgress);
      // If the app is away, the report says so already, and must still be shown.
      await onImported().catch(() => {});
      return results;
    });
  return (
    <section class="paper-card" aria-label="Import">
      <h2>Import</h2>
      <p>
        Importing only adds. A game takes any moves that were made on the other device, and where
        two versions of something differ, you keep both.
      </p>
      <FileButton class="button" onUnread={take}>
        Import a file
      </FileButton>
      <Alert>{error && `${name} cannot be imported.\n${error}`}</Alert>
      {shown}
    </section>
  );
}
