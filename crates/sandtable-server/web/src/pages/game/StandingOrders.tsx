import type { StandingOrder } from "@generated/shell";
import { useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import { Note } from "../../games/shared/Controls";
import { Alert } from "../../kit/Alert";
import { Dialog } from "../../kit/Dialog";
import css from "./dialogs.module.css";
import type { Game } from "./useGame";

const WORDS: Record<StandingOrder, string> = {
  suggested: "Take the suggestion",
  always: "Always",
  never: "Never",
};

/** The viewer's answers, given in advance, to the prompts that interrupt the enemy. */
export function StandingOrders({ game, onClose }: { game: Game; onClose(): void }) {
  const [orders, setOrders] = useState(game.playback.update.orders);
  const [error, setError] = useState<ApiError | null>(null);

  function give(id: string, order: StandingOrder | "") {
    const { [id]: _, ...others } = orders;
    const given = order ? { ...others, [id]: order } : others;
    setOrders(given);
    setError(null);
    game.server.orders(given).catch((thrown) => {
      setOrders(orders);
      setError(ApiError.from(thrown));
    });
  }

  return (
    <Dialog title="Standing orders" onClose={onClose}>
      <Note>
        Sandtable can answer for you when the enemy acts, so that the game need not wait for you.
        Your opponent is not told these orders.
      </Note>
      <ul class={css.standingOrders}>
        {game.opened.occasions.map(({ id, title, orders: allowed }) => (
          <li key={id}>
            <label>
              {title}
              <select
                value={orders[id] ?? ""}
                onChange={(event) => give(id, event.currentTarget.value as StandingOrder | "")}
              >
                <option value="">Ask me</option>
                {allowed.map((order) => (
                  <option key={order} value={order}>
                    {WORDS[order]}
                  </option>
                ))}
              </select>
            </label>
          </li>
        ))}
      </ul>
      <Alert>{error?.message}</Alert>
    </Dialog>
  );
}
