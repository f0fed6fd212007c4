import type { Hex, MovingAction } from "@generated/tide-of-iron";
import { Button } from "../../shared/board";
import { useAnswer } from "../game";
import { outlines, within } from "../hexes";
import { around, type Context, type Mode, useStateFor } from "./mode";
import { Offers } from "./Offers";
import { Targets, useAim } from "./useAim";
import { useRoute } from "./useRoute";

/** What a tap on an empty hex does: start one of the three moves, or aim a mortar or smoke. */
type Tool = MovingAction | "area";

const TOOLS: Record<Tool, string> = {
  advance: "Advance",
  "fire-and-move": "Move, then fire",
  assault: "Move, then assault",
  area: "Aim at a hex",
};

/** Picking a fresh unit and what it does. */
export function useAction(context: Context): Mode | null {
  const { ask, decide, moment, picked, pick, viewer } = context;
  const task = context.task?.kind === "action" ? context.task : null;
  const actor = picked && task?.units.includes(picked.id) ? picked : undefined;
  const [tool, setTool] = useStateFor<Tool>(`${moment} ${actor?.id}`, "advance");
  const [target, setTarget] = useStateFor<Hex | null>(`${moment} ${actor?.id}`, null);
  const [missed, setMissed] = useStateFor<Hex | null>(`${moment} ${actor?.id} ${tool}`, null);
  const { answer: options, fresh } = useAnswer(
    ask,
    "options",
    actor ? { kind: "options", unit: actor.id } : null,
  );
  const route = useRoute(
    context,
    tool === "area" ? undefined : actor,
    tool === "area" ? "advance" : tool,
  );
  // Only a tank's route can lead into an enemy's hex.
  const overrun = target && route.reach.includes(target) && (
    <Button
      hint="Drive through, pinning the squads in the open there. Then pick a hex beyond."
      onClick={() => {
        setTarget(null);
        route.tap?.(target, undefined);
      }}
    >
      {actor?.name}: overrun {target}
    </Button>
  );
  const aim = useAim(context, actor, target, () => setTarget(null), {
    assaulting: tool === "assault",
    besides: overrun,
  });
  if (!task) return null;
  if (!actor || !options) return { ready: task.units, drop: route.drop };

  const isHostile = (hex: Hex) =>
    context.scene.units.some((it) => it.hex === hex && it.side !== viewer);
  /** Lays the cheapest route to a hex from which to assault `hex`. */
  const closeOn = (hex: Hex) => {
    const next = within(route.reach, hex, 1).find((it) => !isHostile(it));
    setTarget(null);
    setMissed(next ? null : hex);
    if (next) route.tap?.(next, undefined);
    return true;
  };
  const tap: Mode["tap"] = (hex, piece) => {
    if (aim?.tap?.(hex, piece)) return true;
    if (route.started) return route.tap?.(hex, piece) ?? true;
    const aims =
      (isHostile(hex) && piece?.side !== viewer) || (tool === "area" && options.area.includes(hex));
    if (aims && tool === "assault" && within([actor.hex], hex, 1).length === 0) return closeOn(hex);
    setTarget(aims ? hex : null);
    setMissed(null);
    if (aims || (target && !piece)) return true;
    if (piece && task.units.includes(piece.id)) return false;
    if (route.tap?.(hex, piece)) return true;
    if (!piece) setMissed(hex);
    return !piece;
  };
  const focus = [...around(context, actor), ...(tool === "area" ? options.area : options.targets)];
  if (aim) return { ...aim, focus, tap };
  if (route.started) return { ...route, exclusive: true, focus, tap };
  const tools = [
    ...options.moves,
    ...(options.area.length > 0 ? [{ action: "area" as const, refusal: null }] : []),
  ];
  const reasons = new Set(options.moves.flatMap(({ refusal }) => refusal?.reason ?? []));
  const picks = [
    tool === "area"
      ? "a red hex to aim at"
      : options.moves.some(({ refusal }) => !refusal) && "a hex to move to",
    tool === "assault" ? "an enemy to assault" : options.targets.length > 0 && "an enemy to attack",
  ].filter(Boolean);
  return {
    exclusive: true,
    focus,
    instruction: `${actor.name}: pick ${picks.join(", or ") || "what it does"}`,
    ready: task.units,
    under:
      tool === "area" ? <path class="toi-area hostile" d={outlines(options.area)} /> : route.under,
    over: (
      <>
        {route.over}
        <Targets hexes={options.targets} />
      </>
    ),
    controls: (
      <>
        {missed && <p class="notice">{missed} is out of its reach.</p>}
        <div class="toi-tools" hidden={tools.every(({ refusal }) => refusal)}>
          {tools.map(({ action, refusal }) => (
            <Button
              key={action}
              pressed={tool === action && !refusal}
              disabled={refusal !== null}
              onClick={() => setTool(action)}
            >
              {TOOLS[action]}
            </Button>
          ))}
        </div>
        {reasons.size > 0 && <p class="detail">{[...reasons].join(" ")}</p>}
        {route.controls}
        <Offers offers={options.offers} decide={decide} stale={!fresh} />
        <Button onClick={() => pick(null)}>Pick another unit</Button>
      </>
    ),
    tap,
    drop: route.drop,
  };
}
