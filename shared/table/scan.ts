/** Delimited text (RFC 4180) as the SIMD kernel cuts it into cells, and their conversion a column at a time. */
import compiled from "#kernels";
import type { TimePattern } from "./times.ts";

export const [TAB, LF, CR, SPACE, COMMA, POINT] = [9, 10, 13, 32, 44, 46];

type Region = "AFFIXES" | "LAST_MARKS" | "LINE_FEEDS" | "FIRST_MARKS" | "DOUBLES" | "INTEGERS" | "LISTED" | "TEXT";

/** What numerics/simd/assembly/delimited/ exports. */
interface Kernels extends Record<Region, { readonly value: number }> {
  prepareTables(): void;
  markCells(length: number, separator: number, marks: number): number;
  listRows(marks: number, from: number, rows: number, listed: number, width: number, firstTells: boolean): number;
  readNumbers(column: number, rows: number, point: number, longest: number): number;
  readTimes(column: number, from: number, rows: number, ...pattern: number[]): number;
  readLabels(column: number, rows: number): number;
}

/** So much text, with its marks, stays in a processor's second cache while each column is converted. */
export const SCAN_BYTES = 262_144;
const PAGE_BYTES = 65_536;
/** More than the kernel's tables and results take. */
const FIXED_BYTES = 3 * PAGE_BYTES;
const PADDING = 128;

const decoder = new TextDecoder();

/** A call to the decoder costs more than a short ASCII cell does by hand. */
function decode(bytes: Uint8Array, start: number, end: number): string {
  let text = "";
  for (let at = start; at < end; at++) {
    if (end - start > 12 || bytes[at] > 127) return decoder.decode(bytes.subarray(start, end));
    text += String.fromCharCode(bytes[at]);
  }
  return text;
}

function unquoted(cell: string): string {
  if (cell.length < 2 || cell[0] !== '"' || cell.at(-1) !== '"') return cell;
  const inner = cell.slice(1, -1);
  return inner.replaceAll('""', "").includes('"') ? cell : inner.replaceAll('""', '"').trim();
}

/** Cell k lies between marks k and k + 1. Every file shares one scanner, so use it before the next `await`. */
export class Scanner {
  static #shared?: Scanner;

  readonly bytes: Uint8Array;
  /** Places in `bytes`. */
  readonly marks: Int32Array;
  /** For each row, the mark that ends it, and the line feeds up to there. */
  readonly lastMarks: Int32Array;
  readonly lineFeeds: Int32Array;
  /** The first cell of each row to convert. */
  readonly firstCells: Int32Array;
  readonly doubles: Float64Array;
  readonly integers: Int32Array;
  readonly listed: Int32Array;
  /** Whole rows in the text. */
  rows = 0;
  /** The pieces that were last scanned. */
  pieces?: readonly Uint8Array[];
  readonly #kernels: Kernels;
  readonly #capacity: number;

  private constructor(capacity: number) {
    const memory = new WebAssembly.Memory({
      initial: Math.ceil((FIXED_BYTES + 5 * (capacity + PADDING)) / PAGE_BYTES),
    });
    const kernels = new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as Kernels;
    const integersAt = (region: Region): Int32Array => new Int32Array(memory.buffer, kernels[region].value);
    kernels.prepareTables();
    this.#kernels = kernels;
    this.#capacity = capacity;
    this.bytes = new Uint8Array(memory.buffer);
    this.marks = new Int32Array(memory.buffer, kernels.TEXT.value + capacity + PADDING);
    this.lastMarks = integersAt("LAST_MARKS");
    this.lineFeeds = integersAt("LINE_FEEDS");
    this.firstCells = integersAt("FIRST_MARKS");
    this.doubles = new Float64Array(memory.buffer, kernels.DOUBLES.value);
    this.integers = integersAt("INTEGERS");
    this.listed = integersAt("LISTED");
  }

  /** Scans up to some thousands of rows in the pieces' first `length` bytes. A space stands for any run of them. */
  static of(pieces: readonly Uint8Array[], length: number, separator: number): Scanner {
    if (!Scanner.#shared || Scanner.#shared.#capacity < length) {
      if (Scanner.#shared) Scanner.#shared.pieces = undefined;
      Scanner.#shared = new Scanner(SCAN_BYTES * Math.max(1, Math.ceil(length / SCAN_BYTES)));
    }
    Scanner.#shared.#scan(pieces, length, separator);
    return Scanner.#shared;
  }

  #scan(pieces: readonly Uint8Array[], length: number, separator: number): void {
    const start = this.#kernels.TEXT.value;
    let filled = 0;
    for (const piece of pieces) {
      const taken = piece.subarray(0, length - filled);
      this.bytes.set(taken, start + filled);
      filled += taken.length;
    }
    this.bytes.fill(0, start + filled, start + filled + PADDING);
    this.pieces = pieces;
    this.rows = this.#kernels.markCells(filled, separator, this.marks.byteOffset);
  }

  /** Lists the rows from `from` that are plainly data, after the `listed` ones. Gives the first that is not. */
  listPlain(from: number, listed: number, width: number, separator: number): number {
    return this.#kernels.listRows(this.marks.byteOffset, from, this.rows, listed, width, separator !== SPACE);
  }

  firstCellOf(row: number): number {
    return row === 0 ? 0 : this.lastMarks[row - 1];
  }

  linesBefore(row: number): number {
    return row === 0 ? 0 : this.lineFeeds[row - 1];
  }

  bytesBefore(row: number): number {
    return this.marks[this.firstCellOf(row)] - this.marks[0];
  }

  /** Without its padding and quotes. */
  text(cell: number): string {
    return unquoted(decode(this.bytes, this.marks[cell] + 1, this.marks[cell + 1]).trim());
  }

  /** Into `doubles`. Gives the rows that it could not read, or that have more than `longest` characters. */
  numbers(column: number, rows: number, point: number, longest: number = this.#capacity): Int32Array {
    return this.listed.subarray(0, this.#kernels.readNumbers(this.#marksOf(column), rows, point, longest));
  }

  /** Seconds into `doubles` and nanoseconds into `integers`. Gives the first row from `from` that breaks the pattern. */
  times(column: number, from: number, rows: number, pattern: TimePattern): number {
    const { before, after, point, subsecond, least, most, base } = pattern;
    const affixes = this.#kernels.AFFIXES.value;
    this.bytes.set(before, affixes);
    this.bytes.set(after, affixes + before.length);
    const form = [before.length, after.length, point, subsecond, least, most, base];
    return this.#kernels.readTimes(this.#marksOf(column), from, rows, ...form);
  }

  /** Gives the first row of each different cell, and puts into `integers` which of those each row repeats. */
  labels(column: number, rows: number): Int32Array {
    return this.listed.subarray(0, this.#kernels.readLabels(this.#marksOf(column), rows));
  }

  #marksOf(column: number): number {
    return this.marks.byteOffset + 4 * column;
  }
}
