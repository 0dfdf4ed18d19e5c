/** Uploads are recognised by their first bytes, and expand only as fast as they are read. */
import type { Transform } from "node:stream";
import zlib from "node:zlib";
import { Unzip, UnzipPassThrough } from "fflate";
import { InputError, LimitError } from "../errors.ts";
import type { Reserve } from "../memory.ts";
import { type Chunks, disposing, markDisposable, peek, prepend } from "./chunks.ts";
import type { FileLimits } from "./limits.ts";
import type { FileUpload } from "./upload.ts";
import { ZipChecksums } from "./zip-checksums.ts";
import { HEAD_BYTES, isPackaging, isWorkbook } from "./zip-members.ts";
import { DAMAGED, isZstd, unzstd } from "./zstd.ts";

type Refuse = (fault: string) => InputError;

const chunkSize = 131_072;

/** Each chunk is written once the one before has been read to its end, so a bomb never piles up in memory. */
async function* through(stream: Transform, chunks: Chunks, refuse: Refuse): AsyncGenerator<Uint8Array> {
  let uploadFault: unknown;
  const feed = async (): Promise<void> => {
    for await (const chunk of chunks) {
      await new Promise((written) => stream.write(chunk, written));
      if (stream.destroyed) return;
    }
    stream.end();
  };
  feed().catch((error) => {
    uploadFault = error;
    stream.destroy(error);
  });
  try {
    for await (const chunk of stream) {
      // A short chunk may lie in the pool that all small buffers share.
      if (chunk.buffer.byteLength >= chunkSize) markDisposable(chunk);
      yield chunk;
    }
  } catch {
    throw uploadFault ?? refuse(DAMAGED);
  }
}

async function* zstdBlocks(chunks: Chunks, refuse: Refuse, reserve?: Reserve): AsyncGenerator<Uint8Array> {
  const releases: (() => void)[] = [];
  const reserveWindow = reserve && (async (bytes: number) => releases.push(await reserve(bytes)));
  for await (const block of unzstd(disposing(chunks), refuse, reserveWindow)) {
    markDisposable(block);
    yield block;
  }
  for (const release of releases) release();
}

/** The path of a file that starts, a piece of its content, or null at its end. */
type Event = string | Uint8Array | null;

const DEFLATED = 8;
/** fflate recurses once for each file in a slice. */
const ZIP_SLICE = 32_768;

/** fflate only finds the files, since zlib inflates them several times as fast. */
class StillDeflated extends UnzipPassThrough {
  static override compression = DEFLATED;
}

/** Each slice of the archive comes after what was found in it. */
type Found = { path: string; isDeflated: boolean } | Uint8Array | null | { slice: Uint8Array };

async function* foundIn(chunks: Chunks, refuse: Refuse): AsyncGenerator<Found> {
  const found: Found[] = [];
  const archive = new Unzip((file) => {
    found.push({ path: file.name, isDeflated: file.compression === DEFLATED && file.size !== 0 });
    file.ondata = (error, piece, isLast) => {
      if (error) throw error;
      found.push(piece, ...(isLast ? [null] : []));
    };
    file.start();
  });
  archive.register(StillDeflated);
  const push = (slice: Uint8Array, isLast: boolean): Found[] => {
    try {
      archive.push(slice, isLast);
    } catch {
      throw refuse(DAMAGED);
    }
    return [...found.splice(0), { slice }];
  };
  for await (const chunk of chunks) {
    // Copies, since a stored file's reader may free what it is given.
    for (let at = 0; at < chunk.length; at += ZIP_SLICE)
      yield* push(new Uint8Array(chunk.subarray(at, at + ZIP_SLICE)), false);
  }
  yield* push(new Uint8Array(), true);
}

async function* unzip(chunks: Chunks, refuse: Refuse): AsyncGenerator<Event> {
  const found = foundIn(chunks, refuse);
  const checksums = new ZipChecksums();
  async function* stored(): AsyncGenerator<Uint8Array> {
    for (let { value } = await found.next(); value !== null; { value } = await found.next()) {
      if (value instanceof Uint8Array) yield value;
      else if (!value?.slice) throw refuse(DAMAGED);
    }
  }
  for await (const next of found) {
    if (next === null || next instanceof Uint8Array) continue;
    if ("slice" in next) {
      checksums.confirmFrom(next.slice);
      continue;
    }
    yield next.path;
    const pieces = stored();
    for await (const piece of next.isDeflated
      ? through(zlib.createInflateRaw({ chunkSize }), pieces, refuse)
      : pieces) {
      checksums.addContent(piece);
      yield piece;
    }
    // Inflation may end before the last stored byte, with a read still on its way.
    await pieces.return(undefined);
    checksums.endFile();
    yield null;
  }
  if (!checksums.areConfirmed) throw refuse(DAMAGED);
}

