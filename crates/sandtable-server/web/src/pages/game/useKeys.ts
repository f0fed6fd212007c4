import { useEffect, useRef } from "preact/hooks";

/** Runs the action of each key that nothing else on the page has a use for. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const name = event.ctrlKey || event.metaKey ? `Control+${event.key}` : event.key;
      const action = latest.current[name];
      if (!action || event.altKey || event.defaultPrevented || isSpokenFor(event)) return;
      event.preventDefault();
      action();
    };
    // On the window, so that the board's own listeners get each key first.
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

function isSpokenFor({ target, key, repeat }: KeyboardEvent): boolean {
  // A key held down may step through a replay, but must not answer one prompt after another.
  if (repeat && !key.startsWith("Arrow")) return true;
  const takers = key === " " ? "input, select, textarea, button" : "input, select, textarea";
  if (target instanceof Element && target.closest(takers)) return true;
  return document.querySelector("dialog[open]") !== null;
}
