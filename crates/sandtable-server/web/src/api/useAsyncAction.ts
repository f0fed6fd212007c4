import { useRef, useState } from "preact/hooks";
import { ApiError } from "./client";

interface AsyncAction {
  busy: boolean;
  /** Why the last one failed. */
  error: string | null;
  run(work: () => Promise<unknown>): Promise<void>;
  /** Forgets the error. */
  clear(): void;
}

/** For buttons that ask the server to do something, one thing at a time. */
export function useAsyncAction(): AsyncAction {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  // A second press can come before the first has been drawn.
  const isRunning = useRef(false);
  async function run(work: () => Promise<unknown>) {
    if (isRunning.current) return;
    isRunning.current = true;
    setBusy(true);
    setError(null);
    await work().catch((thrown) => setError(ApiError.from(thrown).message));
    isRunning.current = false;
    setBusy(false);
  }
  return { busy, error, run, clear: () => setError(null) };
}
