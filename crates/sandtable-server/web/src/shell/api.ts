/** The server's routes. They are internal: crates/sandtable-server/src/routes.rs lists them. */

import type {
  Access,
  Complaint,
  Compose,
  Created,
  GameInfo,
  ListFile,
  NewGame,
  OddsAnswer,
  Offer,
  OpenedList,
  OpenList,
  Pack,
  Preview,
  Reference,
  Refusal,
  SavedGame,
  SaveList,
  Selection,
  Sheet,
  StoredList,
  Upload,
} from "@generated/shell";

/** The status of a request that got no answer. */
export const UNREACHABLE = 0;
export const BAD_REQUEST = 400;
export const FORBIDDEN = 403;
export const NOT_FOUND = 404;
export const CONFLICT = 409;
export const TOO_MANY_REQUESTS = 429;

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

/** The response to a request that succeeded. Anything else is thrown as an `ApiError`. */
export async function respond(
  method: string,
  path: string,
  body: BodyInit | null = null,
  options: RequestInit = {},
): Promise<Response> {
  try {
    const response = await fetch(`/api/${path}`, { method, body, ...options });
    if (response.ok) return response;
    const { error, rule }: Complaint = await response.json();
    throw new ApiError(response.status, error, rule);
  } catch (error) {
    throw ApiError.from(error);
  }
}

export async function request<T>(...asked: Parameters<typeof respond>): Promise<T> {
  return (await respond(...asked)).json().catch((error) => Promise.reject(ApiError.from(error)));
}

export const post = <T>(path: string, body: unknown) =>
  request<T>("POST", path, JSON.stringify(body));

/** Just more than the server accepts of a list, so that it refuses a larger one at once. */
const LIST_BYTES = 5_000_001;

export async function listFile(file: Blob): Promise<ListFile> {
  return { bytes: [...new Uint8Array(await file.slice(0, LIST_BYTES).arrayBuffer())] };
}

export const api = {
  access: () => request<Access>("GET", "access"),
  signIn: (hostKey: string) => post<null>("access", hostKey),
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
  oddsSheet: (game: string, packs: Pack[]) => post<Sheet>(`odds/${game}`, packs),
  odds: (question: unknown, packs: Pack[]) =>
    post<{ answer: OddsAnswer } | { refusal: Refusal }>("odds", [question, packs]),
};
