import type { ComponentChildren } from "preact";

interface Props {
  /** `primary` is the sensible default, and there should be only one in sight. */
  kind?: "plain" | "primary" | "quiet" | "danger";
  /** A second, smaller line: what it does, or why it cannot be done. */
  hint?: ComponentChildren;
  /** The key to show beside it. Listening for that key is the caller's job. */
  shortcut?: string | undefined;
  disabled?: boolean;
  /** For a button that is one of several modes. */
  pressed?: boolean;
  /** What to read out, if the face is only a symbol. */
  label?: string;
  /** Whether quick presses each count, as on a stepper. */
  repeats?: boolean;
  onClick(): void;
  children: ComponentChildren;
}

export function Button(props: Props) {
  const { kind = "plain", hint, shortcut, disabled, pressed, label, onClick, children } = props;
  return (
    <button
      type="button"
      class={`button ${kind}`}
      disabled={disabled}
      aria-pressed={pressed}
      aria-label={label}
      title={label}
      data-repeats={props.repeats}
      onClick={() => onClick()}
    >
      <span class="face">{children}</span>
      {shortcut && (
        <span class="shortcut" aria-hidden="true">
          {shortcut}
        </span>
      )}
      {hint && <span class="hint">{hint}</span>}
    </button>
  );
}
