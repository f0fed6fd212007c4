import type { GameInfo, Upload } from "@generated/shell";
import { useState } from "preact/hooks";
import { hasOwnThings, useAccess } from "../../api/access";
import { api } from "../../api/client";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { FileButton } from "../FileButton";
import type { Choice } from "./choices";
import css from "./Packs.module.css";
import { namesOf } from "./packs";

/** The data packs in use, the others that could be, and the way to add one. */
export function Packs({ game, choice }: { game: GameInfo; choice: Choice }) {
  const [refusal, setRefusal] = useState<string | null>(null);
  const { error, run } = useAsyncAction();
  const mayAdd = hasOwnThings(useAccess());
  const inUse = namesOf(choice.packs);
  const known = new Set(namesOf([...game.packs, ...choice.saved]));
  const others = [...known].filter((name) => !inUse.includes(name));
  const damaged = choice.saved.filter(({ name, is_intact }) => !is_intact && inUse.includes(name));
  const use = (names: string[]) => run(() => choice.use(names));

  async function add(name: string, { text }: Upload) {
    const packs = [...choice.packs.filter((pack) => pack.name !== name), { name, text }];
    // Asking for the charts is what checks the pack.
    await api.reference(game.id, { preset: choice.rules.preset, with: [], without: [], packs });
    await choice.add({ name, text });
  }

  return (
    <>
      {mayAdd && (
        <FileButton
          class="text-button"
          title="A file that changes the game’s numbers, or adds units or rules"
          onFile={add}
          onError={setRefusal}
        >
          Add a data pack
        </FileButton>
      )}
      <ul class={css.packs} aria-label="Data packs">
        {inUse.map((name) => (
          <li key={name} class={css.inUse}>
            {name}
            <button
              type="button"
              aria-label={`Stop using ${name}`}
              onClick={() => use(inUse.filter((other) => other !== name))}
            >
              ×
            </button>
          </li>
        ))}
        {others.map((name) => (
          <li key={name}>
            <button type="button" aria-label={`Use ${name}`} onClick={() => use([...inUse, name])}>
              + {name}
            </button>
          </li>
        ))}
      </ul>
      <Alert>{refusal ?? error ?? choice.problem}</Alert>
      {damaged.map(({ name }) => (
        <Alert key={name}>
          {`${name} has been damaged on the disk. Check it in the Workshop, and save it again.`}
        </Alert>
      ))}
    </>
  );
}
