/** The Odds page. */

import { expectNoSidewaysScroll } from "./app";
import { expect, type Page, test } from "./fixtures";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const results = (page: Page) => page.getByRole("region", { name: "The odds" });
const means = (page: Page) => results(page).locator("figcaption").first().locator("b");

test("the Odds page follows each change on a phone, and its address holds the question", async ({
  phone: page,
  visit,
}) => {
  await page.getByRole("link", { name: "Odds" }).click();
  await expect(means(page)).toHaveText(["2.50"]);
  await press(page, "Hard");
  await expect(page.getByLabel("The odds in brief")).toContainText("1.25");
  await press(page, "Stay up or Go Down");
  await expect(means(page)).toHaveText(["1.25", "0.42"]);
  await press(page, "Against Second Edition");
  await expect(means(page)).toHaveText(["1.25", "0.83"]);
  await expectNoSidewaysScroll(page);

  await page.waitForURL(/2e/);
  const other = await visit();
  await other.goto(page.url());
  await expect(means(other)).toHaveText(["1.25", "0.83"]);
});

test("units are picked from the catalogue, and a forbidden shot names its rule", async ({
  page,
}) => {
  await page.getByRole("link", { name: "Odds" }).click();
  await page.getByRole("slider").fill("30");
  await expect(results(page).getByText("BA-WPN-1")).toBeVisible();
  const pick = (card: string, label: string) =>
    page.getByRole("region", { name: card }).getByLabel("Unit").selectOption({ label });
  await pick("Firer", "Panther");
  await pick("Target", "Tiger I");
  await expect(results(page).getByText("Worst damage")).toBeVisible();
});
