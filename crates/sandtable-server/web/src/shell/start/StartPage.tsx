import "./start.css";
import type { GameInfo, Offer } from "@generated/shell";
import { useRef, useState } from "preact/hooks";
import { ApiError, api } from "../api";
import { Page } from "../Page";
import { links, useTitle } from "../route";
import { Battle } from "./Battle";
import { SavedGames } from "./SavedGames";

export function StartPage({ games }: { games: GameInfo[] }) {
  const [offer, setOffer] = useState(games[0]?.scenarios[0]);
  const [fileError, setFileError] = useState<string | null>(null);
  const picker = useRef<HTMLInputElement>(null);
  const game = games.find(({ id }) => id === offer?.game);
  useTitle(null);

  function choose(chosen: Offer) {
    setOffer(chosen);
    setFileError(null);
    scrollTo({ top: 0 });
  }

  async function openFile(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    await api.readFile(file).then(choose, (thrown) => {
      setFileError(`${file.name} cannot be opened:\n${ApiError.from(thrown).message}`);
    });
    // So that picking the same file again, once it is mended, counts as a change.
    input.value = "";
  }

  const nav = (
    <>
      <button
        type="button"
        title="A game record or a scenario"
        onClick={() => picker.current?.click()}
      >
        Open a file
      </button>
      <a href={links.rules(game?.id ?? "")}>Rules</a>
    </>
  );
  return (
    <Page nav={nav}>
      <input ref={picker} type="file" hidden onChange={(event) => openFile(event.currentTarget)} />
      {fileError && (
        <p class="alert file-error" role="alert">
          {fileError}
        </p>
      )}
      {game && offer && <Battle key={game.id} game={game} offer={offer} />}
      <div class="shelves">
        <section aria-label="Scenarios">
          {games.map((each) => (
            <Scenarios key={each.id} game={each} chosen={offer} choose={choose} />
          ))}
        </section>
        <SavedGames />
      </div>
    </Page>
  );
}

interface ScenariosProps {
  game: GameInfo;
  chosen: Offer | undefined;
  choose(offer: Offer): void;
}

function Scenarios({ game, chosen, choose }: ScenariosProps) {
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
      </ul>
    </>
  );
}
