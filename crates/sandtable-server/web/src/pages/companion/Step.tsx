import type { Side, Working } from "@generated/shell";
import type { ComponentChildren } from "preact";
import { Button } from "../../kit/Button";
import { Modifiers } from "../../kit/Modifiers";
import { SideMark } from "../../kit/sides";
import { useBattle } from "./battle";
import css from "./table.module.css";

export interface Wording {
  title: string;
  detail?: string;
  /** The working of a roll, or the rules to bear in mind. */
  rules?: Working[];
}

interface Props extends Wording {
  /** Who answers, if not the side that the referee asks. */
  whose?: Side;
  onBack?: (() => void) | undefined;
  /** What stays in sight however long the rest is. */
  foot?: ComponentChildren;
  children?: ComponentChildren;
}

/** One question, under the thumb. */
export function Step({ title, detail, rules = [], whose, onBack, foot, children }: Props) {
  const { ask } = useBattle().screen;
  const side = whose ?? ask.side;
  return (
    <section class={css.step} aria-label="What to do" data-side={side}>
      <header>
        <h2 aria-live="polite">
          {side && <SideMark side={side} />} {title}
        </h2>
        {onBack && <Button onClick={onBack}>Back</Button>}
      </header>
      <div key={title} class={css.entries}>
        <Modifiers modifiers={rules} />
        {detail && <p class="soft">{detail}</p>}
        {children}
      </div>
      {foot}
    </section>
  );
}
