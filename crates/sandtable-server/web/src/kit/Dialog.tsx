import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { isSecondPress } from "./slips";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** The second half of the double press that opened it may land outside it. */
const keepIfJustOpened = (cancel: Event) => isSecondPress() && cancel.preventDefault();

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="dialog"
      aria-label={title}
      closedby="any"
      onCancel={keepIfJustOpened}
      onClose={onClose}
    >
      <header>
        <h2>{title}</h2>
        <Button kind="quiet" onClick={() => dialog.current?.close()}>
          Close
        </Button>
      </header>
      {children}
    </dialog>
  );
}
