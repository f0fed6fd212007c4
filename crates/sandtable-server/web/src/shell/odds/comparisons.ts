import type { GameInfo, Topic } from "@generated/shell";
import { listOf, type Question, set } from "./question";

export interface Variant {
  label: string;
  question: Question;
}

export interface Comparison {
  name: string;
  label: string;
  variants: Variant[];
}

/** A preset's title without what follows its comma, unless that is what tells it apart. */
function shortTitle(game: GameInfo, name: unknown): string {
  const { title = "", name: id } =
    game.presets.find((it) => it.name === name) ?? game.presets[0] ?? {};
  return title.includes(",") ? (id ?? title) : title;
}

/** The ways in which `question` can be put beside another. */
export function comparisons(game: GameInfo, topic: Topic, question: Question): Comparison[] {
  const choices = topic.contrasts.map(({ path, sides }) => ({
    name: path,
    label: sides.map(([, label]) => label).join(" or "),
    variants: sides.map(([value, label]) => ({ label, question: set(question, path, value) })),
  }));
  const { rules = game.presets[0]?.name, with: on, without: off, ...plain } = question;
  const changed = listOf(on).length + listOf(off).length > 0;
  const own = { label: changed ? "Your rules" : shortTitle(game, rules), question };
  const presets = game.presets
    .filter(({ name }) => changed || name !== rules)
    .map(({ name }) => ({
      name,
      label: `Against ${shortTitle(game, name)}`,
      variants: [own, { label: shortTitle(game, name), question: { ...plain, rules: name } }],
    }));
  return [...choices, ...presets];
}
