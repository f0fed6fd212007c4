// @ts-nocheck
import { DESKTOP, test } from "./fixtures";
import { act, takeSuggestion } from "./game";
import * as t from "./touch";

test("big", async ({ visit }) => {
  const p = await visit({ viewport: { width: 1300, height: 800 } });
  await t.playUntil(p, "Meeting at the Crossroads", /^Muster/);
  await t.button(p, /^Choose reserves/).click();
  await p.screenshot({ path: "/tmp/w/boards-t/m.png" });
  await t.button(p, "Back").click();
  await t.suggestionsUntil(p, /^Give one/);
  for (let i = 0; i < 22; i++) await takeSuggestion(p);
  await t.suggestionsUntil(p, /^Give one/);
  await p.screenshot({ path: "/tmp/w/boards-t/big.png" });
});
