/** Reads `stream`, and lets it go if the caller stops early. Safari cannot iterate over one. */
export async function* chunksOf<T>(stream: ReadableStream<T>): AsyncGenerator<T> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // A stream that has failed says so again here.
    await reader.cancel().catch(() => {});
  }
}
