import type { Odds, Offer } from "@generated/tide-of-iron";
import { Button, Distribution, Modifiers, RuleLink } from "../../shared/board";
import { useBoard } from "../game";
import css from "./panel.module.css";

interface OffersProps {
  offers: Offer[];
  /** Whether the first is the one to take. */
  lead?: boolean;
  /** True while these answer a question that has since changed. */
  stale?: boolean;
}

/** Decisions as buttons, each attack with its odds and their working. */
export function Offers({ offers, lead = false, stale = false }: OffersProps) {
  const { decide } = useBoard();
  return (
    <ul class={css.offers} inert={stale}>
      {offers.map(({ choice, odds }, index) => (
        <li key={choice.label + index}>
          <Button
            kind={lead && index === 0 && !choice.refusal ? "primary" : "plain"}
            hint={choice.refusal?.reason ?? choice.hint}
            disabled={choice.refusal !== null}
            onClick={() => decide(choice.decision)}
          >
            {choice.label}
          </Button>
          {choice.refusal && <RuleLink rule={choice.refusal.rule}>Why?</RuleLink>}
          {odds && <Working odds={odds} />}
        </li>
      ))}
    </ul>
  );
}

function Working({ odds }: { odds: Odds }) {
  return (
    <details class={css.working}>
      <summary>Dice and odds</summary>
      {odds.rolls.map(({ title, modifiers }, index) => (
        <div key={index}>
          <b>{title}</b>
          <Modifiers modifiers={modifiers} />
        </div>
      ))}
      {odds.targets.map(({ title, hits }) => (
        <Distribution key={title} title={title} chances={hits} />
      ))}
    </details>
  );
}
