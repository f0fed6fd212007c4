import type { Working } from "@generated/shell";
import { RuleLink } from "./RuleLink";

/** The working behind a roll. Each modifier opens its rule. */
export function Modifiers({ modifiers }: { modifiers: readonly Working[] }) {
  if (modifiers.length === 0) return null;
  return (
    <ul class="modifiers">
      {modifiers.map(({ rule, label, value }, index) => (
        <li key={index}>
          <RuleLink rule={rule}>
            {label}
            {value !== 0 && <b> {value > 0 ? `+${value}` : `−${-value}`}</b>}
          </RuleLink>
        </li>
      ))}
    </ul>
  );
}
