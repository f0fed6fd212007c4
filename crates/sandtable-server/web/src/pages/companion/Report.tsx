import { useLayoutEffect, useRef } from "preact/hooks";
import { Dice } from "../../kit/Dice";
import { useBattle } from "./battle";
import css from "./table.module.css";

/** What has happened, with the latest just above the question. */
export function Report() {
  const { screen } = useBattle();
  const { report, latest, briefing, turn } = screen;
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, 0), [screen]);
  return (
    <div class={css.report} role="log" ref={log}>
      <ol>
        {turn === 0 && <li data-latest="true">{briefing}</li>}
        {report.map(({ text, tone, side, dice, modifiers = [] }, index) => (
          <li
            key={index}
            data-tone={tone}
            data-side={side}
            data-latest={index >= report.length - latest}
          >
            {text} {dice && <Dice thrown={dice} />}
            {modifiers.length > 0 && (
              <small>
                {modifiers
                  .map(({ label, value }) =>
                    value === 0 ? label : `${label} ${value > 0 ? `+${value}` : `−${-value}`}`,
                  )
                  .join(", ")}
              </small>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
