import "./remote.css";
import { ApiError, FORBIDDEN } from "../api";
import { gameApi } from "../game/gameApi";
import { Alert } from "../kit/Alert";
import { Page } from "../Page";
import { useTitle, YOUR_MOVE } from "../route";
import { GameLink } from "../start/SavedGames";
import { useRefreshed } from "../useLoaded";
import { dropLink, type HeldLink, heldLinks, isYourMove } from "./keyring";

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
export function GuestPage() {
  const { value: held, error } = useRefreshed(async () =>
    (await Promise.all(heldLinks().map(lookUp))).flat(),
  );
  useTitle(held?.some(({ game, link }) => isYourMove(game, link.side)) ? YOUR_MOVE : null);
  return (
    <Page>
      <section class="column saved guest" aria-label="Your games">
        <h1>Your games</h1>
        <Alert>{error?.message}</Alert>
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
