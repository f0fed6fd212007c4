import { useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import type { GameApi } from "../../api/game";
import { Alert } from "../../kit/Alert";
import { Dialog } from "../../kit/Dialog";
import { saveFile } from "../../kit/saveFile";

interface Props {
  server: GameApi;
  class?: string;
  children: string;
}

export function DownloadRecord({ server, children, ...props }: Props) {
  const [error, setError] = useState<ApiError | null>(null);

  async function download(event: Event) {
    event.preventDefault();
    try {
      saveFile(`sandtable-${server.id}.json`, await server.record());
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
