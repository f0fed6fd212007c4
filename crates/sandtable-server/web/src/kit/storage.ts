/** What this browser remembers. It is all a convenience, so storage that fails is no error. */

export function loadLocal<T>(name: string, decode: (text: string) => T = JSON.parse): T | null {
  try {
    const text = localStorage.getItem(`sandtable.${name}`);
    return text === null ? null : decode(text);
  } catch {
    return null;
  }
}

export function saveLocal<T>(
  name: string,
  value: T,
  encode: (value: T) => string = JSON.stringify,
) {
  try {
    localStorage.setItem(`sandtable.${name}`, encode(value));
  } catch {
    // It is full, or turned off.
  }
}
