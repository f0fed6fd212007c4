import type { OddsSample, OddsShift, OddsSubject } from "@generated/shell";
import { useLoaded } from "../../api/useLoaded";
import { workshopApi } from "../../api/workshop";
import { Alert } from "../../kit/Alert";
import { percent } from "../../kit/percent";
import css from "./BeforeAndAfter.module.css";
import type { Workshop } from "./useWorkshop";

interface Props {
  workshop: Workshop;
  of: OddsSubject | undefined;
  /** What to say while there is nothing to ask about. */
  children?: string;
}

/** Exact odds without and with one rule or number, in typical situations where it matters. */
export function BeforeAndAfter({ workshop: { game, base, sound, review }, of, children }: Props) {
  const asked = sound && of && { pack: sound, base, of };
  const key = JSON.stringify(asked);
  const { value, error } = useLoaded(
    async () => ({ key, odds: asked && (await workshopApi.odds(game.id, asked)) }),
    key,
  );
  const odds = asked && value?.odds;
  const first = odds?.samples[0];
  return (
    <>
      {first?.shifts[0] && (
        <div class={css.gist} aria-hidden="true">
          <b>{first.title}</b>
          <Shift {...first.shifts[0]} />
        </div>
      )}
      <aside
        class={css.odds}
        aria-label="Before and after"
        aria-busy={!error && value?.key !== key}
      >
        <header>
          <h2 class="eyebrow soft">Typical odds</h2>
          <span data-series="0">Before</span>
          <span data-series="1">After</span>
        </header>
        <Alert>{error?.message}</Alert>
        {!asked && (
          <p class="soft">
            {review?.problems.length ? "They wait until the pack’s problems are mended." : children}
          </p>
        )}
        {asked && !odds && !error && <p class="soft">Working them out…</p>}
        {odds?.only_under && (
          <p class="notice">
            It changes none of them under the rules that you have chosen. Under {odds.only_under} it
            does:
          </p>
        )}
        {odds?.samples.length === 0 && (
          <p class="soft">
            No typical roll changes. It may still matter on the table, to movement, say, or on one
            turn only: play it and see.
          </p>
        )}
        {odds?.samples.map((sample) => (
          <Sample key={sample.title} {...sample} />
        ))}
      </aside>
    </>
  );
}

function Sample({ title, details, refusals: [before, after], shifts }: OddsSample) {
  return (
    <section>
      <h3>{title}</h3>
      <p class="soft">{details.join(" · ")}</p>
      {before && <p>Before: {before}</p>}
      {after && <p>After: {after}</p>}
      {shifts.map((shift) => (
        <Shift key={shift.label} {...shift} />
      ))}
    </section>
  );
}

function Shift({ label, is_chance, values }: OddsShift) {
  const [before, after] = values.map((value) => (is_chance ? percent(value) : value.toFixed(2)));
  const whole = is_chance ? 1 : Math.max(1, Math.ceil(Math.max(...values) * 1.2));
  return (
    <div class={css.shift}>
      <span>{is_chance ? label : `${label}, on average`}</span>
      <span>
        {before} → <b>{after}</b>
      </span>
      {values.map((value, series) => (
        <i key={series} data-series={series} style={{ "--share": value / whole }} />
      ))}
    </div>
  );
}
