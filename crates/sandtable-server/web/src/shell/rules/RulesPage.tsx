import "./rules.css";
import "./charts.css";
import type { GameInfo } from "@generated/shell";
import { useState } from "preact/hooks";
import { api } from "../api";
import { Page } from "../Page";
import { links, useTitle } from "../route";
import type { Choice, Choices } from "../start/choices";
import { RulePicker } from "../start/RulePicker";
import { useLoaded } from "../useLoaded";
import { Charts } from "./Charts";
import { BASES, RuleBody } from "./RuleBody";
import { Sheet } from "./Sheet";
import { matches } from "./search";

const VIEWS = { "": "Every rule", charts: "Charts and units", sheet: "Reference sheet" };

interface Props {
  games: GameInfo[];
  chosen: string;
  view: string;
  choices: Choices;
}

/** The searchable reference of every rule and number that the referee applies. */
export function RulesPage({ games, chosen, view, choices }: Props) {
  const game = games.find(({ id }) => id === chosen) ?? games[0];
  const [search, setSearch] = useState("");
  useTitle("Rules");
  if (!game) return null;
  const isNumbers = view === "charts" || view === "sheet";
  return (
    <Page nav={<a href={links.start}>Play</a>}>
      <section class="column reference">
        <h1>The rules, as refereed</h1>
        <nav class="tabs" aria-label="Game">
          {games.map(({ id, title }) => (
            <a
              key={id}
              href={links.rules(id, view)}
              aria-current={id === game.id ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <nav class="tabs" aria-label="View">
          {Object.entries(VIEWS).map(([id, title]) => (
            <a
              key={id}
              href={links.rules(game.id, id)}
              aria-current={id === view ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        {isNumbers && <RulePicker game={game} choice={choices(game)} />}
        {view !== "sheet" && (
          <input
            type="search"
            aria-label="Search the rules"
            placeholder="Search by word, id or basis"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
        {isNumbers ? (
          <Numbers key={game.id} choice={choices(game)} {...{ game, view, search }} />
        ) : (
          <Rules game={game} search={search} />
        )}
      </section>
    </Page>
  );
}

function Numbers(props: { game: GameInfo; choice: Choice; view: string; search: string }) {
  const { game, choice, view, search } = props;
  const load = () => api.reference(game.id, choice.rules);
  const { value: reference, error } = useLoaded(load, JSON.stringify(choice.rules));
  if (error) return <p class="alert">{error.message}</p>;
  if (!reference) return null;
  if (view === "sheet") return <Sheet {...{ game, choice, reference }} />;
  return <Charts charts={reference.charts} search={search} />;
}

function Rules({ game, search }: { game: GameInfo; search: string }) {
  const found = game.rules.filter((rule) => matches(search, Object.values(rule)));
  return (
    <>
      <ul class="bases">
        {Object.entries(BASES).map(([basis, meaning]) => (
          <li key={basis}>
            <span class="basis" data-basis={basis}>
              {basis}
            </span>{" "}
            {meaning}
          </li>
        ))}
      </ul>
      <p class="eyebrow soft" role="status">
        {found.length} of {game.rules.length} rules
      </p>
      {found.map((rule) => (
        <article key={rule.id}>
          <h2>{rule.title}</h2>
          <RuleBody game={game} rule={rule} expanded />
        </article>
      ))}
    </>
  );
}
