import type { Palette, Scene } from "@generated/bolt-action";
import { xy } from "../../../games/bolt-action/geometry";
import { Button } from "../../../kit/Button";
import { Card } from "../Card";
import {
  at,
  type Fields,
  fieldsOf,
  idOf,
  isSame,
  listOf,
  type Path,
  unlessEmpty,
  withFields,
} from "../document";
import { ChoiceField, Group, NumberField } from "../fields";
import { Scoring, useSides } from "../Scoring";
import { useEditor } from "../useEditor";
import { field, MISSION, missionWhen, OWN, ROLL } from "./missionFields";
import { measure } from "./outline";
import { Reshaping } from "./PieceCard";
import { pairsOf, type Shape } from "./shapes";
import type { Shaping } from "./useShaping";

const GOALS = ["objective", "area", "unit-in-area", "kill", "exit", "base", "marker"];
const HAVE_AREAS = ["area", "unit-in-area"];

interface Props {
  palette: Palette;
  shaping: Shaping;
  /** The objectives, areas and zones on the table. */
  marks: Shape[];
  start: Scene | undefined;
}

/** The fields that say how the battle of `scene` is won, without those that are as usual. */
function victoryOf({ victory, objectives }: Scene) {
  const scoring = victory.scoring.map(
    ({ for: goal, points, side, each_turn, from_turn, area }): Fields => ({
      for: goal,
      ...(points !== 1 && { points }),
      ...(side && { side }),
      ...(each_turn && { each_turn }),
      ...(from_turn !== 1 && { from_turn }),
      ...(area && { area: pairsOf(area.map(xy)) }),
    }),
  );
  return {
    margin: victory.margin === 1 ? undefined : victory.margin,
    wins_at: victory.wins_at ?? undefined,
    tie_break: victory.tie_break ?? undefined,
    objectives: unlessEmpty(pairsOf(objectives.map((it) => xy(it.at)))),
    scoring: unlessEmpty(scoring),
  };
}

/** What an envelopment has without saying so, and any other battle must be given. */
const attackIn = ({ hidden = ["b"], bombardment = ["a"] }: Fields) => ({
  deployment: "prepared-positions",
  hidden,
  bombardment,
});

const battleOf = ({ battle, scoring }: Fields) =>
  idOf(battle) || (scoring ? OWN : "seek-and-destroy");

export function Victory({ palette, shaping, marks, start }: Props) {
  const { draft, document, set } = useEditor();
  const sides = useSides();
  const mission = fieldsOf(document.mission);
  const id = battleOf(mission);
  const lastAs = (battle: string) => missionWhen(draft, (it) => battleOf(it) === battle);
  const battle = palette.battles.find((each) => each.id === id);
  const objectives = marks.filter(({ form }) => form === "point");
  const scoresObjectives = listOf(mission.scoring).some((way) =>
    ["objective", "marker"].includes(idOf(at(way, ["for"]))),
  );
  const ownTieBreaks = [
    ["points", "Most points destroyed"] as const,
    ...sides.map(([side, name]) => [side, `${name} wins`] as const),
  ];

  function fight(chosen: string, own: Parameters<typeof withFields>[2] = {}) {
    const hasObjectives =
      chosen === OWN || palette.battles.some((it) => it.id === chosen && it.has_objectives);
    const changes = {
      battle: chosen,
      ...(chosen !== OWN && { scoring: undefined, margin: undefined, wins_at: undefined }),
      ...(chosen !== OWN && id === OWN && { tie_break: undefined }),
      objectives: hasObjectives ? (mission.objectives ?? lastAs(chosen).objectives) : undefined,
      ...(chosen === "envelopment" && { deployment: undefined }),
      ...own,
    };
    shaping.take(null);
    shaping.edit((it) => withFields(it, MISSION, changes));
  }

  function choose(chosen: string) {
    const { scoring = [], margin, wins_at, tie_break = mission.tie_break } = lastAs(OWN);
    fight(chosen, chosen === OWN ? { scoring, margin, wins_at, tie_break } : {});
  }

  const area = (path: Path, goal: string) => {
    const outline = [...path, "area"];
    const shape = marks.find((each) => isSame(each.path, path));
    if (goal === "exit") return <p class="soft">Units leave by the enemy’s edge.</p>;
    if (!HAVE_AREAS.includes(goal)) return null;
    return (
      <>
        <p class="soft">
          {shape
            ? `An area of ${measure(shape.points, "area")}.`
            : "The area is the enemy’s zone, unless you draw one."}
        </p>
        <div class="row">
          <Button
            pressed={isSame(shaping.tool, { outline, of: path })}
            onClick={() => shaping.take({ outline, of: path })}
          >
            {shape ? "Draw it afresh" : "Draw the area"}
          </Button>
          {shape && <Button onClick={() => set(outline, undefined)}>Use the enemy’s zone</Button>}
        </div>
        {shape && shape === shaping.picked && <Reshaping {...{ shaping, shape }} />}
      </>
    );
  };

  return (
    <>
      <Group title="How it is won">
        <ChoiceField
          path={field("battle")}
          label="Battle"
          value={id}
          isWide
          options={[
            ...palette.battles.map((it) => [it.id, it.title] as const),
            [OWN, "A mission of your own"],
            ROLL,
          ]}
          onChange={choose}
        />
        {battle && <p class="soft">{battle.text}</p>}
        {id !== OWN && listOf(lastAs(OWN).scoring).length > 0 && (
          <p class="notice">
            Your own ways to score are set aside. To have them back, choose “A mission of your own”
            before you leave the Editor.
          </p>
        )}
        {id !== OWN && start?.battle === id && (
          <Button
            onClick={() =>
              fight(OWN, { ...victoryOf(start), ...(id === "envelopment" && attackIn(mission)) })
            }
          >
            Change how this battle is won
          </Button>
        )}
        {id === OWN && (
          <Scoring
            path={MISSION}
            goals={GOALS}
            turn="turn"
            area={area}
            onAdded={(_, goal) =>
              shaping.take(goal === "objective" && !objectives[0] ? "objective" : null)
            }
          />
        )}
        <ChoiceField
          path={field("tie_break")}
          label="If neither side leads by enough"
          isWide
          value={mission.tie_break === true ? "kills" : undefined}
          options={[
            ["", id === "starter" ? "As the battle says" : "It is a draw"],
            ["kills", "Score it again as Seek and Destroy"],
            ...(id === OWN ? ownTieBreaks : []),
          ]}
        />
        <NumberField path={field("turns")} label="Turns" usual={6} />
        <ChoiceField
          path={field("extra_turn")}
          label="One more turn"
          value={String(mission.extra_turn === true ? 4 : (mission.extra_turn ?? 4))}
          options={[
            ["false", "Never"],
            ...[2, 3, 4, 5, 6].map((roll) => [`${roll}`, `On a ${roll}+`] as const),
          ]}
          onChange={(roll) => set(field("extra_turn"), roll === "false" ? false : Number(roll))}
        />
      </Group>
      {(battle?.has_objectives || scoresObjectives || objectives.length > 0) && (
        <Group title="Objectives">
          {objectives.map((shape) => (
            <Card
              key={shape.label}
              path={shape.path}
              title={shape.label}
              detail={measure(shape.points, "point")}
              onRemove={() => shaping.remove(shape)}
            />
          ))}
          {!objectives[0] && (
            <p class="soft">If you place none, the battle’s own rules place them.</p>
          )}
          <Button
            pressed={shaping.tool === "objective"}
            onClick={() => shaping.take(shaping.tool === "objective" ? null : "objective")}
          >
            Place objectives
          </Button>
        </Group>
      )}
    </>
  );
}
