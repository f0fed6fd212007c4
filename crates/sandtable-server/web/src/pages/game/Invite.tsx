import type { Brief, Link, Side } from "@generated/shell";
import { useState } from "preact/hooks";
import { addressFor, useAccess } from "../../api/access";
import type { GameApi } from "../../api/game";
import { useAsyncAction } from "../../api/useAsyncAction";
import { useLoaded } from "../../api/useLoaded";
import { Note } from "../../games/shared/Controls";
import { Alert } from "../../kit/Alert";
import { Dialog } from "../../kit/Dialog";
import { links } from "../../kit/route";
import { SideMark } from "../../kit/sides";
import { Address, OnlyHere } from "../../shared/Address";
import type { Game } from "./useGame";

interface Props {
  server: GameApi;
  sides: Brief["sides"];
  /** The seat that the host took, if any. */
  host: Side | undefined;
  onClose(): void;
}

/** Whether there are links for the host to send. A challenge has none: its players need no key. */
export function useMayInvite({ server, opened: { seating }, playback }: Game): boolean {
  const { is_host, in_browser } = useAccess();
  const isChallenge = !server.key && !seating.host && playback.update.viewer !== null;
  return seating.remote && is_host && !in_browser && !isChallenge;
}

/** The host's view of a remote game's links. */
export function Invite({ server, sides, host, onClose }: Props) {
  const access = useAccess();
  const [replaced, setReplaced] = useState<Link | null>(null);
  const action = useAsyncAction();
  const { value: all, error } = useLoaded(server.links, replaced);
  const isOwn = ({ key, role }: Link) => (host ? role === host : key === server.key);

  function title(link: Link) {
    if (link.role === "spectator") return "For spectators";
    return `${isOwn(link) ? "Your own seat, as" : "To play"} ${sides[link.role]}`;
  }

  async function replace(old: Link) {
    const link = await server.replaceLink(old.role);
    if (old.key === server.key) location.replace(links.game(server.id, link.key));
    setReplaced(link);
  }

  return (
    <Dialog title="Invite" onClose={onClose}>
      <Note>
        {all?.length === 0
          ? "This game is between members of the club, so it has no links."
          : "Whoever has a link has that seat, so send each one privately."}
        {server.key && " This page’s own address is your seat: keep it to yourself."}
      </Note>
      <OnlyHere />
      {all
        ?.toSorted((one, other) => Number(isOwn(one)) - Number(isOwn(other)))
        .map((link) => (
          <Address
            key={link.key}
            title={title(link)}
            mark={link.role !== "spectator" && <SideMark side={link.role} />}
            url={addressFor(access, links.game(server.id, link.key))}
            isPrimary={link.role !== "spectator" && !isOwn(link)}
            warning="Make a new link, and shut out whoever has this one"
            isNew={link.key === replaced?.key}
            onReplace={() => action.run(() => replace(link))}
          />
        ))}
      <Alert>{action.error ?? error?.message}</Alert>
    </Dialog>
  );
}
