/** The rows of delimited text (RFC 4180), read in place: a cell becomes a string only when its text is asked for. */
import { InputError, type Place } from "../errors.ts";
import { isLongInteger, parseCell, parseNumeral, scanNumeral } from "./numerals.ts";

export const [TAB, LF, CR, SPACE, QUOTE, HASH, COMMA, POINT] = [9, 10, 13, 32, 34, 35, 44, 46];

export interface Dialect {
  /** The file's name, for errors. */
  readonly name: string;
  /** A byte. A space stands for any run of spaces. */
  readonly separator: number;
  readonly decimalComma: boolean;
  /** The first rows do not show which mark the file uses. */
  readonly isMarkUnknown?: boolean;
  readonly header?: readonly string[];
  /** Cells in a row. */
  readonly width: number;
  /** The line on which the first block starts. */
  readonly firstLine: number;
}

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

export function unclearComma(cell: string, place: Place): InputError {
  const fault = `On line ${place.line} of ${place.file}, "${cell}" could be ${cell.replace(",", "")} or ${cell.replace(",", ".")}.`;
  return new InputError(`${fault} Save the file with decimal points and no marks between thousands.`, place);
}

export class Records {
  bytes: Uint8Array = new Uint8Array();
  /** Where in `bytes` the next row starts. */
  position = 0;
  /** The line on which the current row starts. */
  line = 0;
  /** The line on which the next row starts. A caller that reads a block by itself adds the lines it has read. */
  nextLine: number;
  /** Cells in the current row. */
  count = 0;
  /** Each cell's place in `bytes`, without its quotes and padding. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** Each cell's value where it is a plain numeral, and otherwise NaN: `number` then decides. */
  readonly numerals: Float64Array;
  readonly #dialect: Dialect;
  readonly #point: number;
  #decimalComma: boolean | undefined;
  /** Cells up to the last that is not empty. */
  #filled = 0;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
    this.#point = dialect.decimalComma && dialect.separator !== COMMA ? COMMA : dialect.decimalComma ? -1 : POINT;
    this.#decimalComma = dialect.isMarkUnknown ? undefined : dialect.decimalComma;
    this.nextLine = dialect.firstLine;
    // The cells of a row that is too long all land in one spare slot.
    this.starts = new Int32Array(dialect.width + 1);
    this.ends = new Int32Array(dialect.width + 1);
    this.numerals = new Float64Array(dialect.width + 1);
  }

  /** A block holds whole rows and ends with a line feed. */
  load(block: Uint8Array): void {
    this.bytes = block;
    this.position = 0;
  }

  /** Moves to the block's next row of data, past empty rows, comments and repeats of the header. */
  next(): boolean {
    const { width } = this.#dialect;
    while (this.split()) {
      if (this.#filled === 0) continue;
      if (this.count >= width && this.#filled <= width) {
        if (!this.#isHeader()) return true;
      } else if (this.bytes[this.starts[0]] !== HASH) {
        const cells = `${this.count} ${this.count === 1 ? "cell" : "cells"}`;
        const remedy = "Remove it if it is not data, and put quotes around any cell that holds the separator.";
        throw this.#refuse(`has ${cells}, where the table has ${width} columns. ${remedy}`);
      }
    }
    return false;
  }

  /** Moves to the block's next row, whatever it holds. */
  split(): boolean {
    const { bytes, starts, ends, numerals } = this;
    const { separator, width } = this.#dialect;
    const point = this.#point;
    let at = this.position;
    if (at >= bytes.length) return false;
    this.line = this.nextLine++;
    let count = 0;
    let filled = 0;
    do {
      const slot = Math.min(count, width);
      const start = at;
      at = scanNumeral(bytes, start, point, numerals, slot);
      starts[slot] = start;
      ends[slot] = at;
      if (bytes[at] === CR && bytes[at + 1] === LF) at++;
      else if (separator === SPACE || (bytes[at] !== separator && bytes[at] !== LF)) at = this.#scanCell(start, slot);
      count++;
      if (ends[slot] > starts[slot]) filled = count;
    } while (bytes[at++] !== LF);
    this.position = at;
    this.count = count;
    this.#filled = filled;
    return true;
  }

  text(column: number): string {
    const { bytes } = this;
    const [start, end] = [this.starts[column], this.ends[column]];
    const text = decode(bytes, start, end).trim();
    return bytes[start - 1] === QUOTE ? text.replaceAll('""', '"') : text;
  }

  /** NaN for a missing cell. Undefined for text, and for an integer of 16 digits or more, which a double would round. */
  number(column: number): number | undefined {
    const numeral = this.numerals[column];
    if (!Number.isNaN(numeral) || this.starts[column] === this.ends[column]) return numeral;
    const text = this.text(column);
    if (this.#decimalComma === undefined && text.includes(",")) {
      const [asPoint, asComma] = [parseNumeral(text), parseNumeral(text, true)];
      if (asPoint !== undefined && asComma !== undefined) throw unclearComma(text, this.place(column));
      if ((asPoint ?? asComma) !== undefined) this.#decimalComma = asComma !== undefined;
    }
    return isLongInteger(text) ? undefined : parseCell(text, this.#decimalComma);
  }

  place(column?: number): Place {
    const { name, header } = this.#dialect;
    return { file: name, line: this.line, ...(column !== undefined && { column: header?.[column] || column + 1 }) };
  }

  /** A cell that is padded, quoted or not a numeral. Gives the position of the separator or line feed that ends it. */
  #scanCell(from: number, slot: number): number {
    const { bytes } = this;
    const { separator } = this.#dialect;
    let start = from;
    while (bytes[start] === SPACE) start++;
    const closing = bytes[start] === QUOTE ? this.#closingQuote(start) : -1;
    let at = Math.max(start, closing);
    while (bytes[at] !== separator && bytes[at] !== LF) at++;
    let end = at;
    while (end > start && (bytes[end - 1] === SPACE || bytes[end - 1] === CR)) end--;
    if (closing >= 0 && end === closing + 1) [start, end] = [start + 1, closing];
    this.starts[slot] = start;
    this.ends[slot] = end;
    if (scanNumeral(bytes, start, this.#point, this.numerals, slot) !== end) this.numerals[slot] = Number.NaN;
    if (separator !== SPACE) return at;
    let next = at;
    while (bytes[next] === SPACE || bytes[next] === CR) next++;
    return bytes[next] === LF ? next : at;
  }

  #closingQuote(opening: number): number {
    const { bytes } = this;
    for (let at = opening + 1; at < bytes.length; at++) {
      if (bytes[at] === LF) this.nextLine++;
      if (bytes[at] === QUOTE && bytes[++at] !== QUOTE) return at - 1;
    }
    throw this.#refuse('opens a quote that is never closed. Close it, and write a quote inside a cell as "".');
  }

  #isHeader(): boolean {
    const { header, width } = this.#dialect;
    if (!header || !Number.isNaN(this.numerals[0]) || !Number.isNaN(this.numerals[width - 1])) return false;
    if (this.ends[width - 1] - this.starts[width - 1] !== header[width - 1].length) return false;
    return header.every((name, column) => this.text(column) === name);
  }

  #refuse(fault: string): InputError {
    return new InputError(`Line ${this.line} of ${this.#dialect.name} ${fault}`, this.place());
  }
}
