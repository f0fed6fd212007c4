import type { Side } from "@generated/shell";
import { Modifiers } from "../../kit/Modifiers";
import { RuleLink } from "../../kit/RuleLink";
import { SIDES, SideMark } from "../../kit/sides";
import { useBattle } from "./battle";
import { Count } from "./controls";
import css from "./table.module.css";

const MOST_POINTS = 65_535;

/** The mission, each side's national rules, and the turn and the score to correct. */
export function Score() {
  const { screen, correct } = useBattle();
  const { briefing, mission, sides, turn, last_turn } = screen;
  return (
    <section class={css.score} aria-label="Score">
      <p>
        {briefing} <RuleLink rule={mission}>The mission’s rule</RuleLink>
      </p>
      {SIDES.map((side) => (
        <div key={side}>
          <h2>
            <SideMark side={side} /> {sides[side].name}: {sides[side].score}
          </h2>
          <Modifiers modifiers={sides[side].rules} />
          <Tallies of={side} />
          <Count
            label="Points from earlier turns, or by agreement"
            value={sides[side].banked}
            most={MOST_POINTS}
            onChange={(points) => correct({ banked: [side, points] })}
          />
        </div>
      ))}
      {turn > 0 && (
        <Count
          label="Turn"
          value={turn}
          least={1}
          most={last_turn}
          onChange={(other) => correct({ turn: other })}
        />
      )}
    </section>
  );
}

/** What scores but only the players can see, such as who holds the objectives. */
export function Tallies({ of }: { of?: Side }) {
  const { screen, correct } = useBattle();
  const shown = screen.tallies.filter(({ side }) => side === (of ?? side));
  return shown.map(({ award, side, label, count }) => (
    <Count
      key={`${award}${side}`}
      label={of ? label : `${screen.sides[side].name}: ${label}`}
      value={count}
      onChange={(other) => correct({ tally: [award, side, other] })}
    />
  ));
}
