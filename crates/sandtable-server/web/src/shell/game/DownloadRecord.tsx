import { useState } from "preact/hooks";
import { ApiError } from "../api";
import { Dialog } from "../Dialog";
import { Alert } from "../kit/Alert";
import type { GameApi } from "./gameApi";

interface Props {
  server: GameApi;
  class?: string;
  children: string;
}

/** A plain link could neither carry a seat's key nor explain a refusal. */
export function DownloadRecord({ server, children, ...props }: Props) {
  const [error, setError] = useState<ApiError | null>(null);

  async function download(event: Event) {
    event.preventDefault();
    try {
      const href = URL.createObjectURL(await server.record());
      const link = { href, download: `sandtable-${server.id}.json` };
      Object.assign(document.createElement("a"), link).click();
      URL.revokeObjectURL(href);
    } catch (thrown) {
      setError(ApiError.from(thrown));
    }
  }

  return (
    <>
      <a {...props} href={`/api/games/${server.id}/record`} onClick={download}>
        {children}
      </a>
      {error && (
        <Dialog title="No record" onClose={() => setError(null)}>
          <Alert>{error.message}</Alert>
        </Dialog>
      )}
    </>
  );
}
