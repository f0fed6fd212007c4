import { useState } from "preact/hooks";
import { Alert } from "../../kit/Alert";
import { links } from "../../kit/route";
import { addressIn } from "./link";

/** Opens here a link that was made in another Sandtable. */
export function PasteLink() {
  const [pasted, setPasted] = useState("");
  const [isRefused, setRefused] = useState(false);
  function open(submission: Event) {
    submission.preventDefault();
    const address = addressIn(pasted);
    setRefused(!address);
    if (address) location.hash = links.shared(address);
  }
  return (
    <form class="entry" onSubmit={open}>
      <input
        aria-label="Paste a link"
        placeholder="Paste a link"
        value={pasted}
        onInput={(event) => setPasted(event.currentTarget.value)}
      />
      <button type="submit" class="button">
        <span class="face">Open it</span>
      </button>
      <Alert>
        {isRefused ? "That is not a link that Share made: it has no “#/shared/”." : null}
      </Alert>
    </form>
  );
}
