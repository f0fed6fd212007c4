/** The Odds page. */

import { expectNoSidewaysScroll, tap } from "./app";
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
  await expect(results(page).getByText("The target is out of range.")).toBeVisible();
  await expect(results(page).getByTitle("Read rule BA-WPN-1")).toBeVisible();
  const pick = (card: string, label: string) =>
    page.getByRole("region", { name: card }).getByLabel("Unit").selectOption({ label });
  await pick("Firer", "Panther");
  await pick("Target", "Tiger I");
  await expect(results(page).getByText("Worst damage")).toBeVisible();
});

test("another target is in the same situation as the last", async ({ phone: page }) => {
  const target = page.getByRole("region", { name: "Target" });
  const pick = (label: string) => target.getByLabel("Unit").selectOption({ label });
  await tap(page.getByRole("link", { name: "Odds" }));
  await tap(target.getByRole("button", { name: "Pins: more" }));
  await tap(target.getByRole("button", { name: "Down" }));
  await pick("Heer Infantry Squad");
  await expect(target.getByLabel("Men", { exact: true })).toHaveText("5");
  await expect(target.getByRole("button", { name: "Down", pressed: true })).toBeVisible();
  await pick("Tiger I");
  await expect(target.getByLabel("Pins", { exact: true })).toHaveText("1");
  // A tank is not asked whether it is Down, so that must not stay on unseen.
  await expect(page).toHaveURL(/tiger/);
  expect(page.url()).not.toContain("down");

  await tap(page.getByRole("link", { name: "Tide of Iron" }));
  await tap(target.getByRole("button", { name: "Woods" }));
  await pick("Tiger I");
  await expect(page).toHaveURL(/tide-of-iron.*tiger/);
  await expect(target.getByRole("button", { name: "Woods", pressed: true })).toBeVisible();
});
