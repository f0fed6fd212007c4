import css from "./data.module.css";
import { counted, NOUNS, type Result } from "./transfer";

const HEADINGS: Record<Result["outcome"], string> = {
  failed: "Left out",
  exported: "Exported",
  added: "Added",
  continued: "Brought up to date",
  added_beside: "Added beside a different version",
  already_here: "Already here",
};
/** These need no second look, so their things are listed only on request. */
const ROUTINE = ["exported", "added", "already_here"];

/** What became of each thing. */
export function Report({ results }: { results: Result[] }) {
  return (
    <div class={css.report} role="status">
      {results.length === 0 && <p>The file holds nothing.</p>}
      {Object.entries(HEADINGS).map(([outcome, heading]) => {
        const those = results.filter((result) => result.outcome === outcome);
        if (those.length === 0) return null;
        return (
          <details
            key={outcome}
            class={outcome === "failed" ? "notice" : undefined}
            open={!ROUTINE.includes(outcome)}
          >
            <summary>
              <b>{heading}:</b> {counted(those) || those.length}
            </summary>
            <ul>
              {those.map(({ kind, title, note }, index) => (
                <li key={index}>
                  {title || "Untitled"} ({Object.hasOwn(NOUNS, kind) ? NOUNS[kind] : kind})
                  {note && `: ${note}`}
                </li>
              ))}
            </ul>
          </details>
        );
      })}
    </div>
  );
}
