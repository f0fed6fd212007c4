import { RuleLink, SideMark } from "../shared/board";
import { useBoard } from "./game";
import css from "./Scores.module.css";
import { isAway } from "./units";

const SIDES = ["a", "b"] as const;

/** The score, the order bag and who is still to arrive. */
export function Scores() {
  const { scene, brief } = useBoard();
  return (
    <ul class={css.scores}>
      {SIDES.map((side) => {
        const away = scene.units.filter((unit) => unit.side === side && isAway(unit.place));
        return (
          <li key={side}>
            <b>
              <SideMark side={side} /> {brief.sides[side]}
            </b>
            <RuleLink rule={scene.battle_rule}>
              {scene.score_name} <b>{scene.score[side]}</b>
            </RuleLink>
            <RuleLink rule="BA-TURN-1">
              Dice left <b>{scene.bag[side]}</b>
            </RuleLink>
            {away.length > 0 && (
              <span title={away.map(({ name }) => name).join(", ")}>
                To arrive <b>{away.length}</b>
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
