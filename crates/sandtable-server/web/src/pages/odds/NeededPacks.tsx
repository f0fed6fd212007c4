import type { GameInfo } from "@generated/shell";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import type { Choice } from "../../shared/rules/choices";
import { Packs } from "../../shared/rules/Packs";
import { namesOf } from "../../shared/rules/packs";
import { find, type PackRef } from "./linkPacks";
import css from "./OddsPage.module.css";

interface Props {
  game: GameInfo;
  choice: Choice;
  needed: PackRef[];
  onIgnore(): void;
}

/** Stands in place of the answer to a link that was made with other packs than those in use. */
export function NeededPacks({ game, choice, needed, onIgnore }: Props) {
  const { error, run } = useAsyncAction();
  const known = [...choice.saved, ...game.packs];
  const found = needed.flatMap((ref) => find(known, ref) ?? []);
  const hasAll = found.length === needed.length;
  function stateOf(ref: PackRef) {
    if (find(known, ref)) return "you have it";
    return namesOf(known).includes(ref[0]) ? "yours of that name differs" : "you do not have it";
  }
  return (
    <section class={`paper-card ${css.needed}`} aria-label="The link’s data packs">
      <h2>{needed.length > 0 ? "This link needs data packs" : "This link uses no data packs"}</h2>
      <ul>
        {needed.map((ref, index) => (
          <li key={index}>
            <b>{ref[0]}</b>: {stateOf(ref)}
          </li>
        ))}
      </ul>
      {!hasAll && (
        <p>Ask whoever sent the link to share it from the Workshop, or add its file here.</p>
      )}
      {!hasAll && <Packs game={game} choice={choice} />}
      <div class="row">
        {hasAll && (
          <Button kind="primary" onClick={() => run(() => choice.use(namesOf(found)))}>
            {needed.length > 0 ? "Use the link’s packs" : "Stop using my packs"}
          </Button>
        )}
        <Button hint="The answer may differ from the sender’s" onClick={onIgnore}>
          {choice.packs.length > 0
            ? `Answer with ${namesOf(choice.packs).join(", ")}`
            : "Answer with no packs"}
        </Button>
      </div>
      <Alert>{error}</Alert>
    </section>
  );
}
