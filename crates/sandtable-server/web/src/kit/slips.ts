/** Keeps a double press, or a key that is held down, from acting twice. */

export const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/** The latest touch, unless the mouse or a key has been used since. */
let lastTouch: PointerEvent | null = null;
let isSecondTouch = false;
let isSecondClick = false;
let lastPressed: Element | null = null;

/** Call once. A mouse's clicks are counted by the system, but not every phone counts taps. */
export function watchPresses(): void {
  const forget = () => {
    lastTouch = null;
    isSecondTouch = false;
    isSecondClick = false;
  };
  const onPointerDown = (now: PointerEvent) => {
    const last = lastTouch;
    forget();
    if (now.pointerType === "mouse") return;
    lastTouch = now;
    isSecondTouch =
      last !== null &&
      now.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(now.clientX - last.clientX, now.clientY - last.clientY) < DOUBLE_TAP_PX;
  };
  const onMouseDown = ({ detail }: MouseEvent) => {
    isSecondClick = lastTouch === null && detail > 1;
  };
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("keydown", forget, true);
  // A touch that became a scroll was no tap.
  addEventListener("pointercancel", forget, true);
}

/** Whether the press being handled is the second of a double click or a double tap. */
export const isSecondPress = () => isSecondTouch || isSecondClick;

/**
 * For `onClickCapture`. The first press may have put another control under the finger, so the
 * second acts only on the same button again, and only if that has `data-repeats`.
 */
export function dropSecondPress(click: MouseEvent): void {
  // A script's click, such as the one that opens a file picker, is no press.
  if (!click.isTrusted) return;
  const pressed = (click.target as Element).closest("[data-repeats]");
  if (!isSecondPress()) lastPressed = pressed;
  else if (!pressed || pressed !== lastPressed) {
    click.preventDefault();
    click.stopPropagation();
  }
}

/** For `onKeyDown`: Enter, held down, presses a button once. */
export function dropHeldEnter(key: KeyboardEvent): void {
  if (key.repeat && key.key === "Enter" && !(key.target instanceof HTMLTextAreaElement))
    key.preventDefault();
}
