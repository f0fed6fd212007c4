/** Hands the browser a file to save. A plain link could neither carry a key nor explain a refusal. */
export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
