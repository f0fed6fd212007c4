/** What this browser remembers. It is all a convenience, so storage that fails is no error. */

export function recall<T>(name: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(`sandtable.${name}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(`sandtable.${name}`, JSON.stringify(value));
  } catch {
    // It is full, or turned off.
  }
}
