import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = (process.env.PATH ?? "").split(delimiter);
/** With none on PATH, Playwright uses the copy that `scripts/test` has had it install. */
const chromium = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => folders.map((folder) => join(folder, name)))
  .find(existsSync);

export default defineConfig({
  testDir: "tests",
  ...(process.env.SANDTABLE_SITE ? { grepInvert: /@server/ } : { testIgnore: "site.spec.ts" }),
  workers: 2,
  retries: 0,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: 20_000 },
  use: {
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    channel: "chromium",
    launchOptions: { executablePath: chromium },
  },
});
