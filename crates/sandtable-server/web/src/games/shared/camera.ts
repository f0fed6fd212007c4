/** Which part of a board is in the window. Boards measure in any unit that they like. */

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

export interface Camera {
  centre: Point;
  /** Pixels to one unit of the board. */
  scale: number;
}

const MARGIN_PX = 8;
/** As a multiple of the scale at which the whole board fits. */
const CLOSEST = 12;

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export function fit(bounds: Rect, window: Size): Camera {
  const room = (pixels: number) => Math.max(pixels - 2 * MARGIN_PX, 1);
  return {
    centre: { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 },
    scale: Math.min(room(window.width) / bounds.width, room(window.height) / bounds.height),
  };
}

/** The part of the board that the window shows. */
export function visible({ centre, scale }: Camera, window: Size): Rect {
  const [width, height] = [window.width / scale, window.height / scale];
  return { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
}

/** The point of the board under `pixel`, which is measured from the window's corner. */
export function toBoard(camera: Camera, window: Size, pixel: Point): Point {
  const { x, y } = visible(camera, window);
  return { x: x + pixel.x / camera.scale, y: y + pixel.y / camera.scale };
}

/** A pan, a zoom or both: what was under the pixel `from` ends up under `to`. */
export interface Shift {
  from: Point;
  to: Point;
  zoom: number;
}

/** Applies `shift` as far as it can without losing the board. */
export function shifted(camera: Camera, shift: Shift, bounds: Rect, window: Size): Camera {
  const whole = fit(bounds, window).scale;
  const scale = clamp(camera.scale * shift.zoom, whole, whole * CLOSEST);
  const held = toBoard(camera, window, shift.from);
  const x = held.x - (shift.to.x - window.width / 2) / scale;
  const y = held.y - (shift.to.y - window.height / 2) / scale;
  const centre = {
    x: clamp(x, bounds.x, bounds.x + bounds.width),
    y: clamp(y, bounds.y, bounds.y + bounds.height),
  };
  return { centre, scale };
}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
}
