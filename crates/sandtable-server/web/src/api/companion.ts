import type { Input } from "@generated/companion";
import type { ListedCompanion, NewCompanion, ShownCompanion } from "@generated/shell";
import { post, request } from "./client";

export const companionApi = (game: string) => ({
  kept: () => request<ListedCompanion[]>("GET", `companions/${game}`),
  start: (battle: NewCompanion) => post<ShownCompanion>(`companions/${game}`, battle),
  open: (id: string) =>
    request<ShownCompanion>("GET", `companions/${game}/${encodeURIComponent(id)}`),
  enter: ({ id, revision }: ShownCompanion, input: Input) =>
    post<ShownCompanion>(`companions/${game}/${id}/enter`, { revision, input }),
  delete: ({ id, revision }: ListedCompanion) =>
    request<null>("DELETE", `companions/${game}/${id}/${revision}`),
});
