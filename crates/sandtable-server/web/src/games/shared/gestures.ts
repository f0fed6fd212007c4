import { isSecondPress } from "../../kit/slips";
import { distance, type Point, type Shift } from "./camera";

/** Where a pointer went down or is hovering. */
export interface Press {
  /** In the board's units. */
  point: Point;
  /** The element under it. Find your own with `target.closest("[data-unit]")`. */
  target: Element;
  /** A finger, which needs bigger targets and cannot hover. */
  touch: boolean;
  shift: boolean;
  /** How far from it, in the board's units, something small still counts as pressed. */
  reach: number;
}

/** A drag that the board has claimed. Points are in the board's units. */
export interface Drag {
  move(point: Point): void;
  end(point: Point): void;
  /** A second finger came down, or the browser took the pointer away. */
  cancel?(): void;
}

export interface InputHandlers {
  /** A press has begun to move. Return a drag to claim it; otherwise it pans the board. */
  onDrag?(press: Press): Drag | null | undefined;
  /** A click or tap that did not move. */
  onTap?(press: Press): void;
  /** The mouse is over the board with no button down, or (null) has left it. */
  onHover?(press: Press | null): void;
  /** A key pressed on the board. Return true to claim it; otherwise arrows pan, + - and 0 zoom. */
  onKey?(event: KeyboardEvent): boolean;
}

/** What gestures act on. Pixels are measured from the corner of the board's window. */
export interface GestureTarget {
  handlers: { current: InputHandlers };
  pixelOf(event: MouseEvent): Point;
  toBoard(pixel: Point): Point;
  shift(shift: Shift): void;
  /** Pixels to one unit of the board. */
  scale: number;
  /** Called for each tap, and each drag that the board claims. */
  onInput(): void;
}

/** How far a press may wander and still be a tap. */
const SLOP_PX = { mouse: 4, touch: 9 };
/** Half the width of the smallest target. */
const REACH_PX = { mouse: 6, touch: 22 };
const MAIN_BUTTON = 0;

const midway = (a: Point, b: Point) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** Sorts pointer events into taps, the board's drags, pans and pinches. */
export class Gestures {
  private readonly pointers = new Map<number, Point>();
  /** A press that has not yet moved far enough to be a drag. */
  private undecided: Press | null = null;
  private drag: Drag | null = null;

  constructor(private readonly target: () => GestureTarget) {}

  get isDragging(): boolean {
    return this.drag !== null;
  }

  down = (event: PointerEvent): void => {
    if (event.isPrimary) this.pointers.clear();
    this.abandon();
    this.pointers.set(event.pointerId, this.target().pixelOf(event));
    if (this.pointers.size === 1 && event.button === MAIN_BUTTON) {
      this.undecided = this.press(event);
    }
  };

  move = (event: PointerEvent): void => {
    const target = this.target();
    const [from, to] = [this.pointers.get(event.pointerId), target.pixelOf(event)];
    if (!from || event.buttons === 0) {
      if (from) this.cancel(event);
      if (event.pointerType !== "touch") target.handlers.current.onHover?.(this.press(event));
      return;
    }
    if (this.undecided) {
      if (distance(from, to) < SLOP_PX[this.undecided.touch ? "touch" : "mouse"]) return;
      this.drag = target.handlers.current.onDrag?.(this.undecided) ?? null;
      if (this.drag) target.onInput();
      this.undecided = null;
    }
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, to);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (this.drag) {
      this.drag.move(target.toBoard(to));
    } else if (other) {
      const zoom = distance(to, other) / Math.max(distance(from, other), 1);
      target.shift({ from: midway(from, other), to: midway(to, other), zoom });
    } else {
      target.shift({ from, to, zoom: 1 });
    }
  };

  up = (event: PointerEvent): void => {
    const { undecided, drag } = this;
    this.pointers.delete(event.pointerId);
    this.undecided = this.drag = null;
    drag?.end(this.press(event).point);
    // The first half of a double press may have moved the camera, or changed what a press does.
    if (!undecided || isSecondPress()) return;
    this.target().onInput();
    this.target().handlers.current.onTap?.(undecided);
  };

  cancel = (event: PointerEvent): void => {
    this.pointers.delete(event.pointerId);
    this.abandon();
  };

  private abandon(): void {
    this.drag?.cancel?.();
    this.undecided = this.drag = null;
  }

  private press(event: PointerEvent): Press {
    const target = this.target();
    return {
      point: target.toBoard(target.pixelOf(event)),
      target: event.target as Element,
      touch: event.pointerType === "touch",
      shift: event.shiftKey,
      reach: REACH_PX[event.pointerType === "touch" ? "touch" : "mouse"] / target.scale,
    };
  }
}
