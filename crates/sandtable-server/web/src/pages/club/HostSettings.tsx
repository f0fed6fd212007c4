import type { Member, Settings } from "@generated/club";
import { useState } from "preact/hooks";
import { addressFor, useAccess } from "../../api/access";
import { clubApi } from "../../api/club";
import { useAsyncAction } from "../../api/useAsyncAction";
import { useRefreshed } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { links } from "../../kit/route";
import { Address, OnlyHere } from "../../shared/Address";
import listCss from "../../shared/games/gameList.module.css";
import { Entry } from "./Entry";
import { mib } from "./You";

interface Props {
  settings: Settings;
  refresh(): void;
}

/** What only the host sees of the club. */
export function HostSettings({ onChange }: { onChange(): void }) {
  const [changes, setChanges] = useState(0);
  const { value: settings, error } = useRefreshed(clubApi.settings, changes);
  function refresh() {
    setChanges((count) => count + 1);
    onChange();
  }
  if (!settings) return <Alert>{error?.message}</Alert>;
  return (
    <>
      <MembersLink {...{ settings, refresh }} />
      {settings.members.length > 0 && <Members {...{ settings, refresh }} />}
      <Webhook {...{ settings, refresh }} />
    </>
  );
}

function MembersLink({ settings: { key }, refresh }: Props) {
  const access = useAccess();
  const [replacement, setReplacement] = useState("");
  const { error, run } = useAsyncAction();
  const change = (work: () => Promise<unknown>) => () => run(() => work().then(refresh));
  return (
    <section aria-label="Letting members in">
      <h2>Letting members in</h2>
      {key ? (
        <>
          <OnlyHere />
          <Address
            key={key}
            title="The members’ link"
            url={addressFor(access, links.join(key))}
            isPrimary={false}
            isNew={key === replacement}
            warning="Make a new link. Those who have joined stay"
            onReplace={change(() => clubApi.renewLink().then(setReplacement))}
          />
          <button type="button" class="text-button" onClick={change(clubApi.endLink)}>
            Let nobody else join
          </button>
        </>
      ) : (
        <>
          <p>
            Whoever opens the members’ link can join. Members keep armies and games of their own
            here, practise against the computer, and challenge each other and you.
          </p>
          <Button kind="primary" onClick={change(clubApi.renewLink)}>
            Make a members’ link
          </Button>
        </>
      )}
      <Alert>{error}</Alert>
    </section>
  );
}

function Members({ settings: { members }, refresh }: Props) {
  const [managed, manage] = useState<Member | null>(null);
  return (
    <section class={listCss.saved} aria-label="Members">
      <h2>Members</h2>
      <ul>
        {members.map(([member, { games, bytes_of_games, bytes_of_things }]) => (
          <li key={member.id}>
            <p>
              <b>{member.name}</b>
              <small class="soft">
                {games.used} {games.used === 1 ? "game" : "games"} ·{" "}
                {mib(bytes_of_games.used + bytes_of_things.used)} MiB in all
              </small>
            </p>
            <button
              type="button"
              class="text-button"
              aria-label={`Manage ${member.name}`}
              onClick={() => manage(member)}
            >
              Manage
            </button>
          </li>
        ))}
      </ul>
      {managed && <Manage member={managed} refresh={refresh} onClose={() => manage(null)} />}
    </section>
  );
}

function Manage(props: { member: Member; refresh(): void; onClose(): void }) {
  const { member, refresh, onClose } = props;
  const access = useAccess();
  const [key, setKey] = useState("");
  const [isDoomed, setDoomed] = useState(false);
  const { busy, error, run } = useAsyncAction();
  const renew = () => run(() => clubApi.renewKey(member.id).then(setKey));
  const remove = () => run(() => clubApi.remove(member.id).then(onClose).finally(refresh));
  return (
    <Dialog title={member.name} onClose={onClose}>
      {key ? (
        <Address
          key={key}
          title="Their personal link: send it to them alone"
          url={addressFor(access, links.member(key))}
          isPrimary
          isNew
          warning="Make another, and end this one"
          onReplace={renew}
        />
      ) : (
        <Button
          hint="If they have lost theirs. They keep everything, and their devices are signed out"
          onClick={renew}
        >
          Make a new personal link
        </Button>
      )}
      <p>
        Removing a member deletes their armies, packs, scenarios and games, and concedes the
        challenges that they are playing. To keep them from joining again, replace the members’ link
        too.
      </p>
      {isDoomed ? (
        <Button kind="danger" disabled={busy} onClick={remove}>
          Remove them, and delete all that is theirs
        </Button>
      ) : (
        <Button onClick={() => setDoomed(true)}>Remove from the club…</Button>
      )}
      <Alert>{error}</Alert>
    </Dialog>
  );
}

function Webhook({ settings: { webhook, trouble }, refresh }: Props) {
  const [isTested, setTested] = useState(false);
  const { busy, error, run } = useAsyncAction();
  function change(work: () => Promise<unknown>) {
    setTested(false);
    return run(() => work().finally(refresh));
  }
  return (
    <section aria-label="Discord or Slack">
      <h2>Discord or Slack</h2>
      <p>
        {webhook
          ? `Sandtable posts to ${webhook} when a player who is away has the move, and when there is a new challenge.`
          : "Paste the address of a channel’s webhook, and Sandtable says there whose move it is. Everyone in the channel sees the names of players and battles."}
      </p>
      {webhook ? (
        <div class="row">
          <Button
            disabled={busy}
            onClick={() => change(() => clubApi.testWebhook().then(() => setTested(true)))}
          >
            Send a test
          </Button>
          <Button disabled={busy} onClick={() => change(clubApi.removeWebhook)}>
            Remove the webhook
          </Button>
        </div>
      ) : (
        <Entry
          label="The webhook’s address"
          placeholder="https://…"
          action="Save"
          submit={(address) => clubApi.setWebhook(address).then(refresh)}
        />
      )}
      {isTested && <p role="status">The test got through.</p>}
      <Alert>{error ?? trouble}</Alert>
    </section>
  );
}
