import "./kit.css";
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

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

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

export function bars(chances: readonly number[]): { label: string; chance: number }[] {
  const highest = chances.findLastIndex((chance) => chance > 0);
  const likely = chances.findLastIndex((_, count) => sum(chances.slice(count)) >= THIN_TAIL);
  const last = Math.min(highest, Math.max(likely, 1));
  const first = Math.max(0, last + 1 - MOST_BARS);
  return chances.slice(first, last + 1).map((chance, offset) => {
    const count = first + offset;
    if (count === last && last < highest) {
      return { label: `${count}+`, chance: sum(chances.slice(count)) };
    }
    if (count === first && first > 0) {
      return { label: `≤${count}`, chance: sum(chances.slice(0, count + 1)) };
    }
    return { label: `${count}`, chance };
  });
}
