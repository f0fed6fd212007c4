import type { MovePreview } from "@generated/bolt-action";
import { useState } from "preact/hooks";
import { Controls } from "../../shared/board";
import { Arrivals, DraftedMove } from "../parts/DraftedMove";
import { FollowingThrough, useFollowThrough } from "../parts/following";
import { Route } from "../parts/Ghosts";
import { Halo, Reach } from "../parts/Guides";
import { useMoveDraft } from "../parts/useMoveDraft";
import { unitAt } from "../pressing";
import { useHandlers, useOptions, useSuggestion, useSurface, useUnit } from "../surface";

/** Moving a unit that has its order, is charging or regrouping, or may escape. */
export function Moving({ unit: id }: { unit: number }) {
  const { scene, decide, takeIntent } = useSurface();
  const [unit, options, suggestion] = [useUnit(id), useOptions(id), useSuggestion()];
  const [intent] = useState(() => takeIntent(id));
  const draft = useMoveDraft(
    options,
    intent?.movement ? { unit: id, wish: { exactly: intent.movement } } : null,
  );
  const following = useFollowThrough(
    intent?.fresh && intent.movement ? { move: intent.movement } : undefined,
  );
  const move = ({ movement }: MovePreview) => decide({ move: movement });
  useHandlers({
    onTap: (press) => draft.press(unit, press),
    onDrag: (press) =>
      draft.dragGhost(unit, press) ??
      (unitAt(scene.units, press) === unit ? draft.dragUnit(unit, press) : null),
    onKey: (event) => draft.key(unit, event, move),
  });
  if (following) return <FollowingThrough />;
  return (
    <>
      <Reach unit={unit} options={options} />
      <Halo unit={unit} />
      {draft.plan ? (
        <DraftedMove draft={draft} unit={unit} options={options} onConfirm={move} />
      ) : (
        <>
          {suggestion && "move" in suggestion && (
            <Route unit={unit} movement={suggestion.move} tone="suggested" />
          )}
          <Controls>
            <Arrivals draft={draft} unit={unit} options={options} />
          </Controls>
        </>
      )}
    </>
  );
}
