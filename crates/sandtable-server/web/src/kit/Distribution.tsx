import { percent } from "./percent";

/** A tail less likely than this is gathered into the last bar. */
const THIN_TAIL = 0.01;
const MOST_BARS = 9;

interface Props {
  /** What is counted, such as "Casualties". */
  title: string;
  /** Entry k is the chance of exactly k. */
  chances: readonly number[];
}

export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

/** A small bar chart of a count, with its mean. */
export function Distribution({ title, chances }: Props) {
  const mean = sum(chances.map((chance, count) => chance * count));
  const shown = bars(chances);
  const tallest = Math.max(...shown.map((bar) => bar.chance));
  return (
    <figure class="distribution">
      <figcaption>
        <b>{title}</b> {mean.toFixed(mean < 1 ? 2 : 1)} on average
      </figcaption>
      <ol>
        {shown.map(({ label, chance }) => (
          <li key={label}>
            <small>{percent(chance)}</small>
            <i style={{ "--share": chance / tallest }} />
            {label}
          </li>
        ))}
      </ol>
    </figure>
  );
}

/** One bar, for the counts from `from` up to but not including `to`. */
interface Bar {
  label: string;
  from: number;
  to: number;
  chance: number;
}

export function bars(chances: readonly number[]): Bar[] {
  const highest = chances.findLastIndex((chance) => chance > 0);
  const likely = chances.findLastIndex((_, count) => sum(chances.slice(count)) >= THIN_TAIL);
  const last = Math.min(highest, Math.max(likely, 1));
  const first = Math.max(0, last + 1 - MOST_BARS);
  const bar = (label: string, from: number, to: number) => ({
    label,
    from,
    to,
    chance: sum(chances.slice(from, to)),
  });
  return chances.slice(first, last + 1).map((_, offset) => {
    const count = first + offset;
    if (count === last && last < highest) return bar(`${count}+`, count, chances.length);
    if (count === first && first > 0) return bar(`≤${count}`, 0, count + 1);
    return bar(`${count}`, count, count + 1);
  });
}
