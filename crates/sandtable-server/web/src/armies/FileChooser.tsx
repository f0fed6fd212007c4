import { useRef } from "preact/hooks";
import { Button } from "../shell/kit/Button";

/** A button that asks for a file, and hands it over unread. */
export function FileChooser({ label, onFile }: { label: string; onFile(file: File): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()}>{label}</Button>
      <input
        ref={input}
        type="file"
        hidden
        aria-label={label}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.[0]) onFile(currentTarget.files[0]);
          // So that picking the same file again, once it is mended, counts as a change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
