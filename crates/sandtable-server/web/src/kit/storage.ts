/** What this browser remembers. It is all a convenience, so storage that fails is no error. */

import { useState } from "preact/hooks";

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

export function forgetLocal(name: string) {
  try {
    localStorage.removeItem(`sandtable.${name}`);
  } catch {
    // It is turned off.
  }
}

export function forgetAllLocal(except: RegExp) {
  try {
    for (const key of Object.keys(localStorage)) {
      const name = key.match(/^sandtable\.(.*)/)?.[1];
      if (name && !except.test(name)) forgetLocal(name);
    }
    sessionStorage.clear();
  } catch {
    // It is turned off.
  }
}

/** State that outlasts a reload. It is null until it has been set. */
export function useLocal<T>(name: string): [T | null, (value: T) => void] {
  const [value, setValue] = useState(() => loadLocal<T>(name));
  const keep = (changed: T) => {
    setValue(changed);
    saveLocal(name, changed);
  };
  return [value, keep];
}
