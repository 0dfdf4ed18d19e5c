import { isDisposable, markDisposable } from "../../shared/table/chunks.ts";
import type { Lease } from "../memory.ts";
import { Problem } from "../problem.ts";

const CHUNK_BYTES = 128 * 1024;
/** Most bodies are no longer, and are given no more memory. */
const SHORT_BYTES = 1024;
/** A piece of this size is passed on where it lies. */
const UNCOPIED_BYTES = 64 * 1024;
/** Longer than the closing boundary of a multipart body. */
const TAIL_BYTES = 128;

export const bodyTooLarge = (bytes: number): Problem =>
  new Problem(
    "too-large",
    `The body is over ${bytes / 1e6} MB. Compress it. A day of market data can also be stored in smaller parts with /v1/datasets.`,
    { remedy: "own-machine" },
  );

/** How long the rest of a refused body is waited for at a stretch. */
const DRAIN_MS = 2000;

type Caller = Pick<Lease, "signal" | "awaitCaller">;

/** workerd gives 4 kB at a time, unless it is given a buffer to fill. Then each piece is written over by the next. */
const isLent = "readAtLeast" in ReadableStreamBYOBReader.prototype;

type Read = () => Promise<Uint8Array | undefined>;

function readerOf(body: ReadableStream<Uint8Array>): Read {
  if (!isLent) {
    const reader = body.getReader();
    return async () => (await reader.read()).value;
  }
  const reader = body.getReader({ mode: "byob" });
  let buffer = new ArrayBuffer(SHORT_BYTES);
  return async () => {
    const { done, value } = await reader.read(new Uint8Array(buffer));
    // A read moves the buffer's memory to a new one.
    buffer = value?.buffer ?? new ArrayBuffer(SHORT_BYTES);
    if (value?.length === buffer.byteLength && value.length < CHUNK_BYTES) buffer = new ArrayBuffer(CHUNK_BYTES);
    return done ? undefined : value;
  };
}

/** A body's pieces, undefined at its end. A read may be given up, and is then the next to be awaited. */
class Pieces {
  readonly #read: Read;
  #reading?: Promise<Uint8Array | undefined>;
  giveUp: (reason: unknown) => void = () => {};

  constructor(body: ReadableStream<Uint8Array>) {
    this.#read = readerOf(body);
  }

  async next(): Promise<Uint8Array | undefined> {
    const piece = await new Promise<Uint8Array | undefined>((resolve, reject) => {
      this.giveUp = reject;
      this.#reading ??= this.#read();
      this.#reading.then(resolve, () =>
        reject(new Problem("malformed-request", "The body was cut short. Send it again.")),
      );
    });
    this.#reading = undefined;
    return piece;
  }
}

const opened = new WeakMap<ReadableStream, Pieces>();

async function* sentBy(caller: Caller | undefined, pieces: Pieces): AsyncGenerator<Uint8Array> {
  caller?.signal.addEventListener("abort", () => pieces.giveUp(caller.signal.reason));
  for (;;) {
    caller?.signal.throwIfAborted();
    const endWait = caller?.awaitCaller();
    const piece = await pieces.next();
    endWait?.();
    if (!piece) return;
    yield piece;
  }
}

/**
 * Reads and drops up to `limit` bytes of a body that was refused part way. workerd drops a connection whose body is left
 * half read, and the answer with it. A caller who has stopped sending is not waited for.
 */
export async function drain(body: ReadableStream | null, limit: number): Promise<void> {
  const pieces = body && opened.get(body);
  if (!pieces) return;
  let [size, sizeBefore] = [0, 0];
  const watch = setInterval(() => {
    if (size === sizeBefore) pieces.giveUp(undefined);
    sizeBefore = size;
  }, DRAIN_MS);
  while (size <= limit) {
    const piece = await pieces.next().catch(() => undefined);
    if (!piece) break;
    size += piece.length;
  }
  clearInterval(watch);
}

/**
 * A body in large chunks, whatever pieces it comes in, since each chunk costs a reader several promises. The last chunk
 * holds the body's whole tail.
 */
export async function* chunksOf(
  body: ReadableStream<Uint8Array>,
  limit: number,
  caller?: Caller,
): AsyncGenerator<Uint8Array> {
  const pieces = new Pieces(body);
  opened.set(body, pieces);
  let chunk = new Uint8Array(SHORT_BYTES);
  let [filled, size] = [0, 0];
  for await (const piece of sentBy(caller, pieces)) {
    size += piece.length;
    if (size > limit) throw bodyTooLarge(limit);
    if (piece.length >= UNCOPIED_BYTES && !isLent) {
      if (filled > 0) yield chunk.slice(0, filled);
      const end = piece.length - TAIL_BYTES;
      chunk.set(piece.subarray(end));
      filled = TAIL_BYTES;
      if (isDisposable(piece)) markDisposable(piece, piece.byteOffset + end);
      for (let at = 0; at < end; at += CHUNK_BYTES) {
        yield new Uint8Array(piece.buffer, piece.byteOffset + at, Math.min(end - at, CHUNK_BYTES));
      }
      continue;
    }
    for (let taken = 0; taken < piece.length; ) {
      if (filled === chunk.length) {
        const full = chunk;
        const kept = full.length < CHUNK_BYTES ? full : full.subarray(-TAIL_BYTES);
        chunk = new Uint8Array(CHUNK_BYTES);
        chunk.set(kept);
        filled = kept.length;
        if (kept === full) continue;
        markDisposable(full, CHUNK_BYTES - TAIL_BYTES);
        yield full.subarray(0, -TAIL_BYTES);
      }
      const count = Math.min(piece.length - taken, chunk.length - filled);
      chunk.set(piece.subarray(taken, taken + count), filled);
      filled += count;
      taken += count;
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}
