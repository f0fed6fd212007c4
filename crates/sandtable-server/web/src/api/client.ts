/** The app's routes. They are internal: crates/sandtable-app/src/routes.rs lists most of them. */

import type {
  Access,
  Cause,
  Complaint,
  Compose,
  Created,
  DataNumber,
  GameInfo,
  Listed,
  ListFile,
  NewGame,
  OddsAnswer,
  Offer,
  OpenedList,
  OpenList,
  Pack,
  PackEdit,
  Preview,
  Reference,
  Refusal,
  SaveList,
  SavePack,
  Selection,
  Sheet,
  StoredList,
  StoredPack,
  Upload,
} from "@generated/shell";

/** The status of a request that got no answer. */
export const UNREACHABLE = 0;
export const BAD_REQUEST = 400;
export const NOT_FOUND = 404;
export const CONFLICT = 409;
const TOO_LARGE = 413;
export const TOO_MANY_REQUESTS = 429;
const BAD_GATEWAY = 502;
const GATEWAY_TIMEOUT = 504;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly rule: string | null = null,
    /** Why the request was not let in, or `proxy` if the refusal is not Sandtable's. */
    override readonly cause: Cause | "proxy" | null = null,
  ) {
    super(message);
  }

  /** Whether the server is away. The request may or may not have reached it. */
  get isOutage(): boolean {
    return this.status === UNREACHABLE || (this.cause === "proxy" && this.status >= BAD_GATEWAY);
  }

  static from(error: unknown): ApiError {
    return error instanceof ApiError
      ? error
      : new ApiError(UNREACHABLE, "Sandtable is not answering. Is it still running?");
  }
}

function fromProxy(status: number): string {
  switch (status) {
    case TOO_LARGE:
      return "A proxy in front of Sandtable refused this as too large. The host can raise its limit.";
    case BAD_GATEWAY:
      return "A proxy in front of Sandtable cannot reach it. Is Sandtable still running?";
    case GATEWAY_TIMEOUT:
      return "A proxy in front of Sandtable gave up waiting for it. The work may still be done.";
    default:
      return `A proxy in front of Sandtable answered in its place, with status ${status}.`;
  }
}

/** Every refusal of Sandtable's own is a `Complaint`, so any other came from something between. */
async function refusal(response: Response): Promise<ApiError> {
  const { status } = response;
  const body: Partial<Complaint> | null = await response.json().catch(() => null);
  return typeof body?.error === "string"
    ? new ApiError(status, body.error, body.rule, body.cause)
    : new ApiError(status, fromProxy(status), null, "proxy");
}

let hostToken = "";

/** Sends `token` with every later request that has no key of its own. */
export function setHostToken(token: string): void {
  hostToken = token;
}

interface Options {
  /** From a link to a game. It travels in a header, so that no log of addresses has it. */
  key?: string;
  signal?: AbortSignal;
}

export interface Sent {
  method: string;
  body: BodyInit | null;
  headers: HeadersInit;
  signal?: AbortSignal;
}

let send = (path: string, sent: Sent) => fetch(`/api/${path}`, sent);

/** Has `other` answer every later request, in the place of a server. */
export function setTransport(other: typeof send): void {
  send = other;
}

/** The response to a request that succeeded. Anything else is thrown as an `ApiError`. */
export async function respond(
  method: string,
  path: string,
  body: BodyInit | null = null,
  { key, signal }: Options = {},
): Promise<Response> {
  const bearer = encodeURIComponent(key || hostToken);
  const headers: HeadersInit = bearer ? { authorization: `Bearer ${bearer}` } : {};
  try {
    const response = await send(path, { method, body, headers, signal });
    if (response.ok) return response;
    throw await refusal(response);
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
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new ApiError(BAD_REQUEST, "The file could not be read."));
    reader.readAsDataURL(file.slice(0, LIST_BYTES));
  });
  return { bytes: url.split(",")[1] ?? "" };
}

export const api = {
  access: () => request<Access>("GET", "access"),
  signIn: (hostKey: string) => post<string>("access", hostKey),
  catalogue: () => request<GameInfo[]>("GET", "catalogue"),
  readFile: (file: Blob) => request<Upload>("POST", "files", file),
  offer: (preview: Preview) => post<Offer>("offers", preview),
  compose: (game: string, form: Compose) => post<Offer>(`compose/${game}`, form),
  reference: (game: string, rules: Selection) => post<Reference>(`reference/${game}`, rules),
  numbers: (game: string, rules: Selection) => post<DataNumber[]>(`numbers/${game}`, rules),
  lists: (game: string) => request<StoredList[]>("GET", `lists/${game}`),
  listMenu: <Menu>(game: string, rules: Selection) => post<Menu>(`lists/${game}/menu`, rules),
  openList: (game: string, list: OpenList) => post<OpenedList>(`lists/${game}/open`, list),
  saveList: (game: string, list: SaveList) => post<StoredList>(`lists/${game}`, list),
  deleteList: (game: string, { id, revision }: StoredList) =>
    request<null>("DELETE", `lists/${game}/${id}/${revision}`),
  packs: (game: string) => request<StoredPack[]>("GET", `packs/${game}`),
  savePack: (game: string, pack: SavePack) => post<StoredPack>(`packs/${game}`, pack),
  /** The pack's text with `edits` made, and all else in it kept. */
  editPack: (game: string, text: string, edits: PackEdit[]) =>
    post<string>(`workshop/${game}/edit`, { text, edits }),
  deletePack: (game: string, { id, revision }: StoredPack) =>
    request<null>("DELETE", `packs/${game}/${id}/${revision}`),
  games: (skip: number, take: number) =>
    request<Listed[]>("GET", `games?skip=${skip}&take=${take}`),
  create: (game: NewGame) => post<Created>("games", game),
  delete: (id: string) => request<null>("DELETE", `games/${id}`),
  oddsSheet: (game: string, packs: Pack[]) => post<Sheet>(`odds/${game}`, packs),
  odds: (question: unknown, packs: Pack[]) =>
    post<{ answer: OddsAnswer } | { refusal: Refusal }>("odds", [question, packs]),
};
