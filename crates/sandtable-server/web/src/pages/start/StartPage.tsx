import type { StoredScenario } from "@generated/editor";
import type { GameInfo, Offer, Selection, Upload } from "@generated/shell";
import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { editorApi } from "../../api/editor";
import { hostSeat, isYourMove } from "../../api/savedLinks";
import { useLoaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { links, useTitle, YOUR_MOVE } from "../../kit/route";
import { FileButton } from "../../shared/FileButton";
import type { Battle as Chosen } from "../../shared/games/battle";
import { takeUpRules } from "../../shared/games/scenarios";
import { Page } from "../../shared/Page";
import type { Choices } from "../../shared/rules/choices";
import { AS_RECORDED } from "../../shared/rules/switches";
import { Battle } from "./Battle";
import { CustomBattle } from "./CustomBattle";
import { EditLink } from "./EditLink";
import { QuickLinks } from "./QuickLinks";
import { SavedGames } from "./SavedGames";
import css from "./StartPage.module.css";
import { isSameBattle, useOffer } from "./useOffer";
import { useSavedGames } from "./useSavedGames";
import { useSharedGames } from "./useSharedGames";

export function StartPage({ games, choices }: { games: GameInfo[]; choices: Choices }) {
  const offered = useOffer(games, choices);
  const { offer } = offered;
  const [fileError, setFileError] = useState<string | null>(null);
  const error = fileError ?? offered.error;
  const game = games.find(({ id }) => id === offer?.game);
  const saved = useSavedGames();
  const shared = useSharedGames();
  const latest = [...saved.latest, ...shared.inClub, ...shared.byLink];
  const awaited = latest.find((each) => isYourMove(each, hostSeat(each)?.side));
  useTitle(awaited ? YOUR_MOVE : null);

  const { value: kept = [], error: keptError } = useLoaded(() =>
    Promise.all(games.map(({ id }) => editorApi.kept(id))),
  );
  const stored = kept.flat().find((each) => isKept(each, offered.battle));
  const editLink = <EditLink battle={offered.battle} stored={stored} />;

  async function chooseKept(of: GameInfo, { text, rules }: StoredScenario) {
    setFileError(await takeUpRules(of, choices(of), rules));
    offered.chooseFile(of.id, text);
    scrollTo({ top: 0 });
  }

  function choose(chosen: Offer) {
    offered.choose(chosen);
    setFileError(null);
    scrollTo({ top: 0 });
  }

  async function openFile(_name: string, { text, is_record, game: id }: Upload) {
    const named = games.find((each) => each.id === id);
    const source = is_record ? { record: text } : { scenario_file: text };
    choose(await api.offer({ source, rules: named ? choices(named).rules : AS_RECORDED }));
  }

  const nav = (
    <FileButton title="A game record or a scenario" onFile={openFile} onError={setFileError}>
      Open a file
    </FileButton>
  );
  return (
    <Page game={game?.id} nav={nav}>
      {error && (
        <p class={`alert ${css.fileError}`} role="alert">
          {error} {!offer && editLink}
        </p>
      )}
      {game && offer && (
        <Battle
          game={game}
          offer={offer}
          isCurrent={offered.isCurrent}
          choice={choices(game)}
          editLink={editLink}
        >
          <QuickLinks
            games={games}
            current={game}
            saved={latest}
            challenges={shared.challenges.length}
            awaited={awaited}
            choose={choose}
          />
        </Battle>
      )}
      <div class={css.columns}>
        <section aria-label="Scenarios">
          <Alert>{keptError?.message}</Alert>
          {games.map((each, index) => (
            <Scenarios
              key={each.id}
              game={each}
              rules={choices(each).rules}
              kept={kept[index]?.filter(({ is_board }) => !is_board) ?? []}
              chosen={offered.battle}
              chooseKept={(scenario) => chooseKept(each, scenario)}
              choose={choose}
            />
          ))}
        </section>
        <SavedGames saved={saved} shared={shared} />
      </div>
    </Page>
  );
}

const isKept = ({ text }: StoredScenario, battle: Chosen | undefined) =>
  !!battle && "scenario_file" in battle.source && battle.source.scenario_file === text;

interface ScenariosProps {
  game: GameInfo;
  rules: Selection;
  kept: StoredScenario[];
  chosen: Chosen | undefined;
  chooseKept(scenario: StoredScenario): void;
  choose(offer: Offer): void;
}

function Scenarios({ game, rules, kept, chosen, choose, chooseKept }: ScenariosProps) {
  return (
    <>
      <h2 id={game.id}>{game.title}</h2>
      <ul class={css.scenarios}>
        {kept.map((scenario) => (
          <li key={scenario.id}>
            <button
              type="button"
              aria-pressed={isKept(scenario, chosen)}
              onClick={() => chooseKept(scenario)}
            >
              <b>{scenario.title}</b>
              <span>
                <em>
                  {scenario.is_intact
                    ? "Your own."
                    : "Damaged on the disk: check it in the Editor."}
                </em>{" "}
                {scenario.summary}
              </span>
            </button>
          </li>
        ))}
        {game.scenarios.map((offer) => (
          <li key={offer.brief.title}>
            <button
              type="button"
              aria-pressed={isSameBattle(offer, chosen)}
              onClick={() => choose(offer)}
            >
              <b>{offer.brief.title}</b>
              <span>{offer.brief.summary}</span>
            </button>
          </li>
        ))}
        {game.form.length > 0 && <CustomBattle game={game} rules={rules} onChoose={choose} />}
        <li>
          <button type="button" onClick={() => location.assign(links.editor(game.id))}>
            <b>Make your own</b>
            <span>
              Draw your table or your boards in the Editor, and choose the forces and the mission.
            </span>
          </button>
        </li>
      </ul>
    </>
  );
}
