import { useRef, useState } from "preact/hooks";

/** Copies the text of the input that is given `field` as its ref. */
export function useCopy() {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  function copy() {
    field.current?.select();
    // The clipboard's newer API is missing from pages served over plain HTTP.
    setCopied(document.execCommand("copy"));
  }
  return { field, copy, label: isCopied ? "Copied" : "Copy" };
}
