/** Every page around the game fits a phone, and all that can be tapped on it fits a finger. */

import { expect, type Page, PHONE, test } from "./fixtures";

const SIZES = [
  { width: 360, height: 640 },
  { width: 390, height: 720 },
  { width: 720, height: 360 },
];
const LIST = `Title: ${"Fallschirmjägerregiment".repeat(3)}
Germany
Platoon Commander, Veteran, 3, x3 SMGs
Fallschirmjäger Squad, Veteran, 5, x1 LMG`;

/** Runs in the page, with every fold opened. */
function faults(screenWidth: number): string[] {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const roots = [
    document,
    ...[...document.querySelectorAll("div")].flatMap((it) => it.shadowRoot ?? []),
  ];
  const shown = (selector: string) =>
    roots
      .flatMap((root) => [...root.querySelectorAll(selector)])
      .filter((it) => it.checkVisibility() && !it.closest("[inert]"));
  const name = (it: Element) => `${it.tagName} ${it.ariaLabel ?? it.textContent?.slice(0, 30)}`;
  const small = shown("a, button, input, select, summary, textarea").filter((it) => {
    const target = it.matches("[type=checkbox]") ? (it.closest("label") ?? it) : it;
    const { width, height } = target.getBoundingClientRect();
    return Math.min(width, height) < 43.9;
  });
  const scrolling = shown("*").filter(
    (it) => it.scrollWidth > it.clientWidth && /auto|scroll/.test(getComputedStyle(it).overflowX),
  );
  return [
    ...small.map((it) => `Too small: ${name(it)}`),
    ...scrolling.map((it) => `Scrolls sideways: ${name(it)}`),
    ...(document.documentElement.scrollWidth > screenWidth ? ["The page is too wide"] : []),
  ];
}

async function check(page: Page, what: string, landmark: string) {
  await expect(page.getByText(landmark).filter({ visible: true }).first()).toBeVisible();
  for (const size of SIZES) {
    await page.setViewportSize(size);
    expect.soft(await page.evaluate(faults, size.width), `${what} at ${size.width}`).toEqual([]);
  }
}

const press = (page: Page, name: string) =>
  page.getByRole("button", { name }).first().press("Enter");

test("the start page and a guest's page", async ({ server, visit }) => {
  const seating = { seats: { a: "person", b: "person" }, remote: true };
  const source = { scenario: "crossroads" };
  const { id, links } = await server.ask("POST", "games", { source, seating });
  await server.ask("POST", "games", { source, seating: { ...seating, remote: false } });
  const page = await visit(PHONE);
  await press(page, "Two players");
  const buffer = Buffer.from('game = "bolt-action"\nweapons.mmg.shots = 9');
  const pack = { name: "club.toml", mimeType: "text/plain", buffer };
  await page.locator("fieldset input[type=file]").setInputFiles(pack);
  await expect(page.getByText("club.toml")).toBeVisible();
  await check(page, "start", "Resume");
  await press(page, "Choose rule by rule");
  await check(page, "switches", "Choose your rules");
  await press(page, "Close");
  await press(page, "Custom battle");
  await check(page, "custom", "Download as a scenario file");

  const guest = await visit(PHONE, "Instant", `${server.url}#/game/${id}/${links[0].key}`);
  await expect.poll(() => guest.evaluate(() => localStorage["sandtable.links"])).toBeTruthy();
  await guest.goto(`${server.url}#/`);
  await check(guest, "guest", "You as");
});

test("Armies", async ({ phone: page }) => {
  await page.getByRole("link", { name: "Armies" }).tap();
  await page.getByLabel("Paste a list").fill(LIST);
  await press(page, "Import the text");
  await check(page, "builder", "problem");
  await press(page, "Save");
  await expect(page.getByRole("button", { name: "Saved" })).toBeVisible();
  await press(page, "All lists");
  await check(page, "lists", "Your lists");
});

for (const game of ["bolt-action", "tide-of-iron"]) {
  test(`Odds, Rules and the Lab, for ${game}`, async ({ phone: page, server }) => {
    const open = (address: string) => page.goto(`${server.url}#/${address}`);
    await open(`odds/${game}`);
    await press(page, "Against");
    await check(page, `odds-${game}`, "Working:");
    await open(`rules/${game}`);
    await check(page, `rules-${game}`, "Under other rules");
    await open(`rules/${game}/charts`);
    await expect(page.getByRole("table").first()).toBeVisible();
    await check(page, `charts-${game}`, "Charts and units");
    await open(`rules/${game}/sheet`);
    await check(page, `sheet-${game}`, "marks a switch");
    await open(`lab/${game}`);
    await check(page, `lab-${game}`, "Pairs of games");
    if (game === "bolt-action") {
      await press(page, "Two lists");
      await check(page, "lab-lists", "order dice");
    }
    await page.getByLabel("Pairs of games").fill("1");
    await press(page, "Play 2 games");
    await expect(page.locator("[data-state=finished]")).toBeVisible({ timeout: 120_000 });
    await check(page, `run-${game}`, "Watch a game");
  });
}
