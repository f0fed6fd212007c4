import type { GameInfo } from "@generated/shell";
import { useRef } from "preact/hooks";
import { AccessContext, signIn, useAccess } from "./api/access";
import { api } from "./api/client";
import { useLoaded } from "./api/useLoaded";
import { useRoute } from "./kit/route";
import { ArmiesPage } from "./pages/armies/ArmiesPage";
import { GamePage } from "./pages/game/GamePage";
import { GuestPage } from "./pages/guest/GuestPage";
import { LabPage } from "./pages/lab/LabPage";
import { OddsPage } from "./pages/odds/OddsPage";
import { RulesPage } from "./pages/rules/RulesPage";
import { StartPage } from "./pages/start/StartPage";
import { Loading } from "./shared/Page";
import { useChoices } from "./shared/rules/choices";

export function App() {
  const route = useRoute();
  const hostKey = (route[0] === "host" && route[1]) || "";
  // Taking the key out of the address is no reason to ask again.
  const offers = useRef({ last: "", count: 0 }).current;
  if (hostKey && hostKey !== offers.last) offers.count += 1;
  offers.last = hostKey;
  const { value: access, error: refusal } = useLoaded(() => signIn(hostKey), offers.count);
  const { value: games, error } = useLoaded(api.catalogue);
  if (!games || !access || hostKey) return <Loading error={refusal ?? error} />;
  return (
    <AccessContext.Provider value={access}>
      <Pages games={games} route={route} />
    </AccessContext.Provider>
  );
}

function Pages({ games, route }: { games: GameInfo[]; route: string[] }) {
  const [page, argument = "", view = ""] = route;
  const choices = useChoices(games);
  const isForGuests = page === "rules" || (page === "game" && view !== "");
  if (!useAccess().is_host && !isForGuests) return <GuestPage />;
  const listed = games.find(({ has_lists }) => has_lists);
  if (page === "armies" && listed) return <ArmiesPage game={listed} choice={choices(listed)} />;
  switch (page) {
    case "game":
      return <GamePage key={argument + view} id={argument} linkKey={view} games={games} />;
    case "rules":
      return <RulesPage games={games} chosen={argument} view={view} choices={choices} />;
    case "odds":
      return <OddsPage games={games} chosen={argument} address={view} choices={choices} />;
    case "lab":
      return <LabPage games={games} chosen={argument} run={view} choices={choices} />;
    default:
      return <StartPage games={games} choices={choices} />;
  }
}
