import type { Basis, GameInfo, RuleText } from "@generated/shell";

export const BASES: Record<Basis, string> = {
  stated: "Stated in the Third Edition change list or the house rules.",
  verified: "Found in a public source for this edition.",
  recalled: "Remembered, or found only for another edition. Check it against your book.",
  ruling: "Decided by Sandtable where its sources are silent.",
};

export function titleOf(game: GameInfo, id: string): string {
  return game.rules.find((rule) => rule.id === id)?.title ?? id;
}

/** A rule's text, id and basis. */
export function RuleBody({ game, rule }: { game: GameInfo; rule: RuleText }) {
  const isSwitch = game.switches.some(({ id }) => id === rule.id);
  const changes = game.switches.filter(({ replaces }) => replaces.includes(rule.id));
  return (
    <div class="rule-body">
      <p>{rule.text}</p>
      <p class="rule-source">
        <span class="rule-id">{rule.id}</span>
        <span class="basis" data-basis={rule.basis} title={BASES[rule.basis]}>
          {rule.basis}
        </span>
        {isSwitch && <span>Applies only when switched on.</span>}
        {changes.length > 0 && (
          <span>Can be changed by: {changes.map(({ id }) => titleOf(game, id)).join("; ")}.</span>
        )}
      </p>
    </div>
  );
}
