import type { Access } from "@generated/shell";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { api } from "../api";
import { links } from "../route";

export const AccessContext = createContext<Access>({ is_host: false, origin: null });
export const useAccess = () => useContext(AccessContext);

/** What the server takes this browser for, once it has been shown `hostKey` if there is one. */
export async function signIn(hostKey: string): Promise<Access> {
  if (!hostKey) return api.access();
  await api.signIn(hostKey);
  const access = await api.access();
  // The key leaves the address bar, where it could be seen or copied by mistake.
  location.replace(links.start);
  return access;
}
