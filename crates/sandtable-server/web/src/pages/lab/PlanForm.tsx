import type { Question, Stock } from "@generated/lab";
import type { Bot, GameInfo } from "@generated/shell";
import { useState } from "preact/hooks";
import { lab } from "../../api/lab";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { links } from "../../kit/route";
import { Select } from "../../kit/Select";
import { SIDES } from "../../kit/sides";
import type { Choice } from "../../shared/rules/choices";
import { RulePicker } from "../../shared/rules/RulePicker";
import css from "./form.module.css";
import { ListsFields, useLists } from "./ListsFields";
import { count } from "./parts";
import { ChangeField, RankField, ScenarioField, useChange, useRanking } from "./RuleFields";

const KINDS = {
  compare: { name: "One change", hint: "What does this rule or edition do?", pairs: 2000 },
  rank: { name: "Every rule", hint: "Which switches matter most?", pairs: 500 },
  match: { name: "Two lists", hint: "Which army wins, and with what?", pairs: 300 },
};
type Kind = keyof typeof KINDS;

const BOTS: [Bot, string][] = [
  ["quick", "Quick"],
  ["strong", "Strong (seconds a game)"],
  ["random", "Random"],
];
const MOST_PAIRS = 1_000_000_000;

interface Props {
  game: GameInfo;
  stock: Stock;
  choice: Choice;
}

export function PlanForm({ game, stock, choice }: Props) {
  const [kind, setKind] = useState<Kind>("compare");
  const [scenario, setScenario] = useState(stock.scenarios[0]?.text ?? "");
  const change = useChange(game, choice.chosen);
  const ranking = useRanking(game, choice.chosen);
  const lists = useLists(stock);
  const [bots, setBots] = useState({ a: "quick", b: "quick" });
  const [typedPairs, setPairs] = useState<string | null>(null);
  const [seed, setSeed] = useState("1");
  const action = useAsyncAction();

  const pairs = typedPairs ?? String(KINDS[kind].pairs);
  const games = Number(pairs) * (kind === "rank" ? ranking.switches + 1 : 2);
  const questions: Record<Kind, Question> = {
    compare: change.question(scenario),
    rank: { rank: { scenario, against: ranking.against, only: [] } },
    match: lists.question,
  };

  function start(event: Event) {
    event.preventDefault();
    const question = questions[kind];
    const plan = { question, rules: choice.rules, bots, games: Number(pairs), seed: Number(seed) };
    action.run(async () => {
      location.hash = links.lab(game.id, (await lab.start({ game: game.id, plan })).id);
    });
  }

  const kinds = (Object.keys(KINDS) as Kind[]).filter((it) => it !== "match" || game.has_lists);
  return (
    <form class={`paper-card ${css.form}`} onSubmit={start}>
      <div class={`row ${css.kinds}`}>
        {kinds.map((it) => (
          <Button key={it} pressed={it === kind} hint={KINDS[it].hint} onClick={() => setKind(it)}>
            {KINDS[it].name}
          </Button>
        ))}
      </div>
      {kind === "match" ? (
        <ListsFields game={game} stock={stock} rules={choice.rules} lists={lists} />
      ) : (
        <ScenarioField game={game} stock={stock} text={scenario} onChange={setScenario} />
      )}
      <RulePicker game={game} choice={choice} />
      {kind === "compare" && <ChangeField game={game} chosen={choice.chosen} change={change} />}
      {kind === "rank" && <RankField ranking={ranking} />}
      <div class={css.fields}>
        {SIDES.map((side) => (
          <label key={side}>
            <span class="eyebrow">{side === "a" ? "First" : "Second"} bot</span>
            <Select
              value={bots[side]}
              options={BOTS}
              onChange={(bot) => setBots({ ...bots, [side]: bot })}
            />
          </label>
        ))}
        <WholeNumber label="Pairs of games" range={[1, MOST_PAIRS]} value={pairs} set={setPairs} />
        <WholeNumber label="Seed" range={[0, Number.MAX_SAFE_INTEGER]} value={seed} set={setSeed} />
      </div>
      {kind !== "match" && (
        <p class={`soft ${css.aside}`}>
          A pair is one game under each set of rules, from the same seed.
        </p>
      )}
      <Alert>{action.error}</Alert>
      <button type="submit" class="button primary" disabled={action.busy}>
        <span class="face">Play {games > 0 ? count(games) : "the"} games</span>
      </button>
    </form>
  );
}

interface NumberProps {
  label: string;
  range: [number, number];
  value: string;
  set(value: string): void;
}

function WholeNumber({ label, range: [min, max], value, set }: NumberProps) {
  return (
    <label>
      <span class="eyebrow">{label}</span>
      <input
        type="number"
        required
        {...{ min, max, value }}
        onInput={(event) => set(event.currentTarget.value)}
      />
    </label>
  );
}
