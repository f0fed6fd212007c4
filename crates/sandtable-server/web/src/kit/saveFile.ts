/** Hands the browser a file to save. A plain link could neither carry a key nor explain a refusal. */
export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Saves `text` under the `title` that a player gave it, which may end in the `extension` already. */
export function saveText(title: string, extension: string, text: string): void {
  const stem = title.replace(new RegExp(`\\.${extension}$`, "i"), "").slice(0, 80) || "Untitled";
  saveFile(`${stem}.${extension}`, new Blob([text], { type: "application/octet-stream" }));
}
