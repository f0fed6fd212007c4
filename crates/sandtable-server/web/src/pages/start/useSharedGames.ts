import type { Challenge } from "@generated/club";
import type { SavedGame } from "@generated/shell";
import { hasClub, useAccess } from "../../api/access";
import { clubApi } from "../../api/club";
import { useRefreshed } from "../../api/useLoaded";
import { linkedGames } from "../../shared/games/linkedGames";

export interface Shared {
  /** Challenges that are being played. */
  inClub: SavedGame[];
  /** A member's games by a link from the host. */
  byLink: SavedGame[];
  /** Those that the player may accept. */
  challenges: Challenge[];
  error: string | undefined;
}

/** A game by link names the host's seat, which is not the member's. */
const withoutHost = (game: SavedGame) => ({
  ...game,
  seating: { ...game.seating, host: undefined },
});

/** The games in which the player has a seat, but which are not theirs to delete. */
export function useSharedGames(): Shared {
  const access = useAccess();
  const { value, error } = useRefreshed(async () => {
    if (!hasClub(access)) return undefined;
    const { you, games, challenges } = await clubApi.view();
    const linked = access.is_member ? await linkedGames(access.server) : [];
    const seated = linked.filter(({ link }) => link.side).map(({ game }) => withoutHost(game));
    return {
      inClub: games,
      byLink: [...new Map(seated.map((game) => [game.id, game])).values()],
      challenges: challenges.filter(({ challenger }) => challenger !== you),
    };
  });
  return { inClub: [], byLink: [], challenges: [], ...value, error: error?.message };
}
