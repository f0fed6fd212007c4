import "./remote.css";
import type { GameInfo } from "@generated/shell";
import { ApiError, FORBIDDEN } from "../api";
import { gameApi } from "../game/gameApi";
import { Page } from "../Page";
import { links, useTitle } from "../route";
import { GameLink, useRefreshed } from "../start/SavedGames";
import { dropLink, type HeldLink, heldLinks } from "./keyring";

async function lookUp(link: HeldLink) {
  try {
    return [{ link, game: await gameApi(link.id, link.key).summary() }];
  } catch (thrown) {
    if (ApiError.from(thrown).status !== FORBIDDEN) throw thrown;
    dropLink(link);
    return [];
  }
}

/** The start page of anyone but the host: the games whose links this browser has opened. */
export function GuestPage({ games }: { games: GameInfo[] }) {
  const { value: held, error } = useRefreshed(async () =>
    (await Promise.all(heldLinks().map(lookUp))).flat(),
  );
  useTitle(null);
  return (
    <Page nav={<a href={links.rules(games[0]?.id ?? "")}>Rules</a>}>
      <section class="column saved guest" aria-label="Your games">
        <h1>Your games</h1>
        {error && <p class="alert">{error.message}</p>}
        {held?.length === 0 && (
          <p>None yet. Ask the host for a link to a game; once you open it, it is listed here.</p>
        )}
        <ul>
          {held?.map(({ link, game }) => (
            <li key={link.key}>
              <GameLink game={game} link={link} />
            </li>
          ))}
        </ul>
        <p class="soft">
          If this is your server, open the host’s link that Sandtable printed when it started.
        </p>
      </section>
    </Page>
  );
}
