import type { GameInfo } from "@generated/shell";
import { useRef } from "preact/hooks";
import { ArmiesPage } from "../armies/ArmiesPage";
import { LabPage } from "../lab/LabPage";
import { api } from "./api";
import { GamePage } from "./game/GamePage";
import { OddsPage } from "./odds/OddsPage";
import { Waiting } from "./Page";
import { AccessContext, signIn, useAccess } from "./remote/access";
import { GuestPage } from "./remote/GuestPage";
import { useRoute } from "./route";
import { RulesPage } from "./rules/RulesPage";
import { useChoices } from "./start/choices";
import { StartPage } from "./start/StartPage";
import { useLoaded } from "./useLoaded";

export function App() {
  const route = useRoute();
  const hostKey = (route[0] === "host" && route[1]) || "";
  // Taking the key out of the address is no reason to ask again.
  const offers = useRef({ last: "", count: 0 }).current;
  if (hostKey && hostKey !== offers.last) offers.count += 1;
  offers.last = hostKey;
  const { value: access, error: refusal } = useLoaded(() => signIn(hostKey), offers.count);
  const { value: games, error } = useLoaded(api.catalogue);
  if (!games || !access || hostKey) return <Waiting error={refusal ?? error} />;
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
