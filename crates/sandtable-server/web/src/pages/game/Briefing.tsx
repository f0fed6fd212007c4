import type { Brief, GameInfo } from "@generated/shell";
import { titleOf } from "../../kit/RuleBody";
import { RuleLink } from "../../kit/RuleLink";
import { SIDES, SideMark } from "../../kit/sides";
import css from "./dialogs.module.css";

export function Briefing({ brief, info }: { brief: Brief; info: GameInfo }) {
  return (
    <div class={css.briefing}>
      <p>{brief.summary}</p>
      {SIDES.map((side) => (
        <p key={side}>
          <SideMark side={side} /> <b>{brief.sides[side]}.</b> {brief.forces[side]}
        </p>
      ))}
      {brief.switches.length > 0 && (
        <details>
          <summary>Rule changes in force ({brief.switches.length})</summary>
          <ul>
            {brief.switches.map((id) => (
              <li key={id}>
                <RuleLink rule={id}>{titleOf(info, id)}</RuleLink>
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
