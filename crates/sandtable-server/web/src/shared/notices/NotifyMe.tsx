import { useState } from "preact/hooks";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { isOn, isPossible, turnOff, turnOn } from "./notifications";

const BLOCKED = "This browser does not allow notifications here. Its settings for this site can.";

/** Turns this browser's notifications on and off, or says why there can be none. */
export function NotifyMe() {
  const [on, setOn] = useState(isOn);
  const [error, setError] = useState<string | null>(null);
  if (!isPossible()) {
    return (
      <p class="soft">
        {isSecureContext
          ? "This browser cannot show notifications here."
          : "Browsers show no notifications over plain HTTP. The host can put Sandtable behind HTTPS."}
      </p>
    );
  }
  async function toggle() {
    setError(null);
    try {
      await (on ? turnOff() : turnOn());
      if (!on && !isOn()) setError(BLOCKED);
    } catch {
      setError(BLOCKED);
    }
    setOn(isOn());
  }
  return (
    <>
      <Button pressed={on} hint="For as long as a tab of Sandtable is open" onClick={toggle}>
        {on ? "Notifications are on" : "Notify me of my move"}
      </Button>
      <Alert>{error}</Alert>
    </>
  );
}
