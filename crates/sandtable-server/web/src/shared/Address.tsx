import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAccess } from "../api/access";
import { Button } from "../kit/Button";
import { useCopy } from "../kit/useCopy";
import css from "./Address.module.css";

interface Props {
  title: string;
  /** What goes before the title. */
  mark?: ComponentChildren;
  url: string;
  /** Whether it is the one to send. */
  isPrimary: boolean;
  /** Whether it has just replaced another. */
  isNew: boolean;
  /** What replacing it does. */
  warning: string;
  onReplace(): void;
}

/** A link with a key in it, to copy or to replace. */
export function Address({ title, mark, url, isPrimary, isNew, warning, onReplace }: Props) {
  const { field, copy, label } = useCopy();
  const [asking, setAsking] = useState(false);
  return (
    <div class={css.address}>
      <b>
        {mark} {title}
      </b>
      <button type="button" class="text-button" onClick={() => setAsking(!asking)}>
        {asking ? "Keep it" : "Replace"}
      </button>
      <div class="entry">
        <input ref={field} aria-label={title} readOnly value={url} />
        <Button kind={isPrimary ? "primary" : "plain"} onClick={copy}>
          {label}
        </Button>
        {asking && (
          <Button kind="danger" onClick={onReplace}>
            {warning}
          </Button>
        )}
        {isNew && !asking && (
          <small role="status">This link is new. The old one no longer works.</small>
        )}
      </div>
    </div>
  );
}

/** Says so if nobody else can reach the links that the host is shown. */
export function OnlyHere() {
  if (useAccess().origin) return null;
  return (
    <p class="notice">
      For now these work only on this machine. To let others in, stop Sandtable, start it with{" "}
      <code>sandtable serve --host 0.0.0.0</code> and come back to this page.
    </p>
  );
}
