import { blobOf, isUpload } from "./encode.ts";
import { EbbError } from "./errors.ts";
import type { Methods } from "./generated/methods.ts";
import { pages } from "./pages.ts";
import { checksumOf, type Part, partsOf } from "./parts.ts";
import type { CallOptions, Input, Output, Schemas } from "./types.ts";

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
  /** Every data set that the filter lets through, oldest first. */
  allDatasets(input?: Input<"listDatasets">, options?: CallOptions): AsyncGenerator<Schemas["DatasetSummary"]>;
}

type Stored = Output<"createDataset">;

async function sendPart(api: Methods, id: string, index: number, part: Part, call: CallOptions): Promise<void> {
  const { files, checksum, skippedLines } = part;
  await api.putDatasetPart({ id, part: String(index), checksum, ...files }, call).catch(async (error: unknown) => {
    if (!(error instanceof EbbError) || error.code !== "invalid-input") throw error;
    // These files can never be resumed, so what was stored of them would only take up room.
    await api.deleteDataset({ id }, call).catch(() => {});
    // The service counts lines and rows from the part's start, and the caller has the whole file.
    const { line, detail, file = "" } = error.problem;
    if (line === undefined) throw new EbbError({ ...error.problem, detail: `In part ${index}: ${detail}` });
    const whole = line + (skippedLines[file] ?? 0);
    throw new EbbError({ ...error.problem, line: whole, detail: detail.replace(/^Line \d+/, `Line ${whole}`) });
  });
}

async function upload(api: Methods, input: Input<"createDataset">, options: UploadOptions, salt = ""): Promise<Stored> {
  const { onProgress, partBytes = 32e6, compress = true, ...call } = options;
  const entries = Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1));
  const files = entries.flatMap(([name, value]): [string, Blob][] => (isUpload(value) ? [[name, blobOf(value)]] : []));
  if (files.length === 0) return api.createDataset(input, call);
  const settings = Object.fromEntries(entries.filter(([, value]) => !isUpload(value)));
  const parts = partsOf(files, partBytes, compress);

  // The same files and options make the same key, and so find the data set that an earlier call began.
  let part: Part | undefined = (await parts.next()).value;
  const identity = JSON.stringify([settings, files.map(([name, file]) => [name, (file as File).name, file.size])]);
  const idempotencyKey = await checksumOf([identity, salt, (part as Part).checksum]);
  const dataset = await api.createDataset(settings, { ...call, idempotencyKey });
  const { id, status } = dataset;
  let [stored, index] = [dataset.parts, 0];
  for (; part; index++) {
    call.signal?.throwIfAborted();
    const { checksum, progress }: Part = part;
    const isNew = stored[index]?.checksum !== checksum;
    // A finished day cannot change, so files that only begin like it are another day.
    if (isNew && status === "ready") return upload(api, input, options, salt + checksum);
    if (isNew) stored = [];
    [{ value: part }] = await Promise.all([parts.next(), isNew && sendPart(api, id, index, part, call)]);
    onProgress?.({ id, parts: index + 1, progress: part ? Math.min(progress, 0.99) : 1 });
  }
  return api.completeDataset({ id, parts: index }, call);
}

export function datasetHelpers(api: Methods, baseUrl = "//127.0.0.1"): DatasetHelpers {
  const compress = !/\/\/(localhost|127\.0\.0\.1)(:|\/|$)/.test(baseUrl);
  return {
    uploadDataset: (input, options) => upload(api, input, { compress, ...options }),
    async *allDatasets(input, options) {
      const all = pages<Output<"listDatasets">>((cursor) => api.listDatasets({ ...input, ...cursor }, options));
      for await (const { datasets } of all) yield* datasets;
    },
  };
}
