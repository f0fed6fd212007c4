import type { GameInfo, Upload } from "@generated/shell";
import { useState } from "preact/hooks";
import { useAccess } from "../../api/access";
import { api } from "../../api/client";
import { Alert } from "../../kit/Alert";
import { FileButton } from "../FileButton";
import type { Choice } from "./choices";
import css from "./Packs.module.css";

/** The data packs in use, and the way to add one. */
export function Packs({ game, choice }: { game: GameInfo; choice: Choice }) {
  const [error, setError] = useState<string | null>(null);
  const { is_host } = useAccess();
  const without = (name: string) => choice.packs.filter((pack) => pack.name !== name);

  async function add(name: string, { text }: Upload) {
    const packs = [...without(name), { name, text }];
    // Asking for the charts is what checks the pack.
    await api.reference(game.id, { ...choice.rules, packs });
    choice.change({ packs });
  }

  return (
    <>
      {is_host && (
        <FileButton
          class="text-button"
          title="A file that corrects or adds weapons, units and tables"
          onFile={add}
          onError={setError}
        >
          Add a data pack
        </FileButton>
      )}
      <ul class={css.packs} aria-label="Data packs">
        {choice.packs.map(({ name }) => (
          <li key={name}>
            {name}
            <button
              type="button"
              aria-label={`Remove ${name}`}
              onClick={() => choice.change({ packs: without(name) })}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
      <Alert>{error}</Alert>
    </>
  );
}
