import { useState } from "preact/hooks";
import { useAccess } from "../../api/access";
import { ApiError } from "../../api/client";
import { gameApi } from "../../api/game";
import { forgetLink, isYourMove, type SavedLink, savedLinks } from "../../api/savedLinks";
import { useRefreshed } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { links, useTitle, YOUR_MOVE } from "../../kit/route";
import { GameLink } from "../../shared/games/GameLink";
import listCss from "../../shared/games/gameList.module.css";
import { Page } from "../../shared/Page";
import css from "./GuestPage.module.css";

async function lookUp(link: SavedLink, server: string) {
  try {
    return [{ link, game: await gameApi(link.id, link.key).summary() }];
  } catch (thrown) {
    if (ApiError.from(thrown).cause !== "dead_link") throw thrown;
    // The host may be serving another folder at this address for a while.
    if ((link.server ?? server) === server) forgetLink(link);
    return [];
  }
}

/** The start page of anyone but the host: the games whose links this browser has opened. */
export function GuestPage() {
  const { server } = useAccess();
  const { value: held, error } = useRefreshed(async () =>
    (await Promise.all(savedLinks().map((link) => lookUp(link, server)))).flat(),
  );
  useTitle(held?.some(({ game, link }) => isYourMove(game, link.side)) ? YOUR_MOVE : null);
  const hasNone = held?.length === 0;
  return (
    <Page>
      <section class={`column ${listCss.saved} ${css.guest}`} aria-label="Your games">
        <h1>{hasNone ? "You need a link to come in" : "Your games"}</h1>
        <Alert>{error?.message}</Alert>
        {hasNone && (
          <p>
            Here to play? Ask the host for a link to a game. Once you open it, it is listed here.
          </p>
        )}
        <ul>
          {held?.map(({ link, game }) => (
            <li key={link.key}>
              <GameLink game={game} link={link} />
            </li>
          ))}
        </ul>
        <HostSignIn />
      </section>
    </Page>
  );
}

/** How the host lets in a browser that has no key. */
function HostSignIn() {
  const { refusal } = useAccess();
  const [pasted, setPasted] = useState("");
  function enter() {
    // Only its key is used, so a link that names another of the server's addresses will do.
    const key = pasted.trim().split("/").at(-1);
    if (key) location.replace(links.host(key));
  }
  return (
    <section class={css.signIn}>
      <h2>Is this your Sandtable?</h2>
      <p>
        Open the host’s link, and this browser stays signed in. To see the link, run{" "}
        <code>sandtable link</code> on the machine where Sandtable is running.
      </p>
      <div class="entry">
        <input
          aria-label="The host’s link"
          placeholder="Or paste the host’s link here"
          autocomplete="off"
          value={pasted}
          onInput={(event) => setPasted(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && enter()}
        />
        <Button onClick={enter}>Sign in</Button>
      </div>
      <Alert>{refusal}</Alert>
    </section>
  );
}
