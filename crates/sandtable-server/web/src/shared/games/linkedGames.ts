import type { SavedGame } from "@generated/shell";
import { ApiError } from "../../api/client";
import { gameApi } from "../../api/game";
import { forgetLink, type SavedLink, savedLinks } from "../../api/savedLinks";

interface Linked {
  link: SavedLink;
  game: SavedGame;
}

async function lookUp(link: SavedLink, server: string): Promise<Linked[]> {
  try {
    return [{ link, game: await gameApi(link.id, link.key).summary() }];
  } catch (thrown) {
    if (ApiError.from(thrown).cause !== "dead_link") throw thrown;
    // The host may be serving another folder at this address for a while.
    if ((link.server ?? server) === server) forgetLink(link);
    return [];
  }
}

/** The games whose links this browser has opened, at the server with this id. */
export async function linkedGames(server: string): Promise<Linked[]> {
  return (await Promise.all(savedLinks().map((link) => lookUp(link, server)))).flat();
}
