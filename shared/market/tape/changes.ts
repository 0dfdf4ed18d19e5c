/** A book of several levels is kept as each row's changes from the row before. */
import { changedSpans, type Spans } from "../../numerics/simd/columns.ts";
import type { LevelColumns } from "../book/ladder.ts";
import { type BookRows, LEVEL_FIELDS } from "./book-rows.ts";
import { MOST_LEVELS } from "./tape.ts";
import type { PriceGrid } from "./tick.ts";

/** Two rows of one side, each a range of cells. A level is its price, size and orders, `stride` cells apart. */
export class RowPair {
  /** Times a price, this is larger the worse the price is. */
  readonly worse: number;
  readonly cells: Float64Array;
  readonly stride: number;
  now = 0;
  nowEnd = 0;
  before = 0;
  beforeEnd = 0;

  constructor(worse: number, cells: Float64Array, stride: number) {
    this.worse = worse;
    this.cells = cells;
    this.stride = stride;
  }
}

const ROW_CELLS = LEVEL_FIELDS * MOST_LEVELS;

/** One side of the row being written, shown a level at a time, and of the row before. */
export class ShownSide extends RowPair {
  constructor(worse: number) {
    super(worse, new Float64Array(2 * ROW_CELLS), 1);
  }

  /** Adds the next level, best first. */
  show(price: number, size: number, orders: number): void {
    const { cells, nowEnd: at } = this;
    cells[at] = price;
    cells[at + 1] = size;
    cells[at + 2] = orders;
    this.nowEnd += LEVEL_FIELDS;
  }

  /** Ends the row, and gives its best level as a batch of one. */
  takeBest(): LevelColumns {
    const best = this.cells.slice(this.now, this.now + LEVEL_FIELDS).fill(0, this.nowEnd - this.now);
    this.nowEnd = this.now;
    return { price: best.subarray(0, 1), size: best.subarray(1, 2), orders: best.subarray(2) };
  }

  endRow(): void {
    this.before = this.now;
    this.beforeEnd = this.nowEnd;
    this.now = this.nowEnd = ROW_CELLS - this.now;
  }

  /** The next row starts from an empty book. */
  forget(): void {
    this.beforeEnd = this.before;
  }
}

/** One side of a batch of books. Most rows change a level or none, so only those that changed are compared. */
export class BatchSide extends RowPair {
  readonly #levels: readonly LevelColumns[];
  readonly #firstLevel: number;
  readonly #spans: Spans;

  constructor(worse: number, { cells, stride, levels, rows }: BookRows, firstLevel: number, endLevel: number) {
    super(worse, cells, stride);
    this.#levels = levels.slice(firstLevel, endLevel);
    this.#firstLevel = firstLevel;
    const columns = this.#levels.map(({ price, size, orders }) => [price, size, orders]);
    this.#spans = changedSpans(columns, rows);
  }

  /** The row and the one above it, less the levels at either end that are the same in both. */
  at(row: number): RowPair {
    const step = LEVEL_FIELDS * this.stride;
    this.now = row + step * (this.#firstLevel + this.#spans.starts[row]);
    this.nowEnd = row + step * (this.#firstLevel + this.#spans.ends[row]);
    this.before = this.now - 1;
    this.beforeEnd = this.nowEnd - 1;
    return this;
  }

  show(row: number, side: ShownSide): void {
    for (const { price, size, orders } of this.#levels)
      if (size[row] > 0) side.show(price[row], size[row], orders[row]);
  }
}

/** A block's changes so far. A level that has gone has a size of 0. */
export class Changes {
  #prices = new Float64Array();
  #sizes = new Float64Array();
  #orders = new Float64Array();
  #count = 0;

  get bytes(): number {
    return LEVEL_FIELDS * this.#prices.byteLength;
  }

  /** Merges the two rows by price, records what differs, and counts it. A price that is new counts toward the tick. */
  add({ worse, cells, stride, now, nowEnd, before, beforeEnd }: RowPair, grid: PriceGrid): number {
    if (this.#count + 2 * MOST_LEVELS > this.#prices.length) this.#grow();
    const step = LEVEL_FIELDS * stride;
    const earlier = this.#count;
    for (let i = now, k = before; i < nowEnd || k < beforeEnd; ) {
      if (i < nowEnd && !(cells[i + stride] > 0)) i += step;
      else if (k < beforeEnd && !(cells[k + stride] > 0)) k += step;
      else {
        const order = i >= nowEnd ? 1 : k >= beforeEnd ? -1 : worse * (cells[i] - cells[k]);
        if (order > 0) this.#record(cells[k], 0, 0);
        else if (
          order < 0 ||
          cells[i + stride] !== cells[k + stride] ||
          cells[i + 2 * stride] !== cells[k + 2 * stride]
        ) {
          this.#record(cells[i], cells[i + stride], cells[i + 2 * stride]);
        }
        if (order < 0) grid.add(cells[i]);
        if (order <= 0) i += step;
        if (order >= 0) k += step;
      }
    }
    return this.#count - earlier;
  }

  /** The prices, sizes and orders, which last until the next change. */
  take(): Float64Array[] {
    const columns = [this.#prices, this.#sizes, this.#orders].map((column) => column.subarray(0, this.#count));
    this.#count = 0;
    return columns;
  }

  #record(price: number, size: number, orders: number): void {
    const at = this.#count++;
    this.#prices[at] = price;
    this.#sizes[at] = size;
    this.#orders[at] = orders;
  }

  #grow(): void {
    [this.#prices, this.#sizes, this.#orders] = [this.#prices, this.#sizes, this.#orders].map((column) => {
      const larger = new Float64Array(Math.max(2 * column.length, 8 * MOST_LEVELS));
      larger.set(column);
      return larger;
    });
  }
}
