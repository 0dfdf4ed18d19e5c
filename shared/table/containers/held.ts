/** A file that cannot be read in its own order, kept in reserved memory as the chunks that it came in. */
import { LimitError } from "../../errors.ts";
import { countBelow } from "../../numerics/select.ts";
import { dispose, joined } from "../chunks.ts";
import type { ReadOptions } from "../limits.ts";
import type { FileUpload } from "../upload.ts";

/** What a chunk takes beside its bytes. */
const CHUNK_OVERHEAD = 400;
const NOTHING = new Uint8Array();

export function tooLargeToHold(file: string, what: string, remedy: string, { limits }: ReadOptions): LimitError {
  const fault = `The file ${file} is ${what} of more than ${limits.heldBytes / 1e6} MB, which must be held whole.`;
  return new LimitError("size", `${fault} ${remedy}`, { file, remedy: "own-machine" });
}

/** One view of pieces that lie side by side, or else a copy. */
function united(pieces: readonly Uint8Array[]): Uint8Array {
  const { buffer, byteOffset } = pieces[0] ?? NOTHING;
  let length = 0;
  for (const piece of pieces) {
    if (piece.buffer !== buffer || piece.byteOffset !== byteOffset + length) return joined(pieces);
    length += piece.length;
  }
  return new Uint8Array(buffer, byteOffset, length);
}

export class HeldFile {
  readonly #chunks: Uint8Array[] = [];
  /** Of each chunk, and then the file's end. */
  readonly #starts = [0];
  readonly #releases: (() => void)[] = [];
  #released = 0;

  static async of({ name, chunks }: FileUpload, what: string, remedy: string, options: ReadOptions): Promise<HeldFile> {
    const file = new HeldFile();
    for await (const chunk of chunks) {
      if (file.size + chunk.length > options.limits.heldBytes) throw tooLargeToHold(name, what, remedy, options);
      file.#releases.push(await options.reserve(chunk.length + CHUNK_OVERHEAD));
      file.#starts.push(file.size + chunk.length);
      file.#chunks.push(chunk);
    }
    return file;
  }

  get size(): number {
    return this.#starts[this.#chunks.length];
  }

  *pieces(from = 0, to = this.size): Generator<Uint8Array> {
    if (!(from >= 0 && from <= to && to <= this.size)) throw new RangeError("A range lies outside the file");
    const starts = this.#starts;
    for (let at = countBelow(starts, from, true) - 1; starts[at] < to; at++)
      yield this.#chunks[at].subarray(Math.max(0, from - starts[at]), to - starts[at]);
  }

  slice(from: number, to: number): Uint8Array {
    return united([...this.pieces(from, to)]);
  }

  /** Gives back what lies before a place, which must not be read again. */
  release(before = this.size): void {
    for (; this.#starts[this.#released + 1] <= before; this.#released++) {
      dispose([this.#chunks[this.#released]]);
      this.#chunks[this.#released] = NOTHING;
      this.#releases[this.#released]();
    }
  }
}
