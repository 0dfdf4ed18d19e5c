/** Text or bytes as a file upload, cut into chunks of the given size. */
export function fileUpload(name, content, chunkSize = 65_536) {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
  async function* chunks() {
    for (let start = 0; start < bytes.length; start += chunkSize) yield bytes.subarray(start, start + chunkSize);
  }
  return { name, chunks: chunks() };
}

export async function* uploads(...list) {
  yield* list;
}

/** A `Reserve` that grants everything. */
export const unlimited = async () => () => {};
