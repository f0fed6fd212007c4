import type { GameInfo } from "@generated/shell";
import { useMemo, useState } from "preact/hooks";
import { amended } from "../../kit/amended";
import { Button } from "../../kit/Button";
import { RuleBook } from "../../kit/RuleLink";
import { links, useTitle } from "../../kit/route";
import { SIDES, SideMark } from "../../kit/sides";
import { dropHeldEnter, dropSecondPress } from "../../kit/slips";
import { Loading } from "../../shared/Page";
import { Asking } from "./Asking";
import { BattleContext, useBattle, useStoredBattle } from "./battle";
import { Trouble } from "./controls";
import { Report } from "./Report";
import { Roster } from "./Roster";
import { Score } from "./Score";
import css from "./table.module.css";

const VIEWS = ["Play", "Units", "Score"] as const;

/** The companion in play. All that is pressed often lies at the foot of the screen. */
export function TableSide({ game: builtIn, id }: { game: GameInfo; id: string }) {
  const { shown, battle, error, busy } = useStoredBattle(builtIn.id, id);
  const [view, setView] = useState<(typeof VIEWS)[number]>("Play");
  const game = useMemo(() => amended(builtIn, shown?.amendments), [builtIn, shown?.id]);
  useTitle(shown?.title ?? null);
  if (!shown || !battle) return <Loading error={error ?? undefined} />;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these only filter what its controls get.
    <div class={css.table} onClickCapture={dropSecondPress} onKeyDown={dropHeldEnter}>
      <BattleContext.Provider value={battle}>
        <RuleBook game={game}>
          <Standing />
          <main data-view={view} aria-busy={busy}>
            <Roster />
            <Score />
            <div class={css.play}>
              <Report />
              <Asking key={shown.revision} game={game} />
            </div>
          </main>
          <footer>
            <Trouble />
            <Button
              repeats
              kind="quiet"
              disabled={!battle.screen.can_undo}
              onClick={() => battle.enter("undo")}
            >
              Undo
            </Button>
            {VIEWS.map((each) => (
              <Button key={each} kind="quiet" pressed={each === view} onClick={() => setView(each)}>
                {each}
              </Button>
            ))}
          </footer>
        </RuleBook>
      </BattleContext.Provider>
    </div>
  );
}

function Standing() {
  const { progress, sides } = useBattle().screen;
  return (
    <header class={css.standing}>
      <a href={links.companion()} aria-label="Your battles">
        ‹
      </a>
      <h1>{progress}</h1>
      {SIDES.map((side) => {
        const { name, score, dice } = sides[side];
        return (
          <p key={side}>
            <b>
              <SideMark side={side} /> {name}
            </b>
            <span>
              Score {score} · {dice} {dice === 1 ? "die" : "dice"}
            </span>
          </p>
        );
      })}
    </header>
  );
}
