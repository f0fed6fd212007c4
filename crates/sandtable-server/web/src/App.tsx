import type { GameInfo } from "@generated/shell";
import { useRef } from "preact/hooks";
import { AccessContext, hasClub, hasOwnThings, signIn, useAccess } from "./api/access";
import { api } from "./api/client";
import { useLoaded } from "./api/useLoaded";
import { useRoute } from "./kit/route";
import { ArmiesPage } from "./pages/armies/ArmiesPage";
import { ClubPage } from "./pages/club/ClubPage";
import { JoinPage } from "./pages/club/JoinPage";
import { CompanionPage } from "./pages/companion/CompanionPage";
import { DataPage } from "./pages/data/DataPage";
import { EditorPage } from "./pages/editor/EditorPage";
import { GamePage } from "./pages/game/GamePage";
import { GuestPage } from "./pages/guest/GuestPage";
import { LabPage } from "./pages/lab/LabPage";
import { OddsPage } from "./pages/odds/OddsPage";
import { PositionPage } from "./pages/position/PositionPage";
import { ReceivedPage } from "./pages/received/ReceivedPage";
import { RulesPage } from "./pages/rules/RulesPage";
import { StartPage } from "./pages/start/StartPage";
import { WorkshopPage } from "./pages/workshop/WorkshopPage";
import { useNotifications } from "./shared/notices/notifications";
import { Loading } from "./shared/Page";
import { useChoices } from "./shared/rules/choices";
import { type PackState, recall } from "./shared/rules/packs";

export function App() {
  const route = useRoute();
  const key = ((route[0] === "host" || route[0] === "member") && route[1]) || "";
  // Taking the key out of the address is no reason to ask again.
  const offers = useRef({ last: "", count: 0 }).current;
  if (key && key !== offers.last) offers.count += 1;
  offers.last = key;
  const { value: access, error: refusal } = useLoaded(() => signIn(route[0], key), offers.count);
  const { value: games, error } = useLoaded(api.catalogue);
  const whose = games && access && `${access.is_host} ${access.is_member}`;
  const { value: recalled } = useLoaded(async () => {
    if (!games || !access) return undefined;
    const each = games.map(
      async (game) => [game.id, await recall(game, hasOwnThings(access))] as const,
    );
    return { whose, packs: Object.fromEntries(await Promise.all(each)) };
  }, whose);
  if (!games || !access || key || !recalled || recalled.whose !== whose) {
    return <Loading error={refusal ?? error} />;
  }
  return (
    <AccessContext.Provider value={access}>
      <Pages games={games} packs={recalled.packs} route={route} />
    </AccessContext.Provider>
  );
}

interface Props {
  games: GameInfo[];
  packs: Record<string, PackState>;
  route: string[];
}

function Pages({ games: builtIn, packs, route }: Props) {
  const [page, argument = "", view = ""] = route;
  const [games, choices] = useChoices(builtIn, packs);
  const access = useAccess();
  useNotifications(!access.in_browser);
  if (page === "join" && !access.in_browser) return <JoinPage linkKey={argument} />;
  const isForGuests = page === "rules" || (page === "game" && view !== "");
  if (!hasOwnThings(access) && !isForGuests) return <GuestPage />;
  if (page === "lab" && !access.is_host) {
    return (
      <Loading error={new Error("The lab is for the host alone, since a run takes every core.")} />
    );
  }
  if (page === "club" && hasClub(access))
    return <ClubPage {...{ games, builtIn, choices }} view={argument} />;
  const listed = games.find(({ has_lists }) => has_lists);
  if (page === "armies" && listed) return <ArmiesPage game={listed} choice={choices(listed)} />;
  switch (page) {
    case "companion":
      return <CompanionPage games={games} builtIn={builtIn} id={argument} choices={choices} />;
    case "data":
      return <DataPage games={games} choices={choices} />;
    case "shared":
      return <ReceivedPage games={games} choices={choices} />;
    case "game":
      // A game has the rules that it began with, whatever packs are in use now.
      return <GamePage key={argument + view} id={argument} linkKey={view} games={builtIn} />;
    case "rules":
      return <RulesPage games={games} chosen={argument} view={view} choices={choices} />;
    case "odds":
      return <OddsPage games={games} chosen={argument} address={view} choices={choices} />;
    case "position":
      return <PositionPage games={games} choices={choices} gameId={argument} passages={view} />;
    case "lab":
      return <LabPage games={games} chosen={argument} run={view} choices={choices} />;
    case "editor":
      return <EditorPage games={games} chosen={argument} view={view} choices={choices} />;
    case "workshop":
      return <WorkshopPage games={games} chosen={argument} view={view} choices={choices} />;
    default:
      return <StartPage games={games} choices={choices} />;
  }
}
