import type { ShownPosition } from "@generated/position";
import type { GameInfo } from "@generated/shell";
import { useState } from "preact/hooks";
import { ArrangingBoard } from "../../games/ArrangingBoard";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Refused, RuleBook } from "../../kit/RuleLink";
import { links, useTitle } from "../../kit/route";
import { Select } from "../../kit/Select";
import { FileButton } from "../../shared/FileButton";
import { Loading, Page } from "../../shared/Page";
import type { Choice } from "../../shared/rules/choices";
import { AS_RECORDED } from "../../shared/rules/switches";
import { Share } from "../../shared/sharing/Share";
import css from "./position.module.css";
import { Settings } from "./Settings";
import { Study } from "./Study";
import { Subjects } from "./Subjects";
import { type Arranging, startAt, usePosition } from "./usePosition";

interface Props {
  games: GameInfo[];
  choices(game: GameInfo): Choice;
  /** A game to start from, and how many passages of its report to go past. */
  gameId: string;
  passages: string;
}

export function PositionPage({ games, choices, gameId, passages }: Props) {
  const arranging = usePosition(gameId, passages);
  const [fileError, setFileError] = useState<string | null>(null);
  useTitle("Position");
  const { shown, error, isLoading } = arranging;
  if (isLoading) return <Loading error={undefined} />;
  const game = games.find(({ id }) => id === shown?.game);
  const offers = games.flatMap((game) => game.scenarios.map((offer) => ({ game, offer })));
  return (
    <Page game={game?.id}>
      <div class={css.page}>
        <header>
          <h1>{shown ? `A position in ${shown.brief.title}` : "Set up a position"}</h1>
          <Select
            label="Start from a scenario"
            prompt="Start from…"
            options={offers.map((it, index) => [index, it.offer.brief.title, it.game.title])}
            onChange={(index: number) => {
              const it = offers[index];
              if (it) arranging.open({ source: it.offer.source, rules: choices(it.game).rules });
            }}
          />
          <FileButton
            class="button"
            onError={setFileError}
            onFile={(_, { text, is_record, game: id }) => {
              const of = games.find((it) => it.id === id);
              const rules = of && !is_record ? choices(of).rules : startAt(text).rules;
              arranging.open({
                source: is_record ? { record: text } : { scenario_file: text },
                rules,
              });
            }}
          >
            Open a file
          </FileButton>
          {shown && (
            <Share
              thing={() => ({
                kind: "position",
                game: shown.game,
                title: `A position in ${shown.brief.title}`,
                text: shown.record,
                rules: AS_RECORDED,
              })}
            />
          )}
          <Alert>{fileError ?? (shown ? null : error?.message)}</Alert>
        </header>
        {shown && game ? (
          <RuleBook game={game}>
            <Workbench shown={shown} arranging={arranging} />
          </RuleBook>
        ) : gameId && error ? (
          <p>
            <a href={links.game(gameId)}>Back to the game</a>
          </p>
        ) : (
          <p class="soft">
            Choose a scenario, or open one of your own or a record. The computer sets it up, and you
            then move the units and set their losses and orders.
          </p>
        )}
      </div>
    </Page>
  );
}

function Workbench({ shown, arranging }: { shown: ShownPosition; arranging: Arranging }) {
  const { subject, error } = arranging;
  const [isStudying, setStudying] = useState(false);
  return (
    <>
      <div class={css.stage}>
        <ArrangingBoard
          key={shown.brief.title}
          game={shown.game}
          scene={shown.picture.scene}
          subject={isStudying ? null : subject}
          isMovable={!isStudying && shown.is_movable}
          pick={(picked) => {
            setStudying(false);
            arranging.pick(picked);
          }}
          move={(moved, to) => arranging.adjust(moved, { move: to })}
        />
        <div class={css.refusal} role="alert">
          {error?.rule ? (
            <Refused refusal={{ rule: error.rule, reason: error.message }} />
          ) : (
            error && <p class="alert">{error.message}</p>
          )}
        </div>
      </div>
      <aside class={css.panel}>
        <div class="row">
          <Button pressed={!isStudying} onClick={() => setStudying(false)}>
            Arrange
          </Button>
          <Button pressed={isStudying} onClick={() => setStudying(true)}>
            Study and play
          </Button>
          <Button
            label="Undo"
            repeats
            disabled={arranging.earlier.length === 0}
            onClick={arranging.undo}
          >
            ↶
          </Button>
          <Button
            label="Redo"
            repeats
            disabled={arranging.later.length === 0}
            onClick={arranging.redo}
          >
            ↷
          </Button>
        </div>
        <div class={css.scroll} hidden={!isStudying}>
          <Study key={shown.record} shown={shown} />
        </div>
        <div class={css.scroll} hidden={isStudying || subject !== null}>
          <Subjects shown={shown} pick={arranging.pick} />
        </div>
        {!isStudying && subject && (
          <div class={css.scroll}>
            <Settings shown={shown} subject={subject} arranging={arranging} />
          </div>
        )}
      </aside>
    </>
  );
}
