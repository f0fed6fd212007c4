/** The server's routes. They are internal: crates/sandtable-server/src/routes.rs lists them. */

import type {
  Answered,
  Complaint,
  Compose,
  Created,
  Debrief,
  Decide,
  GameInfo,
  ListFile,
  NewGame,
  OddsAnswer,
  Offer,
  Opened,
  OpenedList,
  OpenList,
  Pack,
  Picture,
  Preview,
  Reference,
  Refusal,
  SavedGame,
  SaveList,
  Selection,
  Sheet,
  StoredList,
  Undo,
  Update,
  Upload,
} from "@generated/shell";

/** The status of a request that got no answer. */
export const UNREACHABLE = 0;
export const CONFLICT = 409;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly rule: string | null = null,
  ) {
    super(message);
  }

  static from(error: unknown): ApiError {
    return error instanceof ApiError
      ? error
      : new ApiError(UNREACHABLE, "Sandtable is not answering. Is it still running?");
  }
}

async function request<T>(method: string, path: string, body: BodyInit | null = null): Promise<T> {
  try {
    const response = await fetch(`/api/${path}`, { method, body });
    if (response.ok) return await response.json();
    const { error, rule }: Complaint = await response.json();
    throw new ApiError(response.status, error, rule);
  } catch (error) {
    throw ApiError.from(error);
  }
}

const post = <T>(path: string, body: unknown) => request<T>("POST", path, JSON.stringify(body));

/** Just more than the server accepts of a list, so that it refuses a larger one at once. */
const LIST_BYTES = 5_000_001;

export async function listFile(file: Blob): Promise<ListFile> {
  return { bytes: [...new Uint8Array(await file.slice(0, LIST_BYTES).arrayBuffer())] };
}

export const api = {
  catalogue: () => request<GameInfo[]>("GET", "catalogue"),
  readFile: (file: Blob) => request<Upload>("POST", "files", file),
  offer: (preview: Preview) => post<Offer>("offers", preview),
  compose: (game: string, form: Compose) => post<Offer>(`compose/${game}`, form),
  reference: (game: string, rules: Selection) => post<Reference>(`reference/${game}`, rules),
  lists: (game: string) => request<StoredList[]>("GET", `lists/${game}`),
  listMenu: <Menu>(game: string, rules: Selection) => post<Menu>(`lists/${game}/menu`, rules),
  openList: (game: string, list: OpenList) => post<OpenedList>(`lists/${game}/open`, list),
  saveList: (game: string, list: SaveList) => post<StoredList>(`lists/${game}`, list),
  deleteList: (game: string, id: string) => request<null>("DELETE", `lists/${game}/${id}`),
  games: () => request<SavedGame[]>("GET", "games"),
  create: (game: NewGame) => post<Created>("games", game),
  delete: (id: string) => request<null>("DELETE", `games/${id}`),
  open: (id: string) => request<Opened>("POST", `games/${id}/open`),
  decide: (id: string, input: Decide) => post<Update>(`games/${id}/decide`, input),
  undo: (id: string, input: Undo) => post<Update>(`games/${id}/undo`, input),
  ask: (id: string, query: unknown) => post<Answered>(`games/${id}/ask`, query),
  picture: (id: string, inputs: number) =>
    request<Picture>("GET", `games/${id}/pictures/${inputs}`),
  debrief: (id: string) => request<Debrief>("GET", `games/${id}/debrief`),
  oddsSheet: (game: string, packs: Pack[]) => post<Sheet>(`odds/${game}`, packs),
  odds: (question: unknown, packs: Pack[]) =>
    post<{ answer: OddsAnswer } | { refusal: Refusal }>("odds", [question, packs]),
  recordUrl: (id: string) => `/api/games/${id}/record`,
};
