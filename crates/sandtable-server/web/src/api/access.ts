import type { Access } from "@generated/shell";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { links } from "../kit/route";
import { forgetAllLocal, loadLocal, saveLocal } from "../kit/storage";
import { ApiError, api, setHostToken } from "./client";
import { clubApi } from "./club";

export interface Session extends Access {
  /** Whether this browser is a member's. The host's is not. */
  is_member: boolean;
  /** Why the link that was opened, or the key that was kept, did not let this browser in. */
  refusal?: string;
}

export const AccessContext = createContext<Session>({
  is_host: false,
  is_member: false,
  in_browser: false,
  server: "",
  origin: null,
});
export const useAccess = () => useContext(AccessContext);

/** Whether there are games, lists and packs of the player's own, and the pages to work on them. */
export const hasOwnThings = ({ is_host, is_member }: Session) => is_host || is_member;
export const hasClub = (access: Session) => hasOwnThings(access) && !access.in_browser;

/** The address that opens `hash` for somebody else. */
export const addressFor = ({ origin }: Session, hash: string) =>
  `${origin ?? location.origin}${location.pathname}${hash}`;

// It is not kept by the server's id, which changes with the host's key.
const MEMBER = "member";

export const memberKey = () => loadLocal<string>(MEMBER);

export function keepMemberKey(key: string): void {
  saveLocal(MEMBER, key);
  setHostToken(key);
}

const memberOf = (key: string) => key.split(".")[1];

/**
 * Their key, and their drafts, which may hold an army that the next member is about to face. Other
 * keys stay, since this browser may have the only copy.
 */
const forgetMember = () => forgetAllLocal(/^(host\..*|links)$/);

export function signOut(): void {
  forgetMember();
  location.replace(links.start);
  location.reload();
}

/** Why `ask` was not let in, if it was not. */
async function refusalOf(ask: Promise<unknown>): Promise<string | undefined> {
  try {
    await ask;
  } catch (thrown) {
    const error = ApiError.from(thrown);
    if (error.cause !== "needs_key") throw error;
    return error.message;
  }
}

/** Each server that has had the address has its own token, and only this origin can read it. */
async function asHost(before: Access, hostKey: string) {
  const name = `host.${before.server}`;
  let token = loadLocal<string>(name);
  async function trade() {
    token = await api.signIn(hostKey);
    saveLocal(name, token);
  }
  const refusal = hostKey ? await refusalOf(trade()) : undefined;
  if (token) setHostToken(token);
  return { ...(token ? await api.access() : before), refusal };
}

/** The key that is kept may be the only copy, so another member's never takes its place unasked. */
async function asMember(offered: string) {
  const kept = memberKey();
  let refusal = kept ? await refusalOf(clubApi.view(kept)) : undefined;
  let key = refusal ? null : kept;
  if (offered && key && offered !== key) {
    refusal =
      "this browser is already a member’s; sign out on the Club page, and open that link again";
  } else if (offered) {
    refusal = await refusalOf(clubApi.view(offered));
    if (!refusal) key = offered;
  }
  if (key && kept && memberOf(key) !== memberOf(kept)) forgetMember();
  if (key) keepMemberKey(key);
  return { is_member: key !== null, refusal };
}

/** What the app takes this browser for, once it has been shown `key` if there is one. */
export async function signIn(kind: string | undefined, key: string): Promise<Session> {
  const host = await asHost(await api.access(), kind === "host" ? key : "");
  const member = host.is_host ? undefined : await asMember(kind === "member" ? key : "");
  // The key leaves the address bar, where it could be seen or copied by mistake.
  if (key) location.replace(member?.is_member && member.refusal ? links.club() : links.start);
  return { ...host, is_member: !!member?.is_member, refusal: host.refusal ?? member?.refusal };
}
