import type { Chart } from "@generated/shell";
import { matches } from "./search";

/** The rows of `charts` that match `search`. A chart's title counts as part of each row. */
export function Charts({ charts, search = "" }: { charts: Chart[]; search?: string }) {
  return (
    <>
      {charts.map(({ title, note, columns, rows }) => {
        const found = rows.filter((row) => matches(search, [title, ...row]));
        if (found.length === 0) return null;
        return (
          <figure key={title} class="chart">
            <figcaption>
              <h2>{title}</h2>
              <p>
                {note
                  .split("`")
                  .map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}
              </p>
            </figcaption>
            <table aria-label={title}>
              <thead>
                <tr>
                  {columns.map((column) => (
                    <th key={column}>{column}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {found.map((row) => (
                  <tr key={row.join()}>
                    {columns.map((column, index) => (
                      <td key={column}>{row[index]}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </figure>
        );
      })}
    </>
  );
}
