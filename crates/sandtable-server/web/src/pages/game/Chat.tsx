import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import { Alert } from "../../kit/Alert";
import { SideMark } from "../../kit/sides";
import { loadLocal, saveLocal } from "../../kit/storage";
import { playerName } from "./headline";
import { Log } from "./Report";
import css from "./Report.module.css";
import type { Game } from "./useGame";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
/** As the server has them. */
const LONGEST = { name: 40, remark: 500 };

interface Chatting {
  /** Whether the chat is in the report's place. */
  shown: boolean;
  show(shown: boolean): void;
  unread: number;
}

export function useChatting({ server, chat, playback }: Game): Chatting {
  const bookmark = `read.${server.id}.${server.key}`;
  const [shown, show] = useState(false);
  useEffect(() => {
    if (shown) saveLocal(bookmark, chat.length);
  }, [shown, chat.length]);
  const fresh = shown ? [] : chat.slice(loadLocal<number>(bookmark) ?? 0);
  return {
    shown,
    show,
    unread: fresh.filter(({ side }) => side !== playback.update.viewer).length,
  };
}

export function ChatTabs({ shown, show, unread }: Chatting) {
  return (
    <h2 class={`eyebrow ${css.tabs}`} data-testid="chat-tabs">
      <button type="button" aria-pressed={!shown} onClick={() => show(false)}>
        Battle report
      </button>
      <button type="button" aria-pressed={shown} onClick={() => show(true)}>
        Chat
        {unread > 0 && (
          <span class={css.unread} data-testid="unread">
            {unread}
          </span>
        )}
      </button>
    </h2>
  );
}

export function Chat({ game }: { game: Game }) {
  const { viewer, names } = game.playback.update;
  const [renaming, setRenaming] = useState(false);
  const rename = (name: string) => game.server.name(name).then(() => setRenaming(false));
  return (
    <>
      <Log>
        <ol class={css.chat} data-testid="chat">
          <li class="soft">
            {viewer ? "Spectators can read this too. " : "Only the players can write here."}
            {viewer && (
              <button type="button" class="text-button" onClick={() => setRenaming(!renaming)}>
                {renaming
                  ? "Back to messages"
                  : names[viewer]
                    ? "Change your name"
                    : "Give your name"}
              </button>
            )}
          </li>
          {game.chat.map(({ side, text, said_at }, index) => (
            <li key={index}>
              <b>
                <SideMark side={side} /> <bdi>{playerName(game, side)}</bdi>
              </b>{" "}
              <small class="soft">{WHEN.format(said_at * 1000)}</small>
              <p>{text}</p>
            </li>
          ))}
        </ol>
      </Log>
      {viewer &&
        (renaming ? (
          <Line
            key="name"
            label="Your name"
            verb="Save"
            most={LONGEST.name}
            send={rename}
            start={names[viewer]}
          />
        ) : (
          <Line
            label="Message"
            verb="Send"
            most={LONGEST.remark}
            send={game.server.say}
            storageKey={`draft.${game.server.id}.${game.server.key}`}
          />
        ))}
    </>
  );
}

interface LineProps {
  label: string;
  verb: string;
  most: number;
  /** What it holds at first. A line that has this was asked for, and so takes the focus. */
  start?: string;
  /** Where to keep what has been typed and not yet sent. */
  storageKey?: string;
  send(text: string): Promise<unknown>;
}

function Line({ label, verb, most, start, send, storageKey }: LineProps) {
  const [text, setText] = useState(start ?? (storageKey && loadLocal<string>(storageKey)) ?? "");
  useLayoutEffect(() => {
    if (storageKey) saveLocal(storageKey, text);
  }, [text]);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (start !== undefined) field.current?.focus();
  }, []);
  const [error, setError] = useState<ApiError | null>(null);
  function submit(event: Event) {
    event.preventDefault();
    setText("");
    setError(null);
    send(text).catch((thrown) => {
      setText((since) => text + since);
      setError(ApiError.from(thrown));
    });
  }
  return (
    <form class="entry" onSubmit={submit}>
      <input
        ref={field}
        aria-label={label}
        placeholder={label}
        maxLength={most}
        autocomplete="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button" disabled={!text.trim()}>
        {verb}
      </button>
      <Alert>{error?.message}</Alert>
    </form>
  );
}
