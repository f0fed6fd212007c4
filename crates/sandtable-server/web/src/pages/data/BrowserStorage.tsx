import { useState } from "preact/hooks";
import { useLoaded } from "../../api/useLoaded";
import { Button } from "../../kit/Button";

function size(bytes: number): string {
  const [unit, one] = bytes >= 1e9 ? ["GB", 1e9] : ["MB", 1e6];
  return `${(bytes / one).toLocaleString("en", { maximumFractionDigits: 1 })} ${unit}`;
}

/** How safe things are where the browser itself keeps them. `changes` counts imports. */
export function BrowserStorage({ changes }: { changes: number }) {
  const [requests, setRequests] = useState(0);
  // `navigator.storage` is missing from pages served over plain HTTP, and then this fails.
  const { value, error } = useLoaded(
    async () => ({
      ...(await navigator.storage.estimate()),
      isPersistent: await navigator.storage.persisted(),
    }),
    changes + requests,
  );
  const ask = () => navigator.storage.persist().finally(() => setRequests(requests + 1));
  return (
    <section class="paper-card" aria-label="This browser’s storage">
      <h2>This browser’s storage</h2>
      {value?.usage !== undefined && value.quota !== undefined && (
        <p>
          Sandtable uses {size(value.usage)}, itself included, of the {size(value.quota)} that this
          browser allows it.
        </p>
      )}
      {value?.isPersistent && (
        <p>The browser has agreed to keep it all until you clear this site’s data.</p>
      )}
      {(error || value?.isPersistent === false) && (
        <p class="notice">
          {requests > 0 ? "The browser did not agree" : "The browser has not agreed"} to keep it. It
          may delete it all when it is short of room, or after some days without a visit. Adding
          Sandtable to your home screen usually prevents that.
        </p>
      )}
      {value?.isPersistent === false && <Button onClick={ask}>Ask the browser to keep it</Button>}
    </section>
  );
}
