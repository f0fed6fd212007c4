import type { Allowance, Club } from "@generated/club";
import { useState } from "preact/hooks";
import { addressFor, keepMemberKey, memberKey, signOut, useAccess } from "../../api/access";
import { clubApi } from "../../api/club";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { links } from "../../kit/route";
import { Address } from "../../shared/Address";
import { NotifyMe } from "../../shared/notices/NotifyMe";
import { nameOf } from "./Challenges";
import { Entry } from "./Entry";

export const mib = (bytes: number) => Math.ceil((10 * bytes) / 2 ** 20) / 10;
const share = ({ used, most }: Allowance) => `${mib(used)} of ${mib(most)} MiB`;

/** The member's own name, notifications, link and limits. */
export function You({ club, refresh }: { club: Club; refresh(): void }) {
  const [isLinkShown, showLink] = useState(false);
  const name = nameOf(club, club.you);
  const { room } = club;
  return (
    <section aria-label="You">
      <h2>You</h2>
      <Entry
        key={name}
        label="Your name"
        action="Rename"
        initial={name}
        submit={(text) => clubApi.rename(text).then(refresh)}
      />
      <NotifyMe />
      {room && (
        <>
          <Button
            hint="For another device, and in case this browser forgets you"
            onClick={() => showLink(true)}
          >
            Your personal link
          </Button>
          <p class="soft">
            You keep {room.games.used} of {room.games.most} games, in {share(room.bytes_of_games)}.
            Your lists, packs, scenarios and companion games take {share(room.bytes_of_things)}.
          </p>
        </>
      )}
      {isLinkShown && <PersonalLink onClose={() => showLink(false)} />}
    </section>
  );
}

function PersonalLink({ onClose }: { onClose(): void }) {
  const access = useAccess();
  const [renewed, setRenewed] = useState<string | null>(null);
  const { error, run } = useAsyncAction();
  const key = renewed ?? memberKey() ?? "";
  async function renew() {
    const fresh = await clubApi.renewOwnKey();
    keepMemberKey(fresh);
    setRenewed(fresh);
  }
  return (
    <Dialog title="Your personal link" onClose={onClose}>
      <p>
        Whoever opens this is you, with all your armies and games. Open it on your other devices,
        keep a copy somewhere safe, and send it to nobody else.
      </p>
      <Address
        key={key}
        title="For you alone"
        url={addressFor(access, links.member(key))}
        isPrimary
        isNew={renewed !== null}
        warning="Make a new link, and sign out your other devices"
        onReplace={() => run(renew)}
      />
      <Alert>{error}</Alert>
      <Button
        hint="Only unsaved drafts are lost. You will need this link to come back"
        onClick={signOut}
      >
        Sign out of this browser
      </Button>
    </Dialog>
  );
}
