import { posix } from "node:path";
import { expect, test } from "vitest";

/** Each folder may import from itself and from those before it. */
const LAYERS = ["kit", "api", "games", "shared", "pages", "site"];
const SOURCES = import.meta.glob<string>("./*/**/*.{ts,tsx}", {
  eager: true,
  query: "?raw",
  import: "default",
});

function mayImport(file: string, imported: string): boolean {
  const [layer = "", folder] = file.split("/");
  const [otherLayer = "", otherFolder] = imported.split("/");
  if (!LAYERS.includes(otherLayer)) return false;
  if (layer === "pages" && otherLayer === "pages") return folder === otherFolder;
  return LAYERS.indexOf(otherLayer) <= LAYERS.indexOf(layer);
}

test("no folder imports from one above it, and no page imports another", () => {
  const imports = Object.entries(SOURCES).flatMap(([path, source]) =>
    [...source.matchAll(/(?:from |import |import\()"(\.[^"]+)"/g)].map(([, relative = ""]) => ({
      file: posix.normalize(path),
      imported: posix.join(path, "..", relative),
    })),
  );
  expect(imports).not.toEqual([]);
  expect(imports.filter(({ file, imported }) => !mayImport(file, imported))).toEqual([]);
});
