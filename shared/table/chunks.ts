import { Buffer } from "node:buffer";
import { discard } from "../memory.ts";

export type Chunks = AsyncIterable<Uint8Array>;

/** One new plain array, never a `Buffer`: a hot loop that meets both kinds runs slower. */
export function joined(pieces: readonly Uint8Array[]): Uint8Array {
  const { buffer, byteOffset, length } = Buffer.concat(pieces);
  return new Uint8Array(buffer, byteOffset, length);
}

/** At least the first `size` bytes, where there are so many, and what follows them. */
export async function peek(chunks: Chunks, size: number): Promise<{ head: Uint8Array; rest: Chunks }> {
  const iterator = chunks[Symbol.asyncIterator]();
  const pieces: Uint8Array[] = [];
  for (let length = 0; length < size; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    pieces.push(value);
    length += value.length;
  }
  return { head: joined(pieces), rest: { [Symbol.asyncIterator]: () => iterator } };
}

export async function* prepend(head: Uint8Array, rest: Chunks): AsyncGenerator<Uint8Array> {
  if (head.length > 0) yield head;
  yield* rest;
}

/** Where the stream's last byte in each buffer ends. */
const disposable = new WeakMap<ArrayBufferLike, number>();

/** Says that a chunk's memory holds nothing but it and its neighbours in the stream, up to `end`. */
export const markDisposable = ({ buffer }: Uint8Array, end = buffer.byteLength): void =>
  void disposable.set(buffer, end);

export const isDisposable = ({ buffer }: Uint8Array): boolean => disposable.has(buffer);

/** For a chunk that will be read more than once. */
export function retained(chunk: Uint8Array): Uint8Array {
  disposable.delete(chunk.buffer);
  return chunk;
}

/** For a reader that is done with these chunks and all before them. It frees what it safely can. */
export function dispose(chunks: readonly Uint8Array[]): void {
  discard(chunks.filter(({ buffer, byteOffset, length }) => disposable.get(buffer) === byteOffset + length));
}

/** For a reader that is done with each chunk when it asks for the next. */
export async function* disposing(chunks: Chunks): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield chunk;
    dispose([chunk]);
  }
}
