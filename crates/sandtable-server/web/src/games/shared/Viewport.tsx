import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { PanelContext } from "./Controls";
import type { Camera, Focus, Rect, Shift, Size } from "./camera";
import { ARROWS, fit, focused, shifted, toBoard, visible } from "./camera";
import { Gestures, type GestureTarget, type InputHandlers } from "./gestures";
import css from "./Viewport.module.css";

const ZOOM_STEP = 1.4;
const ZOOM_PER_WHEEL_PX = 1.002;
const PAN_STEP_PX = 60;
/** A window narrower or lower than this is too small to show a whole board to a finger. */
const SMALL = { width: 700, height: 420 };

const ScaleContext = createContext(1);

/** Inside a `Viewport`: pixels to one unit of the board, for things that keep their size. */
export function useScale(): number {
  return useContext(ScaleContext);
}

export interface ViewportProps {
  /** What a screen reader calls the board. */
  label: string;
  /** All that there is to see, in the board's units. */
  bounds: Rect;
  /** The scale at which a finger can pick things. A small window closes in to it. */
  touchScale: number;
  /** Brought into view whenever it is a new object. */
  focus: Focus | null;
  handlers: { current: InputHandlers };
  /** SVG, in the board's units. Style sheets have one pixel, in those units, as `var(--px)`. */
  children: ComponentChildren;
}

/** An SVG window on a board, with pan and zoom by mouse, touch and keyboard. */
export function Viewport({ label, bounds, touchScale, focus, handlers, children }: ViewportProps) {
  const svg = useRef<SVGSVGElement>(null);
  const size = useSize(svg);
  const panel = useContext(PanelContext);
  const onInput = () => panel?.onInput();
  // Null shows the whole board, whatever the window does.
  const [moved, setMoved] = useState<Camera | null>(null);
  const hasOwnZoom = useRef(false);
  const camera = moved ?? fit(bounds, size);
  const view = visible(camera, size);
  const middle = { x: size.width / 2, y: size.height / 2 };

  const shift = (by: Shift) => {
    if (by.zoom !== 1) hasOwnZoom.current = true;
    setMoved((now) => shifted(now ?? camera, by, bounds, size));
  };
  const zoom = (by: number, at = middle) => shift({ from: at, to: at, zoom: by });
  const showWhole = () => {
    hasOwnZoom.current = false;
    setMoved(null);
  };
  const pixelOf = (event: MouseEvent) => {
    const corner = svg.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
    return { x: event.clientX - corner.x, y: event.clientY - corner.y };
  };
  const target: GestureTarget = {
    handlers,
    pixelOf,
    onInput,
    scale: camera.scale,
    shift,
    toBoard: (at) => toBoard(camera, size, at),
  };
  const latest = useRef(target);
  latest.current = target;
  const gestures = useMemo(() => new Gestures(() => latest.current), []);

  useLayoutEffect(() => {
    const isSmall = size.width < SMALL.width || size.height < SMALL.height;
    const closest = isSmall && !hasOwnZoom.current ? touchScale : undefined;
    // The board must not move under a finger that is dragging a unit.
    if (!focus || gestures.isDragging || !(moved || closest)) return;
    setMoved(focused(camera, focus, bounds, size, closest));
  }, [focus, size.width, size.height]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isClaimed = handlers.current.onKey?.(event);
    if (isClaimed) onInput();
    if (isClaimed || steer(event.key)) event.preventDefault();
  }

  function steer(key: string): boolean {
    const arrow = ARROWS[key];
    if (arrow) {
      const to = { x: middle.x - arrow.x * PAN_STEP_PX, y: middle.y - arrow.y * PAN_STEP_PX };
      shift({ from: middle, to, zoom: 1 });
    } else if (key === "+" || key === "=") zoom(ZOOM_STEP);
    else if (key === "-") zoom(1 / ZOOM_STEP);
    else if (key === "0") showWhole();
    else return false;
    return true;
  }

  function onWheel(event: WheelEvent) {
    event.preventDefault();
    zoom(ZOOM_PER_WHEEL_PX ** -event.deltaY, pixelOf(event));
  }

  return (
    <>
      <svg
        ref={svg}
        class={css.viewport}
        role="application"
        aria-label={label}
        tabindex={0}
        viewBox={`${view.x} ${view.y} ${view.width} ${view.height}`}
        style={{ "--px": `${1 / camera.scale}px` }}
        onPointerDown={gestures.down}
        onPointerMove={gestures.move}
        onPointerUp={gestures.up}
        onPointerCancel={gestures.cancel}
        onPointerLeave={() => handlers.current.onHover?.(null)}
        onContextMenu={(event) => event.preventDefault()}
        onWheel={onWheel}
        onKeyDown={onKeyDown}
      >
        <ScaleContext.Provider value={camera.scale}>{children}</ScaleContext.Provider>
      </svg>
      <div class={css.zoom} data-overlay>
        <ZoomButton label="Zoom in (+)" path="M3 8h10M8 3v10" onClick={() => zoom(ZOOM_STEP)} />
        <ZoomButton label="Zoom out (−)" path="M3 8h10" onClick={() => zoom(1 / ZOOM_STEP)} />
        <ZoomButton
          label="Show the whole board (0)"
          path="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4"
          onClick={showWhole}
        />
      </div>
    </>
  );
}

function ZoomButton({ label, path, onClick }: { label: string; path: string; onClick(): void }) {
  return (
    <button type="button" aria-label={label} title={label} data-repeats onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={path} />
      </svg>
    </button>
  );
}

function useSize(element: { current: Element | null }): Size {
  const [size, setSize] = useState({ width: innerWidth, height: innerHeight });
  useLayoutEffect(() => {
    const measure = () => {
      const { width = 0, height = 0 } = element.current?.getBoundingClientRect() ?? {};
      if (width > 0 && height > 0) setSize({ width, height });
    };
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return size;
}
