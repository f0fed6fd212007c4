import type { Advice, Prompt } from "@generated/shell";
import { useCallback, useMemo, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import { Note } from "../../games/shared/Controls";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { percent } from "../../kit/percent";
import css from "./Hint.module.css";
import type { Game } from "./useGame";
import { useKeys } from "./useKeys";

interface Asked {
  revision: number;
  options?: Advice[];
  error?: ApiError;
  /** The index of the option that is spelt out, and shown on the board. */
  chosen: number;
  /** It is kept, since it is slow to work out. */
  closed?: boolean;
}

export type Hinting = ReturnType<typeof useHint>;

/** The hint for the decision in hand, and the prompt with the hinted move as its suggestion. */
export function useHint(game: Game, prompt: Prompt<unknown> | null) {
  const { revision } = game.playback.update;
  const [latest, setAsked] = useState<Asked | null>(null);
  const known = prompt && latest?.revision === revision ? latest : null;
  const asked = known?.closed ? null : known;
  const amend = (news: Partial<Asked>) =>
    setAsked((now) => (now?.revision === revision ? { ...now, ...news } : now));

  function ask() {
    if (known && !known.error) return amend({ closed: false });
    setAsked({ revision, chosen: 0 });
    game.server.hint().then(amend, (thrown) => amend({ error: ApiError.from(thrown) }));
  }

  const close = useCallback(() => setAsked((now) => now && { ...now, closed: true }), []);
  const advice = asked?.options?.[asked.chosen];
  const hinted = useMemo(() => {
    if (!prompt || !advice) return prompt;
    const { what: label, decision } = advice;
    return { ...prompt, choices: [{ label, hint: "", decision, refusal: null, suggested: true }] };
  }, [prompt, advice]);
  const isOffered = prompt !== null && !game.opened.seating.no_hints;
  return {
    asked,
    prompt: hinted,
    decision: advice?.decision ?? null,
    toggle: !isOffered ? undefined : asked ? close : ask,
    close,
    choose: (chosen: number) => amend({ chosen }),
  };
}

/** What the strong computer would do and why, and the runners-up. */
export function Hint({ hinting }: { hinting: Hinting }) {
  const { options, error, chosen } = hinting.asked ?? {};
  if (error) return <Alert>{error.message}</Alert>;
  if (!options) return <Thinking>Trying each move in many possible futures…</Thinking>;
  return (
    <section class={css.advice} aria-label="Hint">
      <ol>
        {options.map(({ what, why, chance }, index) => (
          <li key={index}>
            {index < 2 && (
              <h3 class="eyebrow soft">{index === 0 ? "The computer would play" : "Next best"}</h3>
            )}
            <div data-chosen={index === chosen || undefined}>
              <button
                type="button"
                aria-expanded={index === chosen}
                onClick={() => hinting.choose(index)}
              >
                <b>{what}</b>
                {chance !== null && <span class={css.chance}>{percent(chance)}</span>}
              </button>
              {index === chosen && why.length > 0 && <Note>{why.join(" ")}</Note>}
            </div>
          </li>
        ))}
      </ol>
      {options.some(({ chance }) => chance !== null) && (
        <Note>
          Each figure is a rough estimate of your chance of winning, a draw counting half. It knows
          only what you know.
        </Note>
      )}
    </section>
  );
}

/** While a hint is open, these take the place of the board's own buttons. */
export function HintActions({
  hinting,
  decide,
}: {
  hinting: Hinting;
  decide(decision: unknown): void;
}) {
  useKeys({ 1: hinting.decision === null ? undefined : () => decide(hinting.decision) });
  return (
    <>
      <Button onClick={hinting.close}>Decide for myself</Button>
      {hinting.decision !== null && (
        <Button kind="primary" shortcut="1" onClick={() => decide(hinting.decision)}>
          Play this
        </Button>
      )}
    </>
  );
}

export function Thinking({ children }: { children: string }) {
  return (
    <p class={`${css.thinking} soft`} role="status">
      {children}
    </p>
  );
}
