import type { Choice } from "@generated/shell";
import { Button } from "../../kit/Button";
import { RuleLink } from "../../kit/RuleLink";
import css from "./Choices.module.css";
import { useKeys } from "./useKeys";

const SHORTCUTS = "123456789";

/** The server answers so fast that the second half of a double click would take the next choice. */
export function dropSecondClick(event: MouseEvent) {
  if (event.detail === 2) event.stopPropagation();
}

interface Props {
  choices: Choice<unknown>[];
  decide(decision: unknown): void;
}

/** A prompt's buttons. Refused ones keep their place, so that each number keeps its meaning. */
export function Choices({ choices, decide }: Props) {
  const actions = choices.map(({ refusal, decision }) =>
    refusal ? undefined : () => decide(decision),
  );
  useKeys(Object.fromEntries([...SHORTCUTS].map((key, index) => [key, actions[index]])));
  return (
    <ul class={css.choices} aria-label="Choices" onClickCapture={dropSecondClick}>
      {choices.map(({ label, hint, decision, refusal, suggested }, index) => (
        <li key={index}>
          <Button
            kind={suggested && !refusal ? "primary" : "plain"}
            hint={refusal?.reason ?? hint}
            shortcut={refusal ? undefined : SHORTCUTS[index]}
            disabled={refusal !== null}
            onClick={() => decide(decision)}
          >
            {label}
          </Button>
          {refusal && <RuleLink rule={refusal.rule} />}
        </li>
      ))}
    </ul>
  );
}
