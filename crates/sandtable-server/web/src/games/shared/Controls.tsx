import { type ComponentChildren, createContext, createPortal } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import css from "./Controls.module.css";

/** The parts of the prompt panel that the game page lends to the board. */
export interface Panel {
  slot: HTMLElement | null;
  setInstruction(text: string | null): void;
  setChoicesHidden(hidden: boolean): void;
}

export const PanelContext = createContext<Panel | null>(null);

interface Props {
  /** Hides the prompt's own detail and choices, as while a move waits to be confirmed. */
  exclusive?: boolean;
  children: ComponentChildren;
}

/**
 * Shows its children (HTML) in the prompt panel, above the prompt's choices. Render it outside the
 * `Viewport`. Children stack; wrap buttons in `<div class="row">` to set them side by side.
 */
export function Controls({ exclusive = false, children }: Props) {
  const panel = useContext(PanelContext);
  useLayoutEffect(() => {
    if (!exclusive) return;
    panel?.setChoicesHidden(true);
    return () => panel?.setChoicesHidden(false);
  }, [panel, exclusive]);
  return panel?.slot ? createPortal(children, panel.slot) : null;
}

/** Replaces the line that says what to do, for as long as `text` is not null. */
export function useInstruction(text: string | null): void {
  const panel = useContext(PanelContext);
  useLayoutEffect(() => {
    if (text === null) return;
    panel?.setInstruction(text);
    return () => panel?.setInstruction(null);
  }, [panel, text]);
}

/** A line of explanation in the panel. */
export function Note({ children }: { children: ComponentChildren }) {
  return <p class={css.note}>{children}</p>;
}
