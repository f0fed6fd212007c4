import { api } from "./api";
import { GamePage } from "./game/GamePage";
import { Waiting } from "./Page";
import { useRoute } from "./route";
import { RulesPage } from "./rules/RulesPage";
import { StartPage } from "./start/StartPage";
import { useLoaded } from "./useLoaded";

export function App() {
  const [page, argument = ""] = useRoute();
  const { value: games, error } = useLoaded(api.catalogue);
  if (!games) return <Waiting error={error} />;
  switch (page) {
    case "game":
      return <GamePage key={argument} id={argument} games={games} />;
    case "rules":
      return <RulesPage games={games} chosen={argument} />;
    default:
      return <StartPage games={games} />;
  }
}
