/**
 * Zstandard (RFC 8878), the same on every runtime: Node 20 has none, and Node 22's stops after one frame and accepts
 * a cut one. libzstd decodes and checks the frames. It is called directly, since its package's own wrapper expands all
 * that it is given at once, and does not see errors.
 */
import libzstd from "#libzstd";

type Bytes = Uint8Array<ArrayBuffer>;
type Refuse = (fault: string) => Error;

export const DAMAGED = "is damaged or cut short. Compress it and send it again";

const FRAME = 0xfd2fb528;
/** The first of sixteen magic numbers of frames that hold no content. */
const SKIPPABLE = 0x184d2a50;
const LONGEST_HEADER = 18;
const BLOCK_BYTES = 2 ** 17;
const LARGEST_WINDOW = 2 ** 25;

const littleEndian = (bytes: Uint8Array): number => bytes.reduceRight((value, byte) => value * 256 + byte, 0);
const magicOf = (head: Uint8Array): number => littleEndian(head.subarray(0, 4));

export const isZstd = (head: Uint8Array): boolean => magicOf(head) === FRAME || magicOf(head) >>> 4 === SKIPPABLE >>> 4;

/** In this way pzstd announces the size of each frame that follows. */
const announcesFrame = (head: Uint8Array): boolean =>
  magicOf(head) === SKIPPABLE && littleEndian(head.subarray(4, 8)) === 4;

/** The memory that a frame needs, from its header (section 3.1.1.1). libzstd itself would allow 128 MB. */
function windowOf(head: Uint8Array, refuse: Refuse): number {
  if (magicOf(head) !== FRAME) return 0;
  const flags = head[4];
  const isOneSegment = (flags >> 5) & 1;
  const dictionaryAt = 6 - isOneSegment;
  const sizeAt = dictionaryAt + [0, 1, 2, 4][flags & 3];
  if (littleEndian(head.subarray(dictionaryAt, sizeAt)) !== 0)
    throw refuse("is zstd with a dictionary. Compress it again without one");
  const window = isOneSegment
    ? littleEndian(head.subarray(sizeAt, sizeAt + (1 << (flags >> 6))))
    : 2 ** (10 + (head[5] >> 3)) * (1 + (head[5] & 7) / 8);
  if (window > LARGEST_WINDOW)
    throw refuse("is zstd with a window over 32 MB. Compress it again with plain zstd or gzip");
  return window;
}

/** A negative result is an error. */
interface Library {
  readonly memory: WebAssembly.Memory;
  malloc(bytes: number): number;
  free(address: number): void;
  ZSTD_createDCtx(): number;
  ZSTD_decompress(output: number, capacity: number, input: number, length: number): number;
  /** Each cursor is three words: an address, a length, and the bytes used. It gives 0 where a frame ends. */
  ZSTD_decompressStream(context: number, outputCursor: number, inputCursor: number): number;
}

class Decoder {
  /** One that ended its last file cleanly, until the collector takes it. */
  static #spare?: WeakRef<Decoder>;
  isBetweenFrames = true;
  readonly #library = new WebAssembly.Instance(libzstd(), { env: { emscripten_notify_memory_growth() {} } })
    .exports as unknown as Library;
  readonly #context = this.#library.ZSTD_createDCtx();
  readonly #input = this.#library.malloc(BLOCK_BYTES);
  readonly #output = this.#library.malloc(BLOCK_BYTES);
  readonly #cursors = this.#library.malloc(24);

  static take(): Decoder {
    const decoder = Decoder.#spare?.deref() ?? new Decoder();
    Decoder.#spare = undefined;
    return decoder;
  }

  giveBack(): void {
    Decoder.#spare = new WeakRef(this);
  }

  /** Yields the content of the first bytes, a block at a time, and returns the rest. It stops where a frame ends. */
  *decode(bytes: Uint8Array, refuse: Refuse): Generator<Bytes, Uint8Array> {
    const { memory, ZSTD_decompressStream } = this.#library;
    const length = Math.min(bytes.length, BLOCK_BYTES);
    // Memory grows with the window, which ends every view of it.
    const cursors = (): Uint32Array => new Uint32Array(memory.buffer, this.#cursors, 6);
    new Uint8Array(memory.buffer).set(bytes.subarray(0, length), this.#input);
    for (let used = 0; ; ) {
      cursors().set([this.#input, length, used, this.#output, BLOCK_BYTES, 0]);
      const result = ZSTD_decompressStream(this.#context, this.#cursors + 12, this.#cursors);
      if (result < 0) throw refuse(DAMAGED);
      const written = cursors()[5];
      used = cursors()[2];
      this.isBetweenFrames = result === 0;
      if (written > 0) yield new Uint8Array(memory.buffer, this.#output, written).slice() as Bytes;
      if (this.isBetweenFrames || (used === length && written < BLOCK_BYTES)) return bytes.subarray(used);
    }
  }

  lend<T>(packed: Uint8Array, length: number, read: (bytes: Uint8Array) => T): T {
    const { memory, malloc, free, ZSTD_decompress } = this.#library;
    const output = malloc(length + packed.length);
    if (output <= 0) throw new RangeError("Zstandard has no room");
    new Uint8Array(memory.buffer).set(packed, output + length);
    const written = ZSTD_decompress(output, length, output + length, packed.length);
    if (written !== length) throw new RangeError("The bytes are not Zstandard of that length");
    const result = read(new Uint8Array(memory.buffer, output, length));
    free(output);
    return result;
  }
}

/**
 * The content of every frame, a block at a time. `refuse` makes the error from what is wrong with the file, and
 * `reserve` is told of the memory that a window will take.
 */
export async function* unzstd(
  chunks: AsyncIterable<Uint8Array>,
  refuse: Refuse,
  reserve?: (bytes: number) => Promise<unknown>,
): AsyncGenerator<Bytes> {
  const decoder = Decoder.take();
  let unread: Uint8Array = new Uint8Array();
  let [isFrameDue, reserved] = [false, 0];
  /** Leaves less than so many bytes, and only where a frame begins, whose header must be seen whole. */
  async function* decodeDownTo(least: number): AsyncGenerator<Bytes> {
    while (unread.length >= (decoder.isBetweenFrames ? least : 1)) {
      if (decoder.isBetweenFrames) {
        const window = windowOf(unread, refuse);
        if (window > reserved) await reserve?.(window - reserved);
        [isFrameDue, reserved] = [announcesFrame(unread), Math.max(reserved, window)];
      }
      unread = yield* decoder.decode(unread, refuse);
    }
  }
  for await (const chunk of chunks) {
    unread = unread.length > 0 ? new Uint8Array(await new Blob([unread, chunk] as Bytes[]).arrayBuffer()) : chunk;
    yield* decodeDownTo(LONGEST_HEADER);
    // A copy, as the chunk may now be freed.
    unread = Uint8Array.from(unread);
  }
  yield* decodeDownTo(1);
  if (isFrameDue || !decoder.isBetweenFrames) throw refuse(DAMAGED);
  decoder.giveBack();
}

/** Lends `read` the content of bytes that are all at hand. It throws a RangeError unless that has the given length. */
export function withUnzstd<T>(packed: Uint8Array, length: number, read: (bytes: Uint8Array) => T): T {
  const decoder = Decoder.take();
  const result = decoder.lend(packed, length, read);
  decoder.giveBack();
  return result;
}
