import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import type { Loaded } from "../../api/useLoaded";

const PAUSE_MS = 600;

/**
 * What `load` gives, fetched again for as long as it `isChanging` or the server is away. The second
 * result fetches it at once.
 */
export function usePolled<T>(
  load: () => Promise<T>,
  isChanging: (value: T) => boolean,
): [Loaded<T>, () => void] {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const [refreshes, setRefreshes] = useState(0);
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function poll() {
      let again: boolean;
      try {
        const value = await load();
        if (wanted) setLoaded({ value });
        again = isChanging(value);
      } catch (thrown) {
        const error = ApiError.from(thrown);
        if (wanted) setLoaded((old) => ({ ...old, error }));
        again = error.isOutage;
      }
      if (wanted && again) timer = setTimeout(poll, PAUSE_MS);
    }
    poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [refreshes]);
  return [loaded, () => setRefreshes((count) => count + 1)];
}
