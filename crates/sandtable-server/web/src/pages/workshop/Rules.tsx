import type { Menus, OwnRule, RuleExample } from "@generated/shell";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { added, cardsOf, freeId } from "./draft";
import { usualEffect } from "./effects";
import { RuleCard } from "./RuleCard";
import type { Workshop } from "./useWorkshop";
import css from "./workshop.module.css";

/** The pack's rules, and the ways to start another. */
export function Rules({ workshop, menus }: { workshop: Workshop; menus: Menus }) {
  const { vocabulary } = menus;
  const { game, draft } = workshop;
  /** The place of the card that is open, whose id may change as it is named. */
  const [open, setOpen] = useState(0);
  const [isNew, setIsNew] = useState(false);
  const { rules } = draft;
  if (!rules) return <p>This pack’s rules cannot be shown as menus until its file is mended.</p>;
  const cards = cardsOf(draft);
  const inUse = game.rules.map(({ id }) => id);
  const taken = [...inUse, ...cards.map(({ id }) => id)];

  function add(more: OwnRule[], values = {}) {
    workshop.edit({ rules: added(rules ?? [], more), values: { ...values, ...draft.values } });
    setOpen(cards.length);
    setIsNew(true);
  }

  function write() {
    const point = vocabulary.points.find(({ effects }) => effects.roll) ?? vocabulary.points[0];
    if (!point) return;
    const title = `House rule ${cards.length + 1}`;
    add([{ id: freeId(title, taken), title, at: point.id, ...usualEffect(point) }]);
  }

  /** The example's own wording would go stale with the first change, so it is left behind. */
  function copy(example: RuleExample) {
    const ids = new Map<string, string>();
    for (const { id, title = id } of example.rules) {
      if (!ids.has(id)) ids.set(id, freeId(title, [...taken, ...ids.values()]));
    }
    add(
      example.rules.map(({ text, ...rule }) => ({ ...rule, id: ids.get(rule.id) ?? rule.id })),
      menus.example_values[vocabulary.examples.indexOf(example)],
    );
  }

  const examples = vocabulary.examples.filter(({ copies }) => !copies);
  const builtIn = vocabulary.examples.filter(({ copies }) => copies);
  return (
    <>
      {cards.map((card, place) => (
        <RuleCard
          key={place}
          {...{ workshop, vocabulary, card, inUse, isNew }}
          isOpen={place === Math.min(open, cards.length - 1)}
          onOpen={() => setOpen(place)}
        />
      ))}
      <div class={css.invitation}>
        {cards.length === 0 && (
          <p>Build a rule from menus, and see what it does to the odds as you go. Then play it.</p>
        )}
        <Button kind={cards.length === 0 ? "primary" : "plain"} onClick={write}>
          {cards.length === 0 ? "Write a rule" : "Write another rule"}
        </Button>
      </div>
      <Gallery
        title="Or start from an example"
        examples={examples}
        onPick={copy}
        isOpen={cards.length === 0}
      />
      <Gallery
        title="Or from a copy of a built-in rule"
        examples={builtIn}
        onPick={copy}
        isOpen={false}
      >
        A copy adds to the built-in rule, so leave that one switched off.
      </Gallery>
    </>
  );
}

interface GalleryProps {
  title: string;
  examples: RuleExample[];
  isOpen: boolean;
  onPick(example: RuleExample): void;
  children?: string;
}

function Gallery({ title, examples, isOpen, onPick, children }: GalleryProps) {
  if (examples.length === 0) return null;
  return (
    <details class={css.gallery} open={isOpen}>
      <summary>{title}</summary>
      {children && <p class="soft">{children}</p>}
      <div>
        {examples.map((example) => (
          <Button key={example.title} hint={example.text} onClick={() => onPick(example)}>
            {example.title}
          </Button>
        ))}
      </div>
    </details>
  );
}