type Unpack = (upload: FileUpload, refuse: Refuse) => AsyncIterable<Event>;

async function* expand(
  { filename = "", chunks }: FileUpload,
  refuse: Refuse,
  reserve?: Reserve,
): AsyncGenerator<Event> {
  const { head, rest } = await peek(chunks, HEAD_BYTES);
  const magic = String.fromCharCode(...head.subarray(0, 4));
  const bytes = prepend(head, rest);
  if (magic === "PK\x03\x04" && !isWorkbook(head)) return yield* unzip(bytes, refuse);
  yield isPackaging(filename) ? "" : filename;
  if (magic.startsWith("\x1f\x8b")) yield* through(zlib.createGunzip({ chunkSize }), disposing(bytes), refuse);
  else yield* isZstd(head) ? zstdBlocks(bytes, refuse, reserve) : bytes;
  yield null;
}

/** The events of an upload, ended as soon as it has grown too large, in itself or for the bytes that were sent. */
async function* capped(upload: FileUpload, unpack: Unpack, refuse: Refuse, limits: FileLimits): AsyncGenerator<Event> {
  const { name: file } = upload;
  let [sent, size] = [0, 0];
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of upload.chunks) {
      sent += chunk.length;
      yield chunk;
    }
  }
  for await (const event of unpack({ ...upload, chunks: counted() }, refuse)) {
    size += event instanceof Uint8Array ? event.length : 0;
    const isBomb = size > limits.freeBytes + limits.expansion * sent;
    if (isBomb || size > limits.textBytes) {
      const most = isBomb ? `${limits.expansion} times its size` : `${limits.textBytes / 1e6} MB`;
      const fault = `The file ${file} holds more than ${most} once decompressed.`;
      throw new LimitError("size", `${fault} Send less at once.`, { file, remedy: "own-machine" });
    }
    yield event;
  }
}

const refusing =
  (file: string): Refuse =>
  (fault) =>
    new InputError(`The file ${file} ${fault}.`, { file });

async function* unpacked(upload: FileUpload, unpack: Unpack, limits: FileLimits): AsyncGenerator<FileUpload> {
  const refuse = refusing(upload.name);
  const events = capped(upload, unpack, refuse, limits);
  async function* content(): AsyncGenerator<Uint8Array> {
    for (let { value } = await events.next(); value !== null; { value } = await events.next()) {
      if (!(value instanceof Uint8Array)) throw refuse(DAMAGED);
      yield value;
    }
  }
  for await (const event of events) {
    if (typeof event === "string" && !isPackaging(event))
      yield { name: upload.name, filename: event, chunks: content() };
  }
}

/** Each file of a zip archive but its notes and folders, or the one file that a plain, gzip or zstd upload is. */
export const filesOf = (upload: FileUpload, limits: FileLimits, reserve?: Reserve): AsyncGenerator<FileUpload> =>
  unpacked(upload, (counted, refuse) => expand(counted, refuse, reserve), limits);

/** The files within a workbook. */
export const membersOf = (upload: FileUpload, limits: FileLimits): AsyncGenerator<FileUpload> =>
  unpacked(upload, ({ chunks }, refuse) => unzip(chunks, refuse), limits);

/** The bytes of an upload that is one file, compressed or not. */
export async function* decompressed(
  upload: FileUpload,
  limits: FileLimits,
  reserve?: Reserve,
): AsyncGenerator<Uint8Array> {
  const refuse = refusing(upload.name);
  let first: FileUpload | undefined;
  for await (const file of filesOf(upload, limits, reserve)) {
    if (first) throw refuse(`holds both ${first.filename} and ${file.filename}. Send each file on its own`);
    first = file;
    yield* file.chunks;
  }
  if (!first) throw refuse("is a zip archive with no table in it. Send the table itself");
}
