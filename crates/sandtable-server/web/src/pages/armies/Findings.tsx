import type { Remark, Sheet } from "@generated/armies";
import { RuleLink } from "../../kit/RuleLink";

interface Props {
  sheet: Sheet | undefined;
  at(remark: Remark): boolean;
  /** The name of what they stand under, which they need not repeat. */
  under?: string;
}

/** The problems and warnings of one part of a list. */
export function Findings({ sheet, at, under }: Props) {
  const brief = (message: string) => {
    const rest = message.startsWith(`${under}: `) ? message.slice(`${under}: `.length) : message;
    return rest.charAt(0).toUpperCase() + rest.slice(1);
  };
  return (
    <>
      {sheet?.problems.filter(at).map(({ message, rule }) => (
        <p class="alert" data-problem key={message}>
          {brief(message)} {rule && <RuleLink rule={rule} />}
        </p>
      ))}
      {sheet?.warnings.filter(at).map(({ message }) => (
        <p class="notice" key={message}>
          {brief(message)}
        </p>
      ))}
    </>
  );
}
