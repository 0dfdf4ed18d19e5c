import { Buffer } from "node:buffer";

const [NEWLINE, COMMA, MINUS, POINT, ZERO] = Buffer.from("\n,-.0");
/** Of the longest cell, with its comma. */
const CELL_BYTES = 17;

/** The four digits of each number under 10,000, the first in the lowest byte. */
const FOURS = new Int32Array(10_000).map((_, value) =>
  [1, 10, 100, 1000].reduce((word, unit) => (word << 8) | (ZERO + (Math.floor(value / unit) % 10)), 0),
);

// Each spells a whole number from `at` on, and gives the place after it.

function spellFour(view: DataView, at: number, value: number): number {
  view.setInt32(at, FOURS[value], true);
  return at + 4;
}

/** Of under 10,000, with no zeros in front. */
function spellLeading(view: DataView, at: number, value: number): number {
  const zeros = +(value < 10) + +(value < 100) + +(value < 1000);
  view.setInt32(at, FOURS[value] >> (8 * zeros), true);
  return at + 4 - zeros;
}

function spellLong(view: DataView, at: number, value: number): number {
  const higher = Math.floor(value / 1e4);
  if (higher === 0) return spellLeading(view, at, value | 0);
  return spellFour(view, spellLong(view, at, higher), (value - 1e4 * higher) | 0);
}

/** Rows of numbers as CSV, spelled straight into bytes: strings would cost more than the simulation. */
export class NumberRows {
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private length = 0;

  constructor(mostCells: number) {
    this.bytes = new Uint8Array(CELL_BYTES * mostCells);
    this.view = new DataView(this.bytes.buffer);
  }

  integer(value: number): void {
    const { view } = this;
    let at = this.length;
    if (value < 0) view.setUint8(at++, MINUS);
    const size = Math.abs(value);
    if (size < 1e4) at = spellLeading(view, at, size | 0);
    else if (size < 1e8) at = spellFour(view, spellLeading(view, at, ((size | 0) / 10_000) | 0), (size | 0) % 10_000);
    else at = spellLong(view, at, size);
    view.setUint8(at, COMMA);
    this.length = at + 1;
  }

  /** To nine decimals. */
  seconds(value: number): void {
    const nanoseconds = Math.round((value - Math.floor(value)) * 1e9);
    this.integer(Math.floor(value) + +(nanoseconds === 1e9));
    // A leading 1 keeps the zeros, and then gives way to the point.
    const point = --this.length;
    this.integer(1e9 + (nanoseconds === 1e9 ? 0 : nanoseconds));
    this.bytes[point] = POINT;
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
}
