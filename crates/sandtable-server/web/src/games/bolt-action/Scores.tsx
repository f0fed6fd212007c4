import type { Side } from "@generated/shell";
import { RuleLink, ScoreBar } from "../shared/board";
import { useBoard } from "./game";
import { isAway } from "./units";

/** The score, the order bag and who is still to arrive. */
export function Scores() {
  const { scene } = useBoard();
  const away = (side: Side) =>
    scene.units.filter((it) => it.side === side && isAway(it.place)).map(({ name }) => name);
  return (
    <ScoreBar
      summary={(side) => (
        <>
          <span>
            {scene.score_name} <b>{scene.score[side]}</b>
          </span>
          <span>
            Dice <b>{scene.bag[side]}</b>
          </span>
        </>
      )}
      details={(side) => (
        <>
          <li>
            <RuleLink rule={scene.battle_rule}>How the battle is scored</RuleLink>
          </li>
          <li>
            <RuleLink rule="BA-TURN-1">Order dice left in the bag: {scene.bag[side]}</RuleLink>
          </li>
          {away(side).length > 0 && <li>To arrive: {away(side).join(", ")}.</li>}
        </>
      )}
    />
  );
}
