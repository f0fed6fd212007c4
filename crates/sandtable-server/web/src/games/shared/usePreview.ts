import { useEffect, useRef, useState } from "preact/hooks";
import type { Reply } from "./board";

interface Preview<Query, Answer> extends Reply<Answer> {
  /** The query that this replies to. */
  query: Query;
  /** False while a newer query is still on its way. Decide only on a fresh preview. */
  fresh: boolean;
}

type Ask<Query, Answer> = (query: Query) => Promise<Reply<Answer>>;

/**
 * The latest reply to a query that keeps changing, as during a drag. One request is in flight at a
 * time, and queries that were overtaken are never sent. Null while `query` is null, and until the
 * first reply after that or after the game has moved on.
 */
export function usePreview<Query, Answer>(
  ask: Ask<Query, Answer>,
  query: Query | null,
): Preview<Query, Answer> | null {
  type Asked = { ask: Ask<Query, Answer>; query: Query; key: string };
  const [replied, setReplied] = useState<(Asked & { reply: Reply<Answer> }) | null>(null);
  const wanted = useRef<Asked | null>(null);
  const inFlight = useRef(false);
  const key = JSON.stringify(query);

  async function catchUp() {
    inFlight.current = true;
    for (let asked = wanted.current; asked; ) {
      const reply = await asked.ask(asked.query);
      if (wanted.current) setReplied({ ...asked, reply });
      asked = wanted.current === asked ? null : wanted.current;
    }
    inFlight.current = false;
  }

  useEffect(() => {
    wanted.current = query === null ? null : { ask, query, key };
    if (query === null) setReplied(null);
    else if (!inFlight.current) catchUp();
  }, [ask, key]);

  if (query === null || replied?.ask !== ask) return null;
  return { ...replied.reply, query: replied.query, fresh: replied.key === key };
}
