import { useState } from "preact/hooks";
import { useAccess } from "../../api/access";
import { isYourMove } from "../../api/savedLinks";
import { useRefreshed } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { links, useTitle, YOUR_MOVE } from "../../kit/route";
import { GameLink } from "../../shared/games/GameLink";
import listCss from "../../shared/games/gameList.module.css";
import { linkedGames } from "../../shared/games/linkedGames";
import { Page } from "../../shared/Page";
import css from "./GuestPage.module.css";

/** The start page of anyone but the host and members: the games whose links this browser has opened. */
export function GuestPage() {
  const { server, refusal } = useAccess();
  const { value: held, error } = useRefreshed(() => linkedGames(server));
  useTitle(held?.some(({ game, link }) => isYourMove(game, link.side)) ? YOUR_MOVE : null);
  const hasNone = held?.length === 0;
  return (
    <Page>
      <section class={`column ${listCss.saved} ${css.guest}`} aria-label="Your games">
        <h1>{hasNone ? "You need a link to come in" : "Your games"}</h1>
        <Alert>{refusal ?? error?.message}</Alert>
        {hasNone && (
          <p>
            Here to play? Ask the host for the members’ link, or for a link to one game, which is
            listed here once you open it.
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
  const [pasted, setPasted] = useState("");
  function enter() {
    // Only its key is used, so a link that names another of the server's addresses will do.
    const [key, kind] = pasted.trim().split("/").reverse();
    if (key) location.replace(links[kind === "member" || kind === "join" ? kind : "host"](key));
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
    </section>
  );
}
