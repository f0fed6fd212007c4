import type { GameInfo, Source } from "@generated/shell";
import { useMemo, useState } from "preact/hooks";
import { api } from "../../api/client";
import { companionApi } from "../../api/companion";
import { editorApi } from "../../api/editor";
import { useAsyncAction } from "../../api/useAsyncAction";
import { useLoaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { newId } from "../../kit/newId";
import { links } from "../../kit/route";
import { Select } from "../../kit/Select";
import { loadLocal, saveLocal } from "../../kit/storage";
import { type Answers, firstAnswers, given, Questions } from "../../shared/games/Questions";
import { takeUpRules } from "../../shared/games/scenarios";
import type { Choice } from "../../shared/rules/choices";
import { RulePicker } from "../../shared/rules/RulePicker";

const KEPT_ANSWERS = "companion";
const TWO_LISTS = -1;

/** Two lists and a mission, or a scenario that has them. */
export function NewBattle({ game, choice }: { game: GameInfo; choice: Choice }) {
  const { rules } = choice;
  // The players have their own table.
  const fields = game.form.filter(({ key }) => !key.startsWith("table."));
  const [answers, setAnswers] = useState(() =>
    firstAnswers(fields, loadLocal<Answers>(KEPT_ANSWERS) ?? {}),
  );
  const { value: kept = [] } = useLoaded(() => editorApi.kept(game.id));
  const own = kept.filter(({ is_board }) => !is_board);
  const scenarios: { title: string; source: Source }[] = [
    ...own.map(({ title, text }) => ({ title, source: { scenario_file: text } })),
    ...game.scenarios.map(({ brief, source }) => ({ title: brief.title, source })),
  ];
  const [picked, setPicked] = useState(TWO_LISTS);
  const [notice, setNotice] = useState<string | null>(null);

  const scenario = scenarios[picked]?.source;
  const asked = given(fields, answers);
  const key = JSON.stringify([scenario ?? asked, rules]);
  const { value, error } = useLoaded(async () => {
    const offer = await (scenario
      ? api.offer({ source: scenario, rules })
      : api.compose(game.id, { answers: asked, rules }));
    return { key, offer };
  }, key);
  const offer = value?.key === key ? value.offer : undefined;

  // A request that is sent again, because its answer was lost, starts the same battle.
  const unique = useMemo(() => ({ id: newId(), seed: Math.floor(Math.random() * 2 ** 32) }), [key]);
  const action = useAsyncAction();
  const start = (source: Source) =>
    action.run(async () => {
      const { id } = await companionApi(game.id).start({ ...unique, source, rules });
      // The next battle rolls for its mission afresh.
      const seeds = fields.filter(({ control }) => control === "seed").map((it) => it.key);
      const lasting = Object.entries(answers).filter(([name]) => !seeds.includes(name));
      saveLocal(KEPT_ANSWERS, Object.fromEntries(lasting));
      location.hash = links.companion(id);
    });

  function pick(index: number) {
    setPicked(index);
    setNotice(null);
    const stored = own[index];
    if (stored) action.run(async () => setNotice(await takeUpRules(game, choice, stored.rules)));
  }

  return (
    <section aria-label="A new battle">
      <h2>A new battle</h2>
      <Select
        label="Forces and mission"
        value={picked}
        options={[
          [TWO_LISTS, "Two lists and a mission"],
          ...scenarios.map(({ title }, index) => [index, title, "From a scenario"] as const),
        ]}
        onChange={pick}
      />
      {!scenario && <Questions game={game.id} {...{ fields, rules, answers, setAnswers }} />}
      <RulePicker game={game} choice={choice} />
      {value && (
        <p role="status">
          <b>{value.offer.brief.title}.</b> {value.offer.brief.summary}
        </p>
      )}
      <Alert>{action.error ?? error?.message ?? notice}</Alert>
      <Button kind="primary" disabled={!offer} onClick={() => offer && start(offer.source)}>
        Start
      </Button>
    </section>
  );
}
