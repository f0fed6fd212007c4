import type { Figure, Measure, OddsAnswer, Refusal } from "@generated/shell";
import { Alert } from "../../kit/Alert";
import { bars, sum } from "../../kit/Distribution";
import { Modifiers } from "../../kit/Modifiers";
import { percent } from "../../kit/percent";
import { Refused, RuleLink } from "../../kit/RuleLink";
import css from "./Results.module.css";

/** One way of asking the question, and what came of it. */
export interface Column {
  label: string;
  answer?: OddsAnswer;
  refusal?: Refusal;
  error?: string;
}

interface Props {
  columns: Column[];
}

/** One measure, with its figure in each column that has it. */
interface Row {
  key: string;
  label: string;
  figures: (Figure | undefined)[];
}

const SUMMARY_FIGURES = 2;

const countOf = (figure?: Figure) => (figure && "count" in figure ? figure.count : []);
const sharesOf = (figure?: Figure) => (figure && "shares" in figure ? figure.shares : []);
const isCount = ({ figures }: Row) => figures.some((figure) => countOf(figure).length > 1);
const isShares = ({ figures }: Row) => figures.some((figure) => sharesOf(figure).length > 0);
const isChance = ({ figures }: Row) => figures.some((figure) => figure && "chance" in figure);
const words = (key: string) => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

function rowsOf(columns: Column[]): Row[] {
  const measures: Measure[] = columns.find(({ answer }) => answer)?.answer?.measures ?? [];
  return measures.map(({ key, label }) => ({
    key,
    label,
    figures: columns.map(({ answer }) => answer?.measures.find((it) => it.key === key)?.figure),
  }));
}

/** A chance, or the mean of a count. */
function headline(figure?: Figure): string {
  if (!figure) return "–";
  if ("chance" in figure) return percent(figure.chance);
  const mean = sum(countOf(figure).map((chance, count) => chance * count));
  return mean > 0 && mean < 0.005 ? "<0.01" : mean.toFixed(2);
}

export function Results({ columns }: Props) {
  const rows = rowsOf(columns);
  return (
    <section class={`paper-card ${css.results}`} aria-label="The odds">
      <Legend columns={columns} />
      {columns.map((column, index) => (
        <Complaint key={index} {...column} />
      ))}
      <Headlines rows={rows.filter(isChance)} />
      {rows.map(
        (row) =>
          (isCount(row) || isShares(row)) && (
            <figure key={row.key}>
              <figcaption>
                <h3>{row.label}</h3>
                {isCount(row) && (
                  <span>
                    <Figures row={row} /> on average
                  </span>
                )}
              </figcaption>
              {isCount(row) ? <Histogram row={row} /> : <Shares row={row} />}
            </figure>
          ),
      )}
      {columns.map(
        ({ label, answer }, index) =>
          answer && <Working key={index} label={label} answer={answer} />,
      )}
    </section>
  );
}

/** On a phone, the gist stays in sight while the question is scrolled. */
export function SummaryBar({ columns }: Props) {
  const rows = rowsOf(columns);
  const chart = rows.find(isCount);
  const failed = columns.find(({ answer }) => !answer);
  const show = () => document.getElementById("odds-answer")?.scrollIntoView({ behavior: "smooth" });
  return (
    <aside class={css.summaryBar} aria-label="The odds in brief">
      <Legend columns={columns} />
      <div>
        {failed && <p>{failed.refusal?.reason ?? failed.error}</p>}
        <Headlines
          rows={rows.filter((row) => isChance(row) || isCount(row)).slice(0, SUMMARY_FIGURES)}
        />
      </div>
      {chart && <Histogram row={chart} />}
      <button type="button" onClick={show}>
        Charts, comparisons and working ↓
      </button>
    </aside>
  );
}

function Legend({ columns }: Props) {
  if (columns.length < 2) return null;
  return (
    <ul class={css.legend}>
      {columns.map(({ label }, index) => (
        <li key={index} data-series={index}>
          {label}
        </li>
      ))}
    </ul>
  );
}

function Complaint({ label, refusal, error }: Column) {
  if (refusal)
    return (
      <Refused refusal={{ ...refusal, reason: `${label && `${label}: `}${refusal.reason}` }} />
    );
  return <Alert>{error}</Alert>;
}

function Figures({ row }: { row: Row }) {
  return row.figures.map((figure, index) => (
    <b key={index} data-series={index}>
      {headline(figure)}
    </b>
  ));
}

function Headlines({ rows }: { rows: Row[] }) {
  return (
    <dl class={css.headlines}>
      {rows.map((row) => (
        <div key={row.key}>
          <dt>{row.label}</dt>
          <dd>
            <Figures row={row} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Histogram({ row }: { row: Row }) {
  const counts = row.figures.map(countOf);
  const length = Math.max(...counts.map((chances) => chances.length));
  const either = Array.from({ length }, (_, k) => sum(counts.map((chances) => chances[k] ?? 0)));
  const groups = bars(either).map(({ label, from, to }) => ({
    label,
    chances: counts.map((chances) => sum(chances.slice(from, to))),
  }));
  const tallest = Math.max(...groups.flatMap(({ chances }) => chances));
  return (
    <ol class={css.histogram} data-paired={counts.length > 1 || undefined}>
      {groups.map(({ label, chances }) => (
        <li key={label}>
          <div>
            {chances.map((chance, index) => (
              <i key={index} data-series={index} style={{ "--share": chance / tallest }}>
                {row.figures[index] && <small>{percent(chance)}</small>}
              </i>
            ))}
          </div>
          {label}
        </li>
      ))}
    </ol>
  );
}

function Shares({ row }: { row: Row }) {
  const series = row.figures.map((figure) => new Map(sharesOf(figure)));
  const keys = [...new Set(series.flatMap((shares) => [...shares.keys()]))];
  return (
    <dl class={css.shares}>
      {keys
        .filter((key) => series.some((shares) => shares.get(key)))
        .map((key) => (
          <div key={key}>
            <dt>{words(key)}</dt>
            {series.map(
              (shares, index) =>
                shares.size > 0 && (
                  <dd key={index} data-series={index} style={{ "--share": shares.get(key) ?? 0 }}>
                    <i /> {percent(shares.get(key) ?? 0)}
                  </dd>
                ),
            )}
          </div>
        ))}
    </dl>
  );
}

function Working({ label, answer }: { label: string; answer: OddsAnswer }) {
  return (
    <div class={css.working}>
      <h3>Working{label && `: ${label}`}</h3>
      <ol>
        {answer.steps.map(({ roll, by, rule, text, modifiers }, index) => (
          <li key={index}>
            <RuleLink rule={rule}>{words(roll)}</RuleLink>
            <div>
              {by && `${words(by)}: `}
              <b>{text}</b>
              <Modifiers modifiers={modifiers} />
            </div>
          </li>
        ))}
      </ol>
    </div>
  );
}
