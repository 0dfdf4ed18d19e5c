/** From a day's files to the parts that are sent. */
import type { Cut } from "./cutter.ts";
import { split } from "./split.ts";
import type { Input, Output } from "./types.ts";
import { type PartOf, type Text, textsOf } from "./unpack.ts";

type Asking = (beginnings: Input<"findHeaders">) => Promise<Output<"findHeaders">>;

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

async function* alone(cuts: AsyncIterable<Cut>): AsyncGenerator<Cut[]> {
  for await (const cut of cuts) yield [cut];
}

/** Only LOBSTER's two files pair up row by row, so no others are cut together. */
async function cutsOf(
  texts: readonly [string, Text][],
  partBytes: number,
  findHeaders: Asking,
): Promise<AsyncIterable<Cut[]> | undefined> {
  const [[, first]] = texts;
  if (texts.length === 1 && first.cutter) return alone(first.cutter.cut(first, partBytes));
  if (texts.length > 1 && texts.map(([name]) => name).join() !== "orderbook,messages") return undefined;
  return split(
    texts.map(([, { chunks }]) => chunks),
    partBytes,
    async (beginnings) => {
      const { files } = await findHeaders(Object.fromEntries(texts.map(([name], j) => [name, beginnings[j]])));
      return texts.map(([name]) => files.find((file) => file.name === name)?.header ?? null);
    },
  );
}

const sizeOf = (files: [string, Blob][]): number => files.reduce((sum, [, { size }]) => sum + size, 0);
const isCompanion = ([name]: [string, Blob]): boolean => name === "snapshots" || name === "trades";

/** Snapshots and trades go first, each in parts of its own, and wait in the service for the quotes of their times. */
export async function* partsOf(
  files: [string, Blob][],
  partBytes: number,
  compress: boolean,
  findHeaders: Asking,
): AsyncGenerator<Part, undefined> {
  const groups = [...files.filter(isCompanion).map((file) => [file]), files.filter((file) => !isCompanion(file))];
  let before = 0;
  for (const group of groups.filter(({ length }) => length > 0)) {
    for await (const part of partsOfPaired(group, partBytes, compress, findHeaders))
      yield { ...part, progress: (before + part.progress * sizeOf(group)) / sizeOf(files) };
    before += sizeOf(group);
  }
}

/** Files that cannot be cut make one part. */
async function* partsOfPaired(
  files: [string, Blob][],
  partBytes: number,
  compress: boolean,
  findHeaders: Asking,
): AsyncGenerator<Part, undefined> {
  const total = sizeOf(files);
  let read = 0;
  const partOf: PartOf = async (name, member) => (await findHeaders({ [name]: member, zipped: true })).files[0].name;
  const opened = await Promise.all(
    files.map(([name, file]) => textsOf(name, file, (bytes) => (read += bytes), partOf)),
  );
  // The order book goes first, since its rows are the longer and so should set a part's size.
  const texts = opened.flatMap((each) => [...(each ?? [])]).sort(([a], [b]) => (a < b ? 1 : -1));
  const cuts = opened.includes(undefined) ? undefined : await cutsOf(texts, partBytes, findHeaders);
  if (!cuts) {
    const checksum = await checksumOf(files.map(([, file]) => file));
    yield { files: Object.fromEntries(files), skippedLines: {}, checksum, progress: 1 };
    return;
  }
  const byName = <T>(values: T[]): Record<string, T> =>
    Object.fromEntries(values.map((value, j) => [texts[j][0], value]));
  for await (const runs of cuts) {
    const progress = runs[0].progress ?? read / total;
    const contents = runs.map(({ content }) => content);
    const [checksum, ...sent] = await Promise.all([
      checksumOf(contents),
      ...(compress ? contents.map(gzipped) : contents),
    ]);
    // A file's name may tell its symbol and date.
    const named = sent.map((blob, j) => new File([blob], texts[j][1].filename));
    yield { files: byName(named), skippedLines: byName(runs.map((run) => run.skippedLines)), checksum, progress };
  }
}
