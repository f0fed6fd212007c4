import type { Picture, Update } from "@generated/shell";
import { immutableJSONPatch } from "immutable-json-patch";

/**
 * Gives each picture of `update` its whole scene, by patching the one before. What a patch leaves
 * alone stays the same object, so that a board need not draw it again.
 */
export function complete(update: Update, before: Picture | null): Update {
  let scene = before?.scene;
  function patched<T extends Pick<Update, "picture" | "patch">>(shown: T): T {
    scene = shown.patch ? immutableJSONPatch(scene, shown.patch) : shown.picture.scene;
    return { ...shown, picture: { ...shown.picture, scene } };
  }
  const frames = update.frames.map(patched);
  return { ...patched(update), frames };
}
