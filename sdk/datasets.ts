import { blobOf, isUpload } from "./encode.ts";
import { EbbError } from "./errors.ts";
import type { Methods } from "./generated/methods.ts";
import { pages } from "./pages.ts";
import type { Part } from "./parts.ts";
import { delay } from "./retry.ts";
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

type Day = Input<"createDataset">;

/** How often an upload gives way to another of the same day: over one part, and by starting again. */
const MOST_CLASHES = 4;
const CLASH_WAIT_MS = 200;
/** One call learns a file's columns from less than this. */
const OPENING_BYTES = 4e6;

const isConflict = (error: unknown): boolean => error instanceof EbbError && error.code === "conflict";
const isFaultOfFiles = (error: unknown): boolean =>
  error instanceof EbbError && [400, 413, 415, 422].includes(error.status);
const isInvalidInput = (error: unknown): boolean => error instanceof EbbError && error.code === "invalid-input";

async function givingWay<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (let clashes = 0; ; clashes++) {
    try {
      return await attempt();
    } catch (error) {
      if (!isConflict(error) || clashes === MOST_CLASHES) throw error;
      await delay(CLASH_WAIT_MS * 2 ** clashes * Math.random(), signal);
    }
  }
}

async function sendPart(api: Methods, id: string, index: number, part: Part, call: CallOptions): Promise<void> {
  const { files, checksum, skippedLines } = part;
  await api
    .putDatasetPart({ id, part: String(index), checksum, partsFrom: index, ...files }, call)
    .catch((error: unknown) => {
      if (!(error instanceof EbbError) || error.code !== "invalid-input") throw error;
      // The service counts lines and rows from the part's start, and the caller has the whole file.
      const { line, detail, file = "" } = error.problem;
      if (line === undefined)
        throw index === 0 ? error : new EbbError({ ...error.problem, detail: `In part ${index}: ${detail}` });
      const whole = line + (skippedLines[file] ?? 0);
      throw new EbbError({ ...error.problem, line: whole, detail: detail.replace(/^Line \d+/, `Line ${whole}`) });
    });
}

/** Only its file's name tells a LOBSTER day's asset and date, and a collection's days are told apart by those. */
function refuseUnlabelled({ collection, asset, symbol, date, messages }: Day, { files }: Part): void {
  const field = (asset ?? symbol) ? (date ? undefined : "date") : "asset";
  // A file with no name of its own, and not from a zip, goes under its part's.
  const [given, sent] = [messages, files.messages].map((file) => (file as File | undefined)?.name);
  if (!collection || !field || given !== undefined || sent !== "messages") return;
  const detail =
    "The LOBSTER files have no name to tell the day's asset and date. " +
    "Give asset and date, or name the messages: new File([blob], filename).";
  const problem = { type: "about:blank", title: "Invalid option", status: 400, requestId: "" };
  throw new EbbError({ ...problem, code: "invalid-option", field, detail });
}

async function upload(api: Methods, input: Day, options: UploadOptions, salt = ""): Promise<Stored> {
  const { onProgress, partBytes = 32e6, compress = true, ...call } = options;
  const entries = Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1));
  const files = entries.flatMap(([name, value]): [string, Blob][] => (isUpload(value) ? [[name, blobOf(value)]] : []));
  if (files.length === 0) return api.createDataset(input, call);
  const settings = Object.fromEntries(entries.filter(([, value]) => !isUpload(value)));
  // The decompressors are as large as the rest of the client, and most pages never need them.
  const { checksumOf, partsOf } = await import("./parts.ts");
  const parts = partsOf(files, partBytes, compress, (beginnings) => api.findHeaders(beginnings, call));
  let part = (await parts.next()).value;
  refuseUnlabelled(input, part as Part);

  // The same files and options make the same key, and so find the data set that another call began.
  const identity = JSON.stringify([settings, files.map(([name, file]) => [name, (file as File).name, file.size])]);
  const idempotencyKey = await checksumOf([identity, salt, (part as Part).checksum]);
  const open = (partsFrom?: number): Promise<Stored> =>
    api.createDataset({ ...settings, partsFrom }, { ...call, idempotencyKey });
  let dataset = await open();
  const checksums: string[] = [];
  const holdsAll = (): boolean => checksums.every((checksum, at) => dataset.parts[at]?.checksum === checksum);
  const store = async (index: number, due: Part): Promise<void> => {
    const isSettled = (): boolean => dataset.status === "ready" || dataset.parts[index]?.checksum === due.checksum;
    // A part drops those after it, so none is sent that another call has stored meanwhile.
    if (!isSettled()) {
      const { parts: later, ...now } = await open(index);
      dataset = now.status === "ready" || later.length > 0 ? await open() : { ...now, parts: [] };
    }
    if (isSettled()) return;
    await sendPart(api, dataset.id, index, due, call);
    dataset = { ...dataset, parts: [] };
  };
  /** Files that can never be resumed would only take up room. */
  const discard = async (): Promise<void> => {
    const { id, status } = dataset;
    if (status !== "ready") await api.deleteDataset({ id }, { ...call, signal: undefined }).catch(() => {});
  };
  const abandon = (error: unknown): Promise<never> => discard().then(() => Promise.reject(error));
  const failed = (error: unknown): Promise<never> => (isFaultOfFiles(error) ? abandon(error) : Promise.reject(error));

  while (part) {
    call.signal?.throwIfAborted();
    const due: Part = part;
    const index = checksums.push(due.checksum) - 1;
    const [next, sent] = await Promise.allSettled([parts.next(), givingWay(() => store(index, due), call.signal)]);
    if (next.status === "rejected") return abandon(next.reason);
    if (sent.status === "rejected") {
      // Short parts may show less than one call sees at once: heartbeats alone, say, or no deletion of a level.
      const isTooShort = (index > 0 || next.value.value) && (index + 1) * partBytes < OPENING_BYTES;
      if (!isTooShort || !isInvalidInput(sent.reason)) return failed(sent.reason);
      await discard();
      return upload(api, input, { ...options, partBytes: OPENING_BYTES }, salt);
    }
    if (dataset.status === "ready" && !holdsAll()) break;
    part = next.value.value;
    onProgress?.({ id: dataset.id, parts: index + 1, progress: part ? Math.min(due.progress, 0.99) : 1 });
  }
  dataset = await open();
  // Another call may be sending other files that begin alike, and a mixture of the two must not become a day.
  const isMixed = dataset.parts.some(({ checksum }, at) => at < checksums.length && checksum !== checksums[at]);
  if (dataset.status !== "ready" && !isMixed)
    dataset = await api.completeDataset({ id: dataset.id, parts: checksums.length }, call).catch(failed);
  if (holdsAll() && dataset.parts.length === checksums.length) return dataset;
  // A finished day cannot change, so files that only begin like it are another day.
  const differing = checksums.find((checksum, at) => dataset.parts[at]?.checksum !== checksum);
  return upload(api, input, options, salt + (differing ?? checksums.length));
}

export function datasetHelpers(api: Methods, baseUrl = "//127.0.0.1"): DatasetHelpers {
  const compress = !/\/\/(localhost|127\.0\.0\.1)(:|\/|$)/.test(baseUrl);
  return {
    uploadDataset: (input, options) => givingWay(() => upload(api, input, { compress, ...options }), options?.signal),
    async *allDatasets(input, options) {
      const all = pages<Output<"listDatasets">>((cursor) => api.listDatasets({ ...input, ...cursor }, options));
      for await (const { datasets } of all) yield* datasets;
    },
  };
}
