/** Whether every word of `search` is somewhere in `texts`, in any letter case. */
export function matches(search: string, texts: string[]): boolean {
  const plain = (text: string) => text.toLowerCase().replaceAll("-", " ");
  const haystack = plain(texts.join(" "));
  return search.split(/\s+/).every((word) => haystack.includes(plain(word)));
}
