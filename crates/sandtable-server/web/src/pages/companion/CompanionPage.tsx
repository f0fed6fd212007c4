import type { GameInfo } from "@generated/shell";
import { useTitle } from "../../kit/route";
import { Loading, Page } from "../../shared/Page";
import type { Choice, Choices } from "../../shared/rules/choices";
import { KeptBattles } from "./KeptBattles";
import { NewBattle } from "./NewBattle";
import css from "./start.module.css";
import { TableSide } from "./TableSide";

interface Props {
  games: GameInfo[];
  /** The same, without the packs in use. A battle has the rules that it began with. */
  builtIn: GameInfo[];
  /** Of the battle to open, if any. */
  id: string;
  choices: Choices;
}

export function CompanionPage({ games, builtIn, id, choices }: Props) {
  const game = (id ? builtIn : games).find(({ has_companion }) => has_companion);
  if (!game) return <Loading error={new Error("No game has a companion.")} />;
  return id ? (
    <TableSide key={id} {...{ game, id }} />
  ) : (
    <Start game={game} choice={choices(game)} />
  );
}

function Start({ game, choice }: { game: GameInfo; choice: Choice }) {
  useTitle("Companion");
  return (
    <Page game={game.id}>
      <div class={`column ${css.start}`}>
        <header class="page-title">
          <h1>Companion</h1>
          <p class="soft">
            For {game.title} on a real table. You move and measure. It draws the order dice, says
            what to roll and why, and keeps count.
          </p>
        </header>
        <KeptBattles game={game.id} />
        <NewBattle game={game} choice={choice} />
      </div>
    </Page>
  );
}
