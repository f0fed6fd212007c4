import type { GameInfo, Selection } from "@generated/shell";
import { ApiError, BAD_REQUEST } from "../../api/client";
import { useAsyncAction } from "../../api/useAsyncAction";
import { useLoaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { links, useRoute, useTitle } from "../../kit/route";
import { Loading, Page } from "../../shared/Page";
import { type Choices, describeRules } from "../../shared/rules/choices";
import { fromAddress, NOUNS } from "../../shared/sharing/link";
import { PasteLink } from "../../shared/sharing/PasteLink";
import type { Received } from "./keep";
import { PREVIEWS, type Preview } from "./previews";
import css from "./received.module.css";

/** Shows what a link holds. Nothing is kept until the player agrees. */
export function ReceivedPage({ games, choices }: { games: GameInfo[]; choices: Choices }) {
  const address = useRoute().slice(1).join("/");
  const { value, error } = useLoaded(async () => {
    const shared = await fromAddress(address);
    if (!games.some(({ id }) => id === shared.game)) {
      throw new ApiError(BAD_REQUEST, "This link is for a game that this Sandtable does not have.");
    }
    return { shared, preview: await PREVIEWS[shared.kind](shared) };
  }, address);
  useTitle(value?.shared.title ?? "Shared with you");
  const game = games.find(({ id }) => id === value?.shared.game);
  if (!value && !error) return <Loading error={undefined} />;
  return (
    <Page game={game?.id}>
      <div class={`column ${css.received}`}>
        {value && game ? (
          <Offered {...value} game={game} choice={choices(game)} />
        ) : (
          <>
            <h1>This link cannot be opened</h1>
            <Alert>{error?.message}</Alert>
            <p>
              If the message shows more of the link than opened, copy all of it and paste it here.
            </p>
            <PasteLink />
          </>
        )}
      </div>
    </Page>
  );
}

function Offered({ preview: { shown, actions }, ...received }: Received & { preview: Preview }) {
  const { shared, game } = received;
  const { busy, error, run } = useAsyncAction();
  return (
    <>
      <header>
        <p class="eyebrow soft">
          Shared with you · {game.title} {NOUNS[shared.kind]}
        </p>
        <h1>{shared.title || "Untitled"}</h1>
      </header>
      <div class={`paper-card ${css.preview}`}>{shown}</div>
      <p>
        Nothing has been kept yet.{" "}
        {shared.kind === "position"
          ? "If you open it, Undo brings back any position that you were arranging."
          : "Keeping it replaces nothing of yours."}
      </p>
      {shared.kind !== "position" && shared.kind !== "board" && <Rules {...received} />}
      <div class="row">
        {actions.map(([label, act], index) => (
          <Button
            key={label}
            kind={index === 0 ? "primary" : "plain"}
            disabled={busy}
            onClick={() => run(() => act(received))}
          >
            {label}
          </Button>
        ))}
        <Button kind="quiet" onClick={() => location.assign(links.start)}>
          No, thanks
        </Button>
      </div>
      <Alert>{error}</Alert>
    </>
  );
}

const essentials = ({ preset, with: on, without, packs = [] }: Selection) =>
  JSON.stringify([preset, on, without, packs.map(({ text }) => text)]);

/** Says so if keeping the thing will choose other rules than the player's own. */
function Rules({ shared: { kind, title, text, rules }, game, choice }: Received) {
  const packs = [...(rules.packs ?? []), ...(kind === "pack" ? [{ name: title, text }] : [])];
  if (essentials({ ...rules, packs }) === essentials(choice.rules)) return null;
  const named = (ids: string[]) =>
    ids.map((id) => game.rules.find((rule) => rule.id === id)?.title ?? id).join(", ");
  const differing = packs.filter((pack) =>
    [...choice.saved, ...game.packs].some((it) => it.name === pack.name && it.text !== pack.text),
  );
  return (
    <section class="notice" aria-label="Its rules">
      <p>Keeping it changes your choice of rules from {describeRules(game, choice)} to:</p>
      <ul>
        <li>
          {(game.presets.find(({ name }) => name === rules.preset) ?? game.presets[0])?.title}
        </li>
        {rules.with.length > 0 && <li>With {named(rules.with)}</li>}
        {rules.without.length > 0 && <li>Without {named(rules.without)}</li>}
        {packs.map((pack, index) => (
          <li key={index}>
            The pack <b>{pack.name}</b>
            {differing.includes(pack) && ". Yours of that name differs, so you will have both."}
          </li>
        ))}
      </ul>
    </section>
  );
}
