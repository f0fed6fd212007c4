/** Plays through the game page. */

import { expect, type Page } from "@playwright/test";
import type { Point } from "../src/games/shared/board";

/** Waits until the game page wants something of a player, and says what. */
export async function settled(page: Page): Promise<string | null> {
  const states = ["deciding", "rolling", "covered", "over"].map((it) => `[data-state="${it}"]`);
  const remotelyWaiting = '[data-state="waiting"]:has([data-testid=chat-tabs])';
  return page.locator([...states, remotelyWaiting].join()).getAttribute("data-state");
}

export async function revision(page: Page): Promise<number> {
  return Number(await page.locator("[data-revision]").getAttribute("data-revision"));
}

/** Does something that sends an input, and waits until the game has moved on and settled. */
export async function act(page: Page, action: () => Promise<unknown>): ReturnType<typeof settled> {
  const before = await revision(page);
  await action();
  await expect(page.locator(`[data-revision="${before}"]`)).toHaveCount(0);
  return settled(page);
}

/** Clicks the prompt's suggested choice, or else its first. */
export async function takeSuggestion(page: Page): ReturnType<typeof settled> {
  const suggested = page.locator("[data-testid=choice] .primary:enabled");
  const choices =
    (await suggested.count()) > 0
      ? suggested
      : page.locator("[data-testid=choice] .button:enabled");
  return act(page, () => choices.first().click());
}

export async function playToTheEnd(page: Page): Promise<void> {
  for (let state = await settled(page); state !== "over"; ) state = await takeSuggestion(page);
}

/** Where a point of the board, in its own units, is on the screen. */
export function onScreen(page: Page, point: Point): Promise<Point> {
  return page.locator("[role=application]").evaluate((svg: SVGSVGElement, at) => {
    const { x, y } = DOMPoint.fromPoint(at).matrixTransform(svg.getScreenCTM() ?? undefined);
    return { x, y };
  }, point);
}

/** Drags the mouse between two points of the screen. */
export async function drag(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 5 });
  await page.mouse.up();
}
