import type { PastPoint } from "@generated/shell";
import { hasOwnThings, useAccess } from "../../api/access";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { links } from "../../kit/route";
import css from "./dialogs.module.css";
import type { Game } from "./useGame";

/** Only from a game of one's own, and not while that could give away a secret. */
function useMayBranch({ server, playback }: Game): boolean {
  const access = useAccess();
  const isOwn = server.key ? access.is_host : hasOwnThings(access);
  return isOwn && !playback.update.withholds_record;
}

/** Whether the rules had ended the game after so many passages. */
function isOverAt({ playback: { update, log } }: Game, passages: number): boolean {
  return update.winner !== null && update.conceded === null && passages === log.length;
}

interface Props {
  game: Game;
  passages: number;
}

/** Starts a new game from a step of the replay, or from an exact `point` within that step. */
export function TryAgain({ game, passages, point }: Props & { point?: PastPoint }) {
  const action = useAsyncAction();
  if (!useMayBranch(game)) return null;
  const branch = async () => {
    const { id } = await game.server.branch(point ?? { passages });
    location.hash = links.game(id);
  };
  return (
    <>
      <Alert>{action.error}</Alert>
      <div class={css.tryAgain}>
        <Button
          hint="As a new game, with new dice"
          disabled={action.busy || isOverAt(game, passages)}
          onClick={() => action.run(branch)}
        >
          Try again from here
        </Button>
        <EditPosition {...{ game, passages }} />
      </div>
    </>
  );
}

export function EditPosition({ game, passages }: Props) {
  if (!useMayBranch(game) || !game.playback.update.has_begun) return null;
  const playable = isOverAt(game, passages) ? passages - 1 : passages;
  return <a href={`${links.position}/${game.server.id}/${playable}`}>Edit this position</a>;
}
