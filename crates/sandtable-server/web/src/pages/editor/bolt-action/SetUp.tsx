import type { Side } from "@generated/shell";
import type { Point } from "../../../games/shared/board";
import { Button } from "../../../kit/Button";
import { SIDES } from "../../../kit/sides";
import { at, fieldsOf, idOf, isSame, startsWith, withFields } from "../document";
import { ChoiceField, Group, ManyField, NumberField } from "../fields";
import { ProblemsAt } from "../Problems";
import { useSides } from "../Scoring";
import { useEditor } from "../useEditor";
import { field, MISSION, missionWhen, OWN, ROLL } from "./missionFields";
import { parted } from "./outline";
import { Reshaping } from "./PieceCard";
import { pairsOf, zonePath } from "./shapes";
import type { Shaping } from "./useShaping";

interface Props {
  shaping: Shaping;
  /** The outlines in force. */
  zones: Record<Side, Point[]>;
}

export function SetUp({ shaping, zones }: Props) {
  const { draft, document } = useEditor();
  const sides = useSides();
  const mission = fieldsOf(document.mission);
  const isDrawn = SIDES.some((side) => at(document, zonePath(side)) !== undefined);
  const layout = isDrawn ? OWN : idOf(mission.zones) || "long-edges";
  const envelops = idOf(mission.battle) === "envelopment";
  const { picked } = shaping;

  function lay(chosen: string) {
    const drawn = missionWhen(draft, (it) => "zone_a" in it && "zone_b" in it);
    const inForce = (side: Side) => pairsOf(parted(zones[side], zones[side === "a" ? "b" : "a"]));
    const outline = (side: Side) =>
      chosen === OWN ? (drawn[`zone_${side}`] ?? inForce(side)) : undefined;
    const changes = {
      zones: chosen === OWN ? undefined : chosen,
      zone_depth: undefined,
      zone_a: outline("a"),
      zone_b: outline("b"),
    };
    shaping.take(null);
    shaping.edit((it) => withFields(it, MISSION, changes));
    shaping.pick(zonePath("a"));
  }

  return (
    <Group title="Setting up">
      <ChoiceField
        path={field("zones")}
        label="Zones"
        value={layout}
        options={[
          ["long-edges", "Long edges"],
          ["quarters", "Opposite quarters"],
          [OWN, "Of any shape"],
          ROLL,
        ]}
        onChange={lay}
      />
      {layout === "long-edges" && (
        <NumberField
          path={field("zone_depth")}
          label="Their depth in inches"
          usual="as usual"
          isFractional
        />
      )}
      {isDrawn && (
        <div class="row">
          {SIDES.map((side) => {
            const tool = { outline: zonePath(side), of: zonePath(side) };
            return (
              <Button
                key={side}
                pressed={isSame(shaping.tool, tool)}
                onClick={() => shaping.take(tool)}
              >
                Draw zone {side.toUpperCase()} afresh
              </Button>
            );
          })}
        </div>
      )}
      {picked && SIDES.some((side) => startsWith(picked.path, zonePath(side))) && (
        <>
          <ProblemsAt path={picked.path} />
          <Reshaping shaping={shaping} shape={picked} />
        </>
      )}
      {(!envelops || mission.deployment) && (
        <ChoiceField
          path={field("deployment")}
          label="Deployment"
          isWide
          options={[
            ["", "Everything deploys"],
            ["meeting-engagement", "Meeting Engagement: all move on"],
            ["prepared-positions", "Prepared Positions: some in reserve"],
            ["fog-of-war", "Fog of War"],
            ROLL,
          ]}
          value={idOf(mission.deployment) === "no-reserves" ? "" : undefined}
        />
      )}
      {[mission.battle, mission.zones, mission.deployment].some((it) => idOf(it) === "roll") && (
        <NumberField path={field("seed")} label="Seed for the rolls" usual={0} />
      )}
      <ManyField
        path={field("hidden")}
        label="May set up hidden"
        options={sides}
        usual={envelops ? ["b"] : []}
      />
      <ManyField
        path={field("bombardment")}
        label="Has a preparatory bombardment"
        options={sides}
        usual={envelops ? ["a"] : []}
      />
    </Group>
  );
}
