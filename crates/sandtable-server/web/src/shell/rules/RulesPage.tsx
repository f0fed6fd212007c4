import "./rules.css";
import type { GameInfo, RuleText } from "@generated/shell";
import { useState } from "preact/hooks";
import { Page } from "../Page";
import { links, useTitle } from "../route";
import { BASES, RuleBody } from "./RuleBody";

function matches({ id, title, text, basis }: RuleText, search: string): boolean {
  const haystack = `${id} ${title} ${text} ${basis}`.toLowerCase();
  return search.split(/\s+/).every((word) => haystack.includes(word.toLowerCase()));
}

/** The searchable reference of every rule that the referee applies. */
export function RulesPage({ games, chosen }: { games: GameInfo[]; chosen: string }) {
  const game = games.find(({ id }) => id === chosen) ?? games[0];
  const [search, setSearch] = useState("");
  useTitle("Rules");
  if (!game) return null;
  const found = game.rules.filter((rule) => matches(rule, search));
  return (
    <Page nav={<a href={links.start}>Play</a>}>
      <section class="column reference">
        <h1>The rules, as refereed</h1>
        <nav class="tabs" aria-label="Game">
          {games.map(({ id, title }) => (
            <a key={id} href={links.rules(id)} aria-current={id === game.id ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <input
          type="search"
          aria-label="Search the rules"
          placeholder="Search by word, id or basis"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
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
            <RuleBody game={game} rule={rule} />
          </article>
        ))}
      </section>
    </Page>
  );
}
