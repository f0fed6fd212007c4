import type { GameInfo, Refusal } from "@generated/shell";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { Dialog } from "./Dialog";
import { RuleBody } from "./RuleBody";

const OpenRule = createContext<(id: string) => void>(() => {});

interface RuleBookProps {
  game: GameInfo;
  children: ComponentChildren;
}

/** Lets every `RuleLink` inside it open a rule of `game`. */
export function RuleBook({ game, children }: RuleBookProps) {
  const [id, setId] = useState<string | null>(null);
  const rule = game.rules.find((listed) => listed.id === id);
  return (
    <OpenRule.Provider value={setId}>
      {children}
      {id !== null && (
        <Dialog title={rule?.title ?? id} onClose={() => setId(null)}>
          {rule ? <RuleBody game={game} rule={rule} /> : <p>This release has no such rule.</p>}
        </Dialog>
      )}
    </OpenRule.Provider>
  );
}

/** Opens the text of the rule whose id is `rule`. With no children, it shows that id. */
export function RuleLink({ rule, children }: { rule: string; children?: ComponentChildren }) {
  const open = useContext(OpenRule);
  return (
    <button
      type="button"
      class={children ? "rule-link" : "rule-link rule-id"}
      title={`Read rule ${rule}`}
      onClick={() => open(rule)}
    >
      {children ?? rule}
    </button>
  );
}

/** Why something is not allowed, with its rule. */
export function Refused({ refusal }: { refusal: Refusal }) {
  return (
    <p class="alert">
      {refusal.reason} <RuleLink rule={refusal.rule}>Why?</RuleLink>
    </p>
  );
}
