import type { Brief, Line, Passage } from "@generated/shell";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Button } from "../../kit/Button";
import { Dice } from "../../kit/Dice";
import { Modifiers } from "../../kit/Modifiers";
import { RuleLink } from "../../kit/RuleLink";
import { SideMark } from "../../kit/sides";
import css from "./Report.module.css";
import { useEndInView } from "./useEndInView";

/** The log, as a battle report that opens with the briefing. */
export function Report({ brief, passages }: { brief: Brief; passages: Passage[] }) {
  return (
    <Log>
      <ol>
        <li class={css.summary}>{brief.summary}</li>
        {passages.map((passage, index) => (
          <Lines key={index} passage={passage} />
        ))}
      </ol>
    </Log>
  );
}

/** Stays at its latest line until the reader scrolls back, and then offers the way there. */
export function Log({ children }: { children: ComponentChildren }) {
  const log = useRef<HTMLDivElement>(null);
  const { setEnd, inView } = useEndInView();
  return (
    <div class={css.log}>
      <div class={css.reportScroll} role="log" ref={log}>
        <i class={css.end} ref={setEnd} />
        {children}
      </div>
      {!inView && <Button onClick={() => log.current?.scrollTo(0, 0)}>Latest ↓</Button>}
    </div>
  );
}

function Lines({ passage }: { passage: Passage }) {
  // A long report has thousands of dice, and only its end ever changes.
  return useMemo(
    () => passage.lines.map((line, index) => <Entry key={index} line={line} />),
    [passage],
  );
}

function Entry({ line: { text, rule, tone, side, audience, dice, modifiers } }: { line: Line }) {
  return (
    <li class={css.line} data-tone={tone} data-side={side}>
      <p>
        {tone === "action" && side && <SideMark side={side} />}
        {rule ? <RuleLink rule={rule}>{text}</RuleLink> : text}
        {audience && <em class={css.secret}>secret</em>}
      </p>
      {dice && <Dice thrown={dice} />}
      {modifiers && <Modifiers modifiers={modifiers} />}
    </li>
  );
}
