import type { Access } from "@generated/shell";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { links } from "../kit/route";
import { loadLocal, saveLocal } from "../kit/storage";
import { ApiError, api, setHostToken } from "./client";

export interface Session extends Access {
  /** Why the host's link that was opened did not let this browser in. */
  refusal?: string;
}

export const AccessContext = createContext<Session>({
  is_host: false,
  in_browser: false,
  server: "",
  origin: null,
});
export const useAccess = () => useContext(AccessContext);

/**
 * What the server takes this browser for, once it has been shown `hostKey` if there is one.
 * Only this origin can read the token, and each server that has had the address has its own.
 */
export async function signIn(hostKey: string): Promise<Session> {
  const before = await api.access();
  const name = `host.${before.server}`;
  let token = loadLocal<string>(name);
  let refusal: string | undefined;
  if (hostKey) {
    try {
      token = await api.signIn(hostKey);
      saveLocal(name, token);
    } catch (thrown) {
      const error = ApiError.from(thrown);
      if (error.cause !== "needs_key") throw error;
      refusal = error.message;
    }
  }
  if (token) setHostToken(token);
  const access = token ? await api.access() : before;
  // The key leaves the address bar, where it could be seen or copied by mistake.
  if (hostKey) location.replace(links.start);
  return { ...access, refusal };
}
