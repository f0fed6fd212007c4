import { ArmiesPage } from "../armies/ArmiesPage";
import { api } from "./api";
import { GamePage } from "./game/GamePage";
import { OddsPage } from "./odds/OddsPage";
import { Waiting } from "./Page";
import { useRoute } from "./route";
import { RulesPage } from "./rules/RulesPage";
import { useChoices } from "./start/choices";
import { StartPage } from "./start/StartPage";
import { useLoaded } from "./useLoaded";

export function App() {
  const [page, argument = "", view = ""] = useRoute();
  const choices = useChoices();
  const { value: games, error } = useLoaded(api.catalogue);
  if (!games) return <Waiting error={error} />;
  const listed = games.find(({ has_lists }) => has_lists);
  if (page === "armies" && listed) return <ArmiesPage game={listed} choice={choices(listed)} />;
  switch (page) {
    case "game":
      return <GamePage key={argument} id={argument} games={games} />;
    case "rules":
      return <RulesPage games={games} chosen={argument} view={view} choices={choices} />;
    case "odds":
      return <OddsPage games={games} chosen={argument} address={view} choices={choices} />;
    default:
      return <StartPage games={games} choices={choices} />;
  }
}
