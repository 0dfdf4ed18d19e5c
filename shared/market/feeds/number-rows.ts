/** Rows that hold only numbers, read three times as fast as `Records` can, since no cell's place or text is kept. */
import { scanNumeral } from "../../table/numerals.ts";
import { COMMA, CR, type Dialect, LF, POINT, type Records } from "../../table/records.ts";
import { numberAt } from "./source.ts";

const MINUS = 45;
const ZERO = 48;
/** So many digits fit the 32-bit arithmetic that makes this fast, and 15 fit a double. */
const SHORT = 9;
const EXACT = 15;
const POWERS = Float64Array.from({ length: SHORT + 1 }, (_, digits) => 10 ** digits);

/** Reads a row's first cells into `values` and gives the position after the last, or -1 unless all are plain numerals. */
function scanCells(bytes: Uint8Array, from: number, separator: number, point: number, values: Float64Array): number {
  let at = from;
  for (let column = 0; ; ) {
    const start = at;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (sign < 0) at++;
    const wholeAt = at;
    let whole = 0;
    let digit = bytes[at] - ZERO;
    for (; digit >>> 0 <= 9; digit = bytes[++at] - ZERO) whole = (Math.imul(whole, 10) + digit) | 0;
    const wholeDigits = at - wholeAt;
    if (wholeDigits === 0) return -1;
    if (wholeDigits > SHORT) at = scanNumeral(bytes, start, point, values, column);
    else if (digit !== point - ZERO) values[column] = sign * whole;
    else {
      const pointAt = at;
      let part = 0;
      for (digit = bytes[++at] - ZERO; digit >>> 0 <= 9; digit = bytes[++at] - ZERO)
        part = (Math.imul(part, 10) + digit) | 0;
      const decimals = at - pointAt - 1;
      if (decimals > SHORT || wholeDigits + decimals > EXACT) return -1;
      values[column] = (sign * (whole * POWERS[decimals] + part)) / POWERS[decimals];
    }
    if (++column === values.length) return at;
    if (bytes[at++] !== separator) return -1;
  }
}

export class NumberRows {
  /** The current row's first cells; NaN where one is missing. */
  readonly values: Float64Array;
  readonly #separator: number;
  readonly #point: number;
  readonly #hasMore: boolean;

  constructor({ separator, decimalComma, width }: Dialect, columns: number) {
    this.values = new Float64Array(columns);
    this.#separator = separator;
    this.#point = !decimalComma ? POINT : separator === COMMA ? -1 : COMMA;
    this.#hasMore = width > columns;
  }

  /** Moves on as `rows.next()` would, and leaves to it any row that is not plain. */
  next(rows: Records): boolean {
    const { bytes, position } = rows;
    if (position >= bytes.length) return false;
    let end = scanCells(bytes, position, this.#separator, this.#point, this.values);
    if (end >= 0 && this.#hasMore) end = bytes[end] === this.#separator ? bytes.indexOf(LF, end) : -1;
    if (end >= 0 && bytes[end] === CR) end++;
    if (end >= 0 && bytes[end] === LF) {
      rows.position = end + 1;
      rows.line = rows.nextLine++;
      return true;
    }
    if (!rows.next()) return false;
    for (let column = 0; column < this.values.length; column++) this.values[column] = numberAt(rows, column);
    return true;
  }
}
