const LOCK = "sandtable.lab";

/**
 * Has one tab at a time play the lab's runs: the one that was last looked at, since a phone puts the
 * others to sleep. `playHere` hears whether it is this one.
 */
export function takeTurnsAtLab(playHere: (isOurs: boolean) => void): void {
  // Plain HTTP has no locks. Tabs then play the same games twice, which changes no result.
  if (!navigator.locks) {
    playHere(true);
    return;
  }
  let isOurs = false;
  let waiting: AbortController | undefined;

  function ask(steal: boolean) {
    waiting?.abort();
    waiting = steal ? undefined : new AbortController();
    let wasGranted = false;
    const hold = () => {
      wasGranted = isOurs = true;
      playHere(true);
      return new Promise<never>(() => {});
    };
    navigator.locks.request(LOCK, { steal, signal: waiting?.signal }, hold).catch((thrown) => {
      if (wasGranted) {
        isOurs = false;
        playHere(false);
        ask(false);
      } else if (thrown.name !== "AbortError") {
        playHere(true);
      }
    });
  }

  ask(!document.hidden);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && !isOurs) ask(true);
  });
}
