import zlib from "node:zlib";
import type { CompressionCodec } from "hyparquet";
import compiled from "#kernels";
import { discard } from "../../../memory.ts";
import { withUnzstd } from "../../zstd.ts";

interface Scratch {
  readonly bytes: Uint8Array;
  unsnappy(at: number, end: number, start: number, limit: number): number;
}

const WASM_PAGE = 65_536;
/** Holds a page of the usual megabyte. A larger one has memory of its own, which is not kept. */
const SHARED_BYTES = 40 * WASM_PAGE;
const PADDING = 16;

function scratchOf(size: number): Scratch {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(size / WASM_PAGE) });
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  return { bytes: new Uint8Array(memory.buffer), unsnappy: exports.unsnappy as Scratch["unsnappy"] };
}

let shared: Scratch | undefined;

function unsnappy(packed: Uint8Array, length: number): Uint8Array {
  const start = packed.length + PADDING;
  const size = start + length + PADDING;
  shared ??= scratchOf(SHARED_BYTES);
  const scratch = size <= SHARED_BYTES ? shared : scratchOf(size);
  scratch.bytes.set(packed);
  if (!scratch.unsnappy(0, packed.length, start, start + length)) throw new RangeError("A page is not Snappy");
  return scratch.bytes.subarray(start, start + length);
}

/** Lends `read` a page's bytes, of which it must keep no view. */
export type Codec = <T>(packed: Uint8Array, length: number, read: (bytes: Uint8Array) => T) => T;

const fromZlib =
  (unpack: (packed: Uint8Array, options: zlib.ZlibOptions) => Uint8Array): Codec =>
  (packed, length, read) => {
    const bytes = unpack(packed, { maxOutputLength: length + 1, chunkSize: length + 64 });
    if (bytes.length !== length) throw new RangeError("A page has the wrong length");
    const result = read(bytes);
    // A short page may lie in the pool that all small buffers share, of which it is less than half.
    if (2 * length > bytes.buffer.byteLength) discard([bytes]);
    return result;
  };

export const codecs: Partial<Record<CompressionCodec, Codec>> = {
  UNCOMPRESSED: (bytes, _, read) => read(bytes),
  SNAPPY: (packed, length, read) => read(unsnappy(packed, length)),
  GZIP: fromZlib(zlib.gunzipSync),
  BROTLI: fromZlib(zlib.brotliDecompressSync),
  ZSTD: withUnzstd,
};
