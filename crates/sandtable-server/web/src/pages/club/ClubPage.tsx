import type { Club } from "@generated/club";
import type { GameInfo } from "@generated/shell";
import { useState } from "preact/hooks";
import { useAccess } from "../../api/access";
import { clubApi } from "../../api/club";
import { hostSeat, isYourMove } from "../../api/savedLinks";
import { useRefreshed } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { useTitle, YOUR_MOVE } from "../../kit/route";
import { GameLink } from "../../shared/games/GameLink";
import listCss from "../../shared/games/gameList.module.css";
import { Loading, Page } from "../../shared/Page";
import type { Choices } from "../../shared/rules/choices";
import { Challenges } from "./Challenges";
import css from "./club.module.css";
import { HostSettings } from "./HostSettings";
import { NewChallenge } from "./NewChallenge";
import { Terms } from "./Terms";
import { You } from "./You";

interface Props {
  games: GameInfo[];
  /** As no pack has changed them, since a challenge brings its own. */
  builtIn: GameInfo[];
  choices: Choices;
  /** `new`, or the id of a challenge. */
  view: string;
}

export function ClubPage({ games, builtIn, choices, view }: Props) {
  const { is_host, refusal } = useAccess();
  const [changes, setChanges] = useState(0);
  const refresh = () => setChanges((count) => count + 1);
  const { value, error } = useRefreshed(() => clubApi.view(), `${changes} ${view}`);
  // A form that is half filled in outlasts a moment without the network.
  const [last] = useState<{ club?: Club }>({});
  last.club = value ?? last.club;
  const { club } = last;
  const isAwaited = club?.games.some((game) => isYourMove(game, hostSeat(game)?.side));
  useTitle(isAwaited ? `${YOUR_MOVE} · Club` : "Club");
  if (!club) return <Loading error={error} />;
  const isOpen = club.members.length > 0;
  if (view && isOpen) {
    return (
      <Page>
        {view === "new" ? (
          <NewChallenge {...{ club, games, choices }} />
        ) : (
          <Terms key={view} id={view} club={club} games={builtIn} />
        )}
      </Page>
    );
  }
  return (
    <Page>
      <div class={css.club}>
        <header class="page-title">
          <h1>The club</h1>
          <Alert>{error?.message ?? refusal}</Alert>
        </header>
        {isOpen && (
          <div>
            <Games club={club} />
            <Challenges club={club} refresh={refresh} />
          </div>
        )}
        <div>
          {isOpen && <You club={club} refresh={refresh} />}
          {is_host && <HostSettings onChange={refresh} />}
        </div>
      </div>
    </Page>
  );
}

function Games({ club }: { club: Club }) {
  return (
    <section class={listCss.saved} aria-label="Games in play">
      <h2>Games in play</h2>
      {club.games.length === 0 && (
        <p class="soft">None. A challenge is listed here once it is accepted.</p>
      )}
      <ul>
        {club.games.map((game) => (
          <li key={game.id}>
            <GameLink game={game} link={hostSeat(game)} isInClub />
          </li>
        ))}
      </ul>
    </section>
  );
}
