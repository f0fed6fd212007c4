import { useState } from "preact/hooks";
import { addressFor, useAccess } from "../../api/access";
import { useLoaded } from "../../api/useLoaded";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { links } from "../../kit/route";
import { saveText } from "../../kit/saveFile";
import { useCopy } from "../../kit/useCopy";
import { namesOf } from "../rules/packs";
import { LONGEST_LINK, NOUNS, type Shared, toAddress } from "./link";

/** The most that Discord takes in one message. */
const SHORT_MESSAGE = 2000;
const THIS_MACHINE = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/;

interface Props {
  /** The thing as it now stands. */
  thing(): Shared | Promise<Shared>;
  disabled?: boolean;
}

/** A button that gives a link which holds a thing, or else its file. */
export function Share({ thing, disabled }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button disabled={disabled} onClick={() => setOpen(true)}>
        Share
      </Button>
      {isOpen && <Sharing thing={thing} onClose={() => setOpen(false)} />}
    </>
  );
}

function Sharing({ thing, onClose }: Props & { onClose(): void }) {
  const { value, error } = useLoaded(async () => {
    const shared = await thing();
    return { shared, address: await toAddress(shared) };
  });
  return (
    <Dialog title="Share" onClose={onClose}>
      <Alert>{error?.message}</Alert>
      {value?.address && <Link shared={value.shared} address={value.address} />}
      {value?.address === null && (
        <p class="notice">
          This {NOUNS[value.shared.kind]} is too large for a link, which holds at most{" "}
          {LONGEST_LINK.toLocaleString("en")} characters. Send it as a file instead.
        </p>
      )}
      {value && <Files shared={value.shared} />}
    </Dialog>
  );
}

function Link({ shared: { kind, title, rules }, address }: { shared: Shared; address: string }) {
  const access = useAccess();
  const { field, copy, label } = useCopy();
  const url = new URL(addressFor(access, links.shared(address)));
  const packs = namesOf(rules.packs ?? []);

  // It also fails when the player closes the share sheet.
  const send = () => navigator.share({ title, url: url.href }).catch(() => {});

  const elsewhere = "can paste it into their own Sandtable, under Your data.";
  return (
    <>
      <p>
        This link holds <b>{title}</b> as it is now
        {kind !== "board" && ", with its rules"}
        {packs.length > 0 && ` and the packs in use (${packs.join(", ")})`}. Nothing is uploaded.
      </p>
      <div class="entry">
        <input ref={field} aria-label="The link" readOnly value={url.href} />
        <Button kind="primary" onClick={copy}>
          {label}
        </Button>
        {"share" in navigator && <Button onClick={send}>Send with another app…</Button>}
      </div>
      <p class="soft">
        It has {url.href.length.toLocaleString("en")} characters.
        {url.href.length > SHORT_MESSAGE &&
          " That is fine for mail, but too long for one message in some chats, such as Discord."}
      </p>
      {THIS_MACHINE.test(url.hostname) ? (
        <p class="notice">This link will work only on this machine. Anyone else {elsewhere}</p>
      ) : (
        !access.in_browser && (
          <p class="notice">
            It opens for this server’s host and its members. Anyone else {elsewhere}
          </p>
        )
      )}
    </>
  );
}

function Files({ shared: { kind, title, text, rules } }: { shared: Shared }) {
  return (
    <div class="row">
      <Button onClick={() => saveText(title, kind === "position" ? "json" : "toml", text)}>
        Download the file
      </Button>
      {rules.packs?.map((pack) => (
        <Button key={pack.name} onClick={() => saveText(pack.name, "toml", pack.text)}>
          Download the pack {pack.name}
        </Button>
      ))}
    </div>
  );
}
