import { useState } from "preact/hooks";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";

interface Props {
  label: string;
  /** What the button says. */
  action: string;
  kind?: "plain" | "primary";
  initial?: string;
  placeholder?: string;
  submit(text: string): Promise<unknown>;
}

/** A line to type and send. */
export function Entry({ label, action, kind, initial = "", placeholder, submit }: Props) {
  const [text, setText] = useState(initial);
  const { busy, error, run } = useAsyncAction();
  const isReady = !busy && text.trim() !== initial;
  const send = () => isReady && run(() => submit(text));
  return (
    <div class="entry">
      <input
        aria-label={label}
        placeholder={placeholder ?? label}
        autocomplete="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && send()}
      />
      <Button kind={kind} disabled={!isReady} onClick={send}>
        {action}
      </Button>
      <Alert>{error}</Alert>
    </div>
  );
}
