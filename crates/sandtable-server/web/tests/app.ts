/** Finds things on the pages around the game. */

import { expect, type Locator, type Page } from "@playwright/test";
import { DOUBLE_TAP_MS } from "../src/kit/slips";
import type { Host } from "./server";

export const scenarios = (page: Page) => page.getByRole("region", { name: "Scenarios" });

export async function chooseScenario(page: Page, title: string): Promise<void> {
  await scenarios(page).getByText(title, { exact: true }).click();
  await expect(page.getByRole("heading", { name: title, exact: true })).toBeVisible();
}

/** The stored record of the game that `page` shows. */
export function record(server: Host, page: Page) {
  return server.ask("GET", `games/${new URL(page.url()).hash.split("/")[2]}/record`);
}

export async function expectNoSidewaysScroll(page: Page): Promise<void> {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBe(page.viewportSize()?.width);
}

/** A tap that comes too long after the last to be taken for the second half of a double tap. */
export async function tap(control: Locator): Promise<void> {
  await control.page().waitForTimeout(DOUBLE_TAP_MS);
  await control.tap();
}

export async function expectBigTargets(page: Page) {
  const faults = await page
    .locator("button, summary, select, a, input:not([type]), label:has([type=checkbox])")
    .filter({ visible: true })
    .evaluateAll((all) =>
      all
        .filter((it) => {
          const { width, height, right } = it.getBoundingClientRect();
          return it.isConnected && (right > innerWidth + 1 || Math.min(width, height) < 43.5);
        })
        .map((it) => it.ariaLabel ?? it.textContent),
    );
  expect(faults).toEqual([]);
}
