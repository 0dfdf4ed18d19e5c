import { blobOf, isUpload } from "./encode.ts";
import type { Methods } from "./generated/methods.ts";
import { split } from "./split.ts";
import type { CallOptions, Input, Output } from "./types.ts";
import { type Text, textsOf } from "./unpack.ts";

export interface UploadProgress {
  /** The data set's id. */
  readonly id: string;
  /** The parts that are safely stored. */
  readonly parts: number;
  /** The share of the files that those parts hold, from 0 to 1. */
  readonly progress: number;
}

export interface UploadOptions extends Omit<CallOptions, "idempotencyKey"> {
  readonly onProgress?: (progress: UploadProgress) => void;
  /** About the size of a part before compression; by default 32 MB. */
  readonly partBytes?: number;
  /** Whether parts travel gzipped. By default they do, unless the service is on this machine. */
  readonly compress?: boolean;
}

export interface DatasetHelpers {
  /**
   * Store a day of any size, in parts. To resume an upload that was cut short, make the same call again: the parts
   * that arrived are not sent twice, and a day that is already stored is returned as it is.
   *
   * @example
   * const { id } = await ebb.uploadDataset({ messages, orderbook, asset: "AMZN", date: "2012-06-21" });
   */
  uploadDataset(input: Input<"createDataset">, options?: UploadOptions): Promise<Output<"createDataset">>;
}

interface Part {
  readonly files: [name: string, file: File][];
  readonly checksum: string;
  readonly progress: number;
}

async function checksumOf(contents: readonly (Blob | string)[]): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", await new Blob([...contents]).arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}

async function gzipped(file: File): Promise<File> {
  const bytes = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return new File([bytes], file.name);
}

async function* partsOf(files: [string, Blob][], partBytes: number, compress: boolean): AsyncGenerator<Part> {
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  let read = 0;
  const opened = await Promise.all(files.map(([name, file]) => textsOf(name, file, (bytes) => (read += bytes))));
  if (opened.includes(undefined)) {
    const whole = files.map(([name, file]): Part["files"][0] => [name, new File([file], (file as File).name ?? name)]);
    return yield { files: whole, checksum: await checksumOf(files.map(([, file]) => file)), progress: 1 };
  }
  // The order book goes first, since its rows are the longer and so should set a part's size.
  const texts = opened.flatMap((each) => [...(each as Map<string, Text>)]).sort(([a], [b]) => (a < b ? 1 : -1));
  const sources = texts.map(([, { chunks }]) => chunks);
  for await (const runs of split(sources, partBytes)) {
    const progress = read / total;
    const named = runs.map((run, j) => new File([run], texts[j][1].filename));
    const [checksum, ...sent] = await Promise.all([checksumOf(runs), ...named.map((f) => (compress ? gzipped(f) : f))]);
    yield { files: sent.map((file, j) => [texts[j][0], file]), checksum, progress };
  }
}

export function datasetHelpers(api: Methods, baseUrl = "//127.0.0.1"): DatasetHelpers {
  const isNear = /\/\/(localhost|127\.0\.0\.1)(:|\/|$)/.test(baseUrl);

  async function upload(
    input: Input<"createDataset">,
    options: UploadOptions,
    salt: string,
  ): Promise<Output<"createDataset">> {
    const { onProgress, partBytes = 32e6, compress = !isNear, ...call } = options;
    const entries = Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1));
    const files = entries.flatMap(([name, value]): [string, Blob][] =>
      isUpload(value) ? [[name, blobOf(value)]] : [],
    );
    if (files.length === 0) return api.createDataset(input, call);
    const settings = Object.fromEntries(entries.filter(([, value]) => !isUpload(value)));
    const parts = partsOf(files, partBytes, compress);

    let part = (await parts.next()).value as Part | undefined;
    const identity = JSON.stringify([settings, files.map(([name, file]) => [name, (file as File).name, file.size])]);
    const idempotencyKey = await checksumOf([identity, salt, (part as Part).checksum]);
    const dataset = await api.createDataset(settings, { ...call, idempotencyKey });
    const { id } = dataset;
    let [stored, index] = [dataset.parts, 0];
    for (; part; index++) {
      const { files, checksum, progress } = part;
      const isNew = stored[index]?.checksum !== checksum;
      // A stored day cannot change, so files that only begin like it are another day.
      if (isNew && dataset.status === "ready") return upload(input, options, salt + checksum);
      if (isNew) stored = [];
      const sending =
        isNew && api.putDatasetPart({ id, part: String(index), checksum, ...Object.fromEntries(files) }, call);
      call.signal?.throwIfAborted();
      [{ value: part }] = await Promise.all([parts.next(), sending]);
      onProgress?.({ id, parts: index + 1, progress: part ? Math.min(progress, 0.99) : 1 });
    }
    return api.completeDataset({ id, parts: index }, call);
  }

  return { uploadDataset: (input, options = {}) => upload(input, options, "") };
}
