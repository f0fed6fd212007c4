import "./start.css";
import type { GameInfo, Offer, Selection, Upload } from "@generated/shell";
import { useState } from "preact/hooks";
import { api } from "../api";
import { FileButton } from "../FileButton";
import { Page } from "../Page";
import { links, useTitle } from "../route";
import { AS_RECORDED, Battle } from "./Battle";
import { CustomBattle } from "./CustomBattle";
import type { Choices } from "./choices";
import { SavedGames } from "./SavedGames";

export function StartPage({ games, choices }: { games: GameInfo[]; choices: Choices }) {
  const [offer, setOffer] = useState(games[0]?.scenarios[0]);
  const [fileError, setFileError] = useState<string | null>(null);
  const game = games.find(({ id }) => id === offer?.game);
  useTitle(null);

  function choose(chosen: Offer) {
    setOffer(chosen);
    setFileError(null);
    scrollTo({ top: 0 });
  }

  async function openFile(_name: string, { text, is_record, game: id }: Upload) {
    const named = games.find((each) => each.id === id);
    const source = is_record ? { record: text } : { scenario_file: text };
    choose(await api.offer({ source, rules: named ? choices(named).rules : AS_RECORDED }));
  }

  const nav = (
    <>
      <FileButton title="A game record or a scenario" onFile={openFile} onError={setFileError}>
        Open a file
      </FileButton>
      <a href={links.odds(game?.id ?? "")}>Odds</a>
      <a href={links.lab(game?.id ?? "")}>Lab</a>
      <a href={links.armies}>Armies</a>
      <a href={links.rules(game?.id ?? "")}>Rules</a>
    </>
  );
  return (
    <Page nav={nav}>
      {fileError && (
        <p class="alert file-error" role="alert">
          {fileError}
        </p>
      )}
      {game && offer && <Battle key={game.id} game={game} offer={offer} choice={choices(game)} />}
      <div class="shelves">
        <section aria-label="Scenarios">
          {games.map((each) => (
            <Scenarios
              key={each.id}
              game={each}
              rules={choices(each).rules}
              chosen={offer}
              choose={choose}
            />
          ))}
        </section>
        <SavedGames />
      </div>
    </Page>
  );
}

interface ScenariosProps {
  game: GameInfo;
  rules: Selection;
  chosen: Offer | undefined;
  choose(offer: Offer): void;
}

function Scenarios({ game, rules, chosen, choose }: ScenariosProps) {
  return (
    <>
      <h2>{game.title}</h2>
      <ul class="scenarios">
        {game.scenarios.map((offer) => (
          <li key={offer.brief.title}>
            <button type="button" aria-pressed={offer === chosen} onClick={() => choose(offer)}>
              <b>{offer.brief.title}</b>
              <span>{offer.brief.summary}</span>
            </button>
          </li>
        ))}
        {game.form.length > 0 && <CustomBattle game={game} rules={rules} onChoose={choose} />}
      </ul>
    </>
  );
}
