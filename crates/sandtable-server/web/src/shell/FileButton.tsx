import type { Upload } from "@generated/shell";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { ApiError, api } from "./api";

interface Props {
  class?: string;
  title?: string;
  /** Takes the file, as text. It may reject it by throwing. */
  onFile(name: string, upload: Upload): unknown;
  /** Called with why a file cannot be used, or with null once one has been. */
  onError(message: string | null): void;
  children: ComponentChildren;
}

/** A button that asks for a file, which the server decodes. */
export function FileButton({ onFile, onError, children, ...looks }: Props) {
  const picker = useRef<HTMLInputElement>(null);

  async function open(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      await onFile(file.name, await api.readFile(file));
      onError(null);
    } catch (thrown) {
      onError(`${file.name} cannot be opened:\n${ApiError.from(thrown).message}`);
    }
    // So that picking the same file again, once it is mended, counts as a change.
    input.value = "";
  }

  return (
    <>
      <button type="button" {...looks} onClick={() => picker.current?.click()}>
        {children}
      </button>
      <input ref={picker} type="file" hidden onChange={(event) => open(event.currentTarget)} />
    </>
  );
}
