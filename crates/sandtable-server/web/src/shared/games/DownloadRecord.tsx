import { useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import type { GameApi } from "../../api/game";
import { Alert } from "../../kit/Alert";
import { Dialog } from "../../kit/Dialog";
import { saveFile } from "../../kit/saveFile";

interface Props {
  server: GameApi;
  children: string;
}

export function DownloadRecord({ server, children }: Props) {
  const [error, setError] = useState<ApiError | null>(null);

  async function download() {
    try {
      saveFile(`sandtable-${server.id}.json`, await server.record());
    } catch (thrown) {
      setError(ApiError.from(thrown));
    }
  }

  return (
    <>
      <button type="button" class="text-button" onClick={download}>
        {children}
      </button>
      {error && (
        <Dialog title="No record" onClose={() => setError(null)}>
          <Alert>{error.message}</Alert>
        </Dialog>
      )}
    </>
  );
}
