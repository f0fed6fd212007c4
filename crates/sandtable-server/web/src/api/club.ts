/** The club's routes, which only a server has. docs/http-api.md describes them. */

import type {
  Challenge,
  Club,
  HeldLink,
  Join,
  NewChallenge,
  Notice,
  Proposal,
  Settings,
} from "@generated/club";
import type { Created } from "@generated/shell";
import { post, request } from "./client";

export const clubApi = {
  /** Gives the new member's own key. */
  join: (join: Join) => post<string>("club/join", join),
  /** As the holder of `key` sees it, or else as this browser does. */
  view: (key?: string) => request<Club>("GET", "club", null, { key }),
  rename: (name: string) => post<null>("club/name", name),
  renewOwnKey: () => request<string>("POST", "club/key"),
  challenge: (challenge: NewChallenge) => post<Challenge>("club/challenges", challenge),
  proposal: (id: string) => request<Proposal>("GET", `club/challenges/${id}`),
  accept: (id: string, army: Record<string, string>) =>
    post<Created>(`club/challenges/${id}`, army),
  /** Withdraws or declines it. */
  dismiss: (id: string) => request<null>("DELETE", `club/challenges/${id}`),
  notices: (links: HeldLink[]) => post<Notice[]>("notices", links),

  // The rest are the host's.
  settings: () => request<Settings>("GET", "club/settings"),
  renewLink: () => request<string>("POST", "club/link"),
  endLink: () => request<null>("DELETE", "club/link"),
  renewKey: (member: string) => request<string>("POST", `club/members/${member}/key`),
  remove: (member: string) => request<null>("DELETE", `club/members/${member}`),
  setWebhook: (address: string) => post<null>("club/webhook", address),
  removeWebhook: () => request<null>("DELETE", "club/webhook"),
  testWebhook: () => request<null>("POST", "club/webhook/test"),
};
