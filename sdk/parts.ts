/** From a day's files to the parts that are sent. */
import { split } from "./split.ts";
import { type Text, textsOf } from "./unpack.ts";

export interface Part {
  readonly files: Record<string, Blob>;
  /** For each file, what to add to a line of the part to find it in the whole. */
  readonly skippedLines: Record<string, number>;
  readonly checksum: string;
  /** The share of the files that has been read. */
  readonly progress: number;
}

export async function checksumOf(contents: (Blob | string)[]): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", await new Blob(contents).arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}

const gzipped = (text: Blob): Promise<Blob> =>
  new Response(text.stream().pipeThrough(new CompressionStream("gzip"))).blob();

/** Files that cannot be cut make one part. */
export async function* partsOf(
  files: [string, Blob][],
  partBytes: number,
  compress: boolean,
): AsyncGenerator<Part, undefined> {
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  let read = 0;
  const opened = await Promise.all(files.map(([name, file]) => textsOf(name, file, (bytes) => (read += bytes))));
  if (opened.includes(undefined)) {
    const checksum = await checksumOf(files.map(([, file]) => file));
    yield { files: Object.fromEntries(files), skippedLines: {}, checksum, progress: 1 };
    return;
  }
  // The order book goes first, since its rows are the longer and so should set a part's size.
  const texts = opened.flatMap((each) => [...(each as Map<string, Text>)]).sort(([a], [b]) => (a < b ? 1 : -1));
  const sources = texts.map(([, { chunks }]) => chunks);
  const byName = <T>(values: T[]): Record<string, T> =>
    Object.fromEntries(values.map((value, j) => [texts[j][0], value]));
  for await (const runs of split(sources, partBytes)) {
    const progress = read / total;
    const contents = runs.map(({ text }) => text);
    const [checksum, ...sent] = await Promise.all([
      checksumOf(contents),
      ...(compress ? contents.map(gzipped) : contents),
    ]);
    // A file's name may tell its symbol and date.
    const named = sent.map((blob, j) => new File([blob], texts[j][1].filename));
    yield { files: byName(named), skippedLines: byName(runs.map((run) => run.skippedLines)), checksum, progress };
  }
}
