import { Buffer } from "node:buffer";

const [NEWLINE, COMMA, MINUS, POINT, ZERO] = Buffer.from("\n,-.0");
/** Of the longest cell, with its comma. */
const CELL_BYTES = 17;

/** Rows of numbers as CSV, spelled straight into bytes: strings would cost more than the simulation. */
export class NumberRows {
  private readonly bytes: Uint8Array;
  private length = 0;

  constructor(mostCells: number) {
    this.bytes = new Uint8Array(CELL_BYTES * mostCells);
  }

  integer(value: number): void {
    if (value < 0) this.bytes[this.length++] = MINUS;
    const size = Math.abs(value);
    if (size >= 1e9) {
      this.digits(Math.floor(size / 1e9), 1);
      this.digits(size % 1e9, 9);
    } else this.digits(size, 1);
    this.bytes[this.length++] = COMMA;
  }

  /** To nine decimals. */
  seconds(value: number): void {
    const nanoseconds = Math.round((value - Math.floor(value)) * 1e9);
    this.digits(Math.floor(value) + +(nanoseconds === 1e9), 1);
    this.bytes[this.length++] = POINT;
    this.digits(nanoseconds === 1e9 ? 0 : nanoseconds, 9);
    this.bytes[this.length++] = COMMA;
  }

  endRow(): void {
    this.bytes[this.length - 1] = NEWLINE;
  }

  /** The rows since this was last asked. */
  take(): Buffer {
    const rows = Buffer.from(this.bytes.subarray(0, this.length));
    this.length = 0;
    return rows;
  }

  /** Of a whole number under 1e9, with zeros in front up to `least` of them. */
  private digits(value: number, least: number): void {
    const { bytes, length: start } = this;
    let rest = value | 0;
    const count =
      rest < 1e4
        ? 1 + +(rest >= 10) + +(rest >= 100) + +(rest >= 1000)
        : 5 + +(rest >= 1e5) + +(rest >= 1e6) + +(rest >= 1e7) + +(rest >= 1e8);
    this.length += Math.max(count, least);
    for (let at = this.length - 1; at >= start; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = ZERO + rest - 10 * tens;
      rest = tens;
    }
  }
}
