import { useEffect, useState } from "preact/hooks";
import { ApiError } from "./client";

const REFRESH_MS = 10_000;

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

/** As `useLoaded`, and again every so often and on coming back, since others may be playing. */
export function useRefreshed<T>(load: () => Promise<T>, key: number | string = 0): Loaded<T> {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const tick = () => setTicks((count) => count + 1);
    const timer = setInterval(tick, REFRESH_MS);
    addEventListener("focus", tick);
    return () => {
      clearInterval(timer);
      removeEventListener("focus", tick);
    };
  }, []);
  return useLoaded(load, `${key} ${ticks}`);
}
