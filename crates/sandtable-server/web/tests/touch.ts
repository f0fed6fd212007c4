/** Plays on a phone, by touch. */

import type { Locator } from "@playwright/test";
import type { Point } from "../src/games/shared/board";
import { centre } from "../src/games/tide-of-iron/geometry";
import { DOUBLE_TAP_MS } from "../src/kit/slips";
import { chooseScenario, tap } from "./app";
import { expect, type Page } from "./fixtures";
import { onScreen, settled, takeSuggestion } from "./game";

const phone = (width: number, height: number) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});
export const SMALL = phone(360, 640);
export const TALL = phone(390, 720);
export const SIDEWAYS = phone(640, 360);

export const board = (page: Page) => page.getByRole("application");
export const panel = (page: Page) => page.getByTestId("panel");
export const instruction = (page: Page) => page.getByTestId("instruction");
export const gold = (page: Page) => page.locator(".button.primary:visible");
export const button = (page: Page, name: string | RegExp) =>
  panel(page).getByRole("button", { name, exact: true });

/** Starts a scenario as the United States, and takes suggestions until `text` is asked. */
export async function playUntil(page: Page, title: string, text: RegExp): Promise<void> {
  await chooseScenario(page, title);
  await page.getByRole("button", { name: "Play as United States" }).first().click();
  await suggestionsUntil(page, text);
}

export async function suggestionsUntil(page: Page, text: RegExp): Promise<void> {
  await settled(page);
  while (!text.test(await instruction(page).innerText()))
    expect(await takeSuggestion(page)).toBe("deciding");
}

/** Taps a point of the board, in its own units, which must be in view. */
export async function tapAt(page: Page, at: Point): Promise<void> {
  await page.waitForTimeout(DOUBLE_TAP_MS);
  const { x, y } = await onScreen(page, at);
  const isOnBoard = await board(page).evaluate(
    (svg, it) => svg.contains(document.elementFromPoint(it.x, it.y)),
    { x, y },
  );
  expect(isOnBoard, `${at.x}, ${at.y} is in view`).toBe(true);
  await page.touchscreen.tap(x, y);
}

export const tapHex = (page: Page, hex: string) => tapAt(page, centre(hex));

export async function boxOf(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not on the screen`);
  return { ...box, middle: { x: box.x + box.width / 2, y: box.y + box.height / 2 } };
}

/** Two taps on one spot, 150 ms apart by the browser's clock however slow the machine is. */
export async function doubleTap(page: Page, finger: Point): Promise<void> {
  const touch = await page.context().newCDPSession(page);
  await page.waitForTimeout(DOUBLE_TAP_MS);
  const start = Date.now() / 1000;
  for (const timestamp of [start, start + 0.15]) {
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [finger],
      timestamp,
    });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    // Long enough for whatever the first tap brings to appear under the finger.
    await page.waitForTimeout(600);
  }
}

/** Pixels to one unit of the board. */
export const scaleOf = (page: Page) =>
  board(page).evaluate((svg: SVGSVGElement) => svg.getScreenCTM()?.a ?? 0);

export const unitNamed = (page: Page, name: string) =>
  board(page).locator(`[data-unit][aria-label="${name}"]`);

/** Starts Bolt Action's starter battle, and plays up to the first order. */
export const untilOrders = (page: Page) => playUntil(page, "Battle of the Bulge", /^Give one/);

/** Presses Next unit until the instruction names `name`. */
export async function pickUnit(page: Page, name: string): Promise<void> {
  for (
    let now = await instruction(page).innerText();
    !now.includes(name);
    now = await instruction(page).innerText()
  ) {
    await tap(button(page, "Next unit"));
    await expect(instruction(page)).not.toHaveText(now);
  }
  await page.waitForTimeout(DOUBLE_TAP_MS);
}
