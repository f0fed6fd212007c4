import type { Picture, Update } from "@generated/shell";

type Scene = Record<string, unknown>;

/** Puts back into each of an update's scenes what the server left out as unchanged from the last. */
export function complete(update: Update, before: Picture | null): Update {
  let last = before?.scene as Scene;
  function fill<T extends Pick<Update, "picture" | "same">>(shown: T): T {
    const scene = { ...(shown.picture.scene as Scene) };
    for (const [name, items] of Object.entries(shown.same)) {
      const old = last[name];
      scene[name] = items
        ? (scene[name] as unknown[]).map((item, index) =>
            items.includes(index) ? (old as unknown[])[index] : item,
          )
        : old;
    }
    last = scene;
    return { ...shown, picture: { ...shown.picture, scene } };
  }
  const frames = update.frames.map(fill);
  return { ...fill(update), frames };
}
