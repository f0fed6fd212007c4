/** A player's own rule at the table. */

import { writeFile } from "node:fs/promises";
import { expect, NEEDS_SERVER, test } from "./fixtures";
import { act, settled, takeSuggestion } from "./game";

const PACK = `game = "bolt-action"
[[rules]]
id = "steady"
title = "Steady aim"
at = "to-hit"
reroll = "ones"
`;

test(
  "real dice are re-rolled under a player's rule, and the report shows both throws",
  NEEDS_SERVER,
  async ({ server, visit }, info) => {
    await writeFile(info.outputPath("steady.toml"), PACK);
    await server.restart("--data-pack", info.outputPath("steady.toml"));
    const page = await visit();
    await page.getByLabel("Real dice").check();
    await page.getByRole("button", { name: "Play as United States" }).click();
    const faces = page.getByPlaceholder(/all \d+ faces, then the re-rolls/);
    while ((await settled(page)) === "deciding" || (await faces.count()) === 0) {
      if ((await settled(page)) === "deciding") await takeSuggestion(page);
      else
        await act(page, () => page.locator("[data-testid=panel] fieldset .button").first().click());
    }
    const asked = await page.locator("[data-testid=instruction]").innerText();
    const dice = Number(/roll (\d+) dice, .*then re-roll the 1s/.exec(asked)?.[1]);
    const first = `1${"2".repeat(dice - 1)}`;
    await faces.fill(first);
    await expect(page.getByText(`${dice} of ${dice + 1} typed.`)).toBeVisible();
    await page.getByLabel("The faces rolled").fill(`${first}6`);
    await act(page, () => page.getByLabel("The faces rolled").press("Enter"));
    const log = page.locator("[role=log]");
    await expect(log.getByLabel(/^Rolled 6, 2.*, after re-rolling 1$/)).toBeVisible();
    await expect(log.getByText("Steady aim: re-roll 1s").last()).toBeVisible();
  },
);
