import type { Brief, GameInfo } from "@generated/shell";
import { titleOf } from "../../kit/RuleBody";
import { RuleLink } from "../../kit/RuleLink";
import { SIDES, SideMark } from "../../kit/sides";
import { Changes } from "../rules/Changes";
import css from "./Briefing.module.css";

export function Briefing({ brief, info }: { brief: Brief; info: GameInfo }) {
  const { own_rules, changes } = info.amendments;
  return (
    <div class={css.briefing}>
      <p>{brief.summary}</p>
      {SIDES.filter((side) => brief.forces[side]).map((side) => (
        <p key={side}>
          <SideMark side={side} /> <b>{brief.sides[side]}.</b> {brief.forces[side]}
        </p>
      ))}
      {own_rules.length > 0 && <h3>This game’s own rules</h3>}
      {own_rules.map(({ id, title, text }) => (
        <p key={id}>
          <b>{title}.</b> {text}
        </p>
      ))}
      {changes.length > 0 && (
        <section>
          <h3>Changed by data packs</h3>
          <Changes changes={changes} />
        </section>
      )}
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
