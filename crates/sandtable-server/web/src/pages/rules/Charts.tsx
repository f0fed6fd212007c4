import type { Chart } from "@generated/shell";
import css from "./Charts.module.css";
import { matcher } from "./search";

/** As many as fit side by side on a phone. */
const NARROW_COLUMNS = 4;

/** The rows of `charts` that match `search`. A chart's title counts as part of each row. */
export function Charts({ charts, search = "" }: { charts: Chart[]; search?: string }) {
  const matches = matcher(search);
  const shown = charts
    .map((chart) => ({
      ...chart,
      rows: chart.rows.filter((row) => matches([chart.title, ...row])),
    }))
    .filter(({ rows }) => rows.length > 0);
  return (
    <>
      {search && shown.length === 0 && <p class="soft">No chart has a row with those words.</p>}
      {shown.map(({ title, note, columns, rows }) => (
        <figure key={title} class={css.chart}>
          <figcaption>
            <h2>{title}</h2>
            <p>
              {note
                .split("`")
                .map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}
            </p>
          </figcaption>
          <table aria-label={title} data-wide={columns.length > NARROW_COLUMNS || undefined}>
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column}>{column}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <tr key={row.join()}>
                  {columns.map((column, index) => (
                    <td key={column} data-label={column}>
                      {row[index]}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </figure>
      ))}
    </>
  );
}
