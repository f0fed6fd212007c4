import { useEffect, useState } from "preact/hooks";
import { ApiError } from "./api";

export interface Loaded<T> {
  value?: T;
  error?: ApiError;
}

/** What `load` gives, fetched again whenever `key` changes. The old value stands meanwhile. */
export function useLoaded<T>(load: () => Promise<T>, key: unknown = null): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLoaded({ value }),
      (error) => wanted && setLoaded({ error: ApiError.from(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return loaded;
}
