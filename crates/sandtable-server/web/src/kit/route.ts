import { useEffect, useState } from "preact/hooks";

export const links = {
  start: "#/",
  armies: "#/armies",
  club: (view = "") => `#/club${view && `/${view}`}`,
  companion: (view = "") => `#/companion${view && `/${view}`}`,
  data: "#/data",
  editor: (game: string, view = "") => `#/editor/${game}${view && `/${view}`}`,
  /** A browser sends nobody what follows the `#`, so the key of a link is safe there. */
  game: (id: string, key = "") => `#/game/${id}${key && `/${key}`}`,
  host: (key: string) => `#/host/${key}`,
  join: (key: string) => `#/join/${key}`,
  lab: (game: string, run = "") => `#/lab/${game}${run && `/${run}`}`,
  member: (key: string) => `#/member/${key}`,
  odds: (game: string, question = "") => `#/odds/${game}${question && `/${question}`}`,
  position: "#/position",
  rules: (game: string, view = "") => `#/rules/${game}${view && `/${view}`}`,
  shared: (held: string) => `#/shared/${held}`,
  workshop: (game: string, view = "") => `#/workshop/${game}${view && `/${view}`}`,
};

/** The page that the address names and its argument, such as `["game", id]`. */
export function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    // Effects run after the first paint, and the address may have changed since.
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return hash.split("/").slice(1);
}

/** Leads the title of a tab in which a friend waits for the player. */
export const YOUR_MOVE = "● Your move";

export function useTitle(title: string | null): void {
  useEffect(() => {
    document.title = title ? `${title} · Sandtable` : "Sandtable";
  }, [title]);
}
