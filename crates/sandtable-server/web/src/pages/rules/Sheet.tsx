import type { GameInfo, Reference } from "@generated/shell";
import { Button } from "../../kit/Button";
import { type Choice, describeRules } from "../../shared/rules/choices";
import { Charts } from "./Charts";
import css from "./Sheet.module.css";

interface Props {
  game: GameInfo;
  choice: Choice;
  reference: Reference;
}

/** What players look up most, under the chosen rules, laid out to be printed. */
export function Sheet({ game, choice, reference }: Props) {
  return (
    <>
      <Button kind="primary" onClick={() => print()}>
        Print
      </Button>
      <div class={css.sheet}>
        <header>
          <h2>
            {game.title}: {describeRules(game, choice)}
          </h2>
          <p>▸ marks a switch that is on. It overrides what stands before it.</p>
        </header>
        {reference.sheet.map((section) => (
          <section key={section.title}>
            <h3>{section.title}</h3>
            {section.rules.map((id) => {
              const rule = game.rules.find((listed) => listed.id === id);
              return (
                <p key={id}>
                  <b>
                    {choice.chosen.on.has(id) && "▸ "}
                    {rule?.title}.
                  </b>{" "}
                  {rule?.text}
                </p>
              );
            })}
          </section>
        ))}
        <Charts charts={reference.charts.filter(({ on_sheet }) => on_sheet)} />
      </div>
    </>
  );
}
