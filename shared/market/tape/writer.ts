import { discard } from "../../memory.ts";
import { allWithin, changedSpans, withoutRepeats } from "../../numerics/simd/columns.ts";
import type { LevelColumns } from "../book/ladder.ts";
import { BLOCK_ROWS, joinBlock, SHOWS_ASK, SHOWS_BID } from "./block.ts";
import type { BookRows } from "./book-rows.ts";
import { type Packable, packColumns } from "./packing.ts";
import { type MemoryTape, MOST_LEVELS, type Side, TAPE_VERSION, type TapeInfo, tapeOf } from "./tape.ts";
import { PriceGrid } from "./tick.ts";

/** A live feed has a writer for each batch, though it be of one row, so the columns of the last are used again. */
const spareColumns: Float64Array[] = [];
const MOST_SPARE = 16;

/** The messages' or the books' half of each block so far. */
class HalfWriter {
  /** Those that wait for their other half. */
  readonly halves: Uint8Array[] = [];
  rows = 0;
  bytes = 0;
  #packedRows = 0;
  readonly #borrowed: Float64Array[] = [];
  readonly #onPacked?: () => void;

  constructor(onPacked?: () => void) {
    this.#onPacked = onPacked;
  }

  /** Nothing more may be written. */
  release(): void {
    for (const column of this.#borrowed.splice(0)) {
      if (spareColumns.length < MOST_SPARE) spareColumns.push(column.fill(0, 0, this.rows));
    }
  }

  protected blockColumns(count: number): Float64Array[] {
    const columns = Array.from({ length: count }, () => spareColumns.pop() ?? new Float64Array(BLOCK_ROWS));
    this.#borrowed.push(...columns);
    return columns;
  }

  /** The rows of the block that is being written. */
  protected get waiting(): number {
    return this.rows - this.#packedRows;
  }

  protected pack(columns: readonly Packable[]): void {
    if (this.waiting === 0) return;
    const half = packColumns(columns);
    this.halves.push(half);
    this.bytes += half.length;
    this.#packedRows = this.rows;
    this.#onPacked?.();
  }
}

/** The messages of a tape, packed a block at a time. */
class MessageWriter extends HalfWriter {
  readonly #columns = this.blockColumns(6);
  /** Some row of this block tells more than its time. */
  #hasDetail = false;

  /** Time in ns and never less than the last; a `Kind`; price in currency. */
  write(time: number, kind: number, side: Side, price: number, size: number, id: number): void {
    const columns = this.#columns;
    const row = this.rows++ % BLOCK_ROWS;
    this.#hasDetail = true;
    columns[0][row] = time;
    columns[1][row] = kind;
    columns[2][row] = side;
    columns[3][row] = price;
    columns[4][row] = size;
    columns[5][row] = id;
    if (row === BLOCK_ROWS - 1) this.flush();
  }

  /** Many rows' columns, in the order of `write`. */
  append(columns: readonly Float64Array[], count: number): void {
    for (let from = 0; from < count; ) {
      const to = Math.min(count, from + BLOCK_ROWS - this.waiting);
      for (const [j, column] of columns.entries()) this.#columns[j].set(column.subarray(from, to), this.waiting);
      this.#hasDetail ||= columns.length > 1;
      this.rows += to - from;
      from = to;
      if (this.waiting === BLOCK_ROWS) this.flush();
    }
  }

  /** Rows that tell nothing but their time, as quotes do. */
  appendTimes(times: Float64Array, count: number): void {
    this.append([times], count);
  }

  flush(): void {
    const { waiting } = this;
    this.pack(this.#columns.map((column, j) => (j === 0 || this.#hasDetail ? column.subarray(0, waiting) : waiting)));
    if (this.#hasDetail) for (const column of this.#columns) column.fill(0, 0, waiting);
    this.#hasDetail = false;
  }
}

/** One side's quote in each row of a block. A row that shows none repeats the last price, which packs best. */
class QuotedSide {
  readonly columns: readonly Float64Array[];
  readonly #flag: number;
  #lastPrice = 0;
  #wasHidden = true;

  constructor(flag: number, columns: readonly Float64Array[]) {
    this.columns = columns;
    this.#flag = flag;
  }

  /** Takes the level's rows `from` to `to` as the block's rows from `at`, and clears its flag in those that lack it. */
  append(level: LevelColumns, from: number, to: number, at: number, shown: Float64Array, grid: PriceGrid): void {
    const [prices, sizes, orders] = this.columns;
    const { price, size } = level;
    prices.set(price.subarray(from, to), at);
    sizes.set(size.subarray(from, to), at);
    orders.set(level.orders.subarray(from, to), at);
    const areAllShown = allWithin(size.subarray(from, to), Number.MIN_VALUE, Infinity);
    for (let row = from; row < to; ) {
      const first = row;
      if (areAllShown) row = to;
      else while (row < to && size[row] > 0) row++;
      if (row > first) this.#addMoves(price.subarray(first, row), grid);
      for (; row < to && !(size[row] > 0); row++) {
        shown[at + row - from] -= this.#flag;
        prices[at + row - from] = this.#lastPrice;
        this.#wasHidden = true;
      }
    }
  }

  /** A price counts toward the tick each time that it comes onto the book. */
  #addMoves(prices: Float64Array, grid: PriceGrid): void {
    const standsOn = !this.#wasHidden && prices[0] === this.#lastPrice;
    grid.addAll(withoutRepeats(prices).subarray(standsOn ? 1 : 0));
    this.#lastPrice = prices[prices.length - 1];
    this.#wasHidden = false;
  }
}

/** One side of the book in the row being written, and in the row before: price, size and orders, level by level. */
class ShownSide {
  now = new Float64Array(3 * MOST_LEVELS);
  before = new Float64Array(3 * MOST_LEVELS);
  length = 0;
  lengthBefore = 0;
  /** Times a price, this is larger the worse the price is. */
  readonly worse: number;

  constructor(worse: number) {
    this.worse = worse;
  }

  /** Adds the next level, best first, and says whether its price is worse than the last, as it must be. */
  show(price: number, size: number, orders = 0): boolean {
    const { now, length } = this;
    now[length] = price;
    now[length + 1] = size;
    now[length + 2] = orders;
    this.length += 3;
    return length === 0 || this.worse * (price - now[length - 3]) > 0;
  }

  /** Ends the row, and gives its best level as a batch of one. */
  takeBest(): LevelColumns {
    const best = this.now.slice(0, 3).fill(0, this.length);
    this.length = 0;
    return { price: best.subarray(0, 1), size: best.subarray(1, 2), orders: best.subarray(2) };
  }

  endRow(): void {
    const spare = this.before;
    this.before = this.now;
    this.now = spare;
    this.lengthBefore = this.length;
    this.length = 0;
  }
}

/** One side of a batch of books. Most rows change a level or none, so only those that changed are compared. */
class SideRows {
  readonly #levels: readonly LevelColumns[];
  /** For each row, the levels outside which it is the same as the row above. */
  readonly #starts: Uint8Array;
  readonly #ends: Uint8Array;

  constructor(levels: readonly LevelColumns[], rows: number) {
    const columns = levels.map(({ price, size, orders }) => [price, size, orders]);
    const { starts, ends } = changedSpans(columns, rows);
    [this.#levels, this.#starts, this.#ends] = [levels, starts, ends];
  }

  /** Shows a row's changed levels or all of them, and first the same levels of the row that it `follows`. */
  show(side: ShownSide, row: number, isWhole: boolean, follows: boolean): void {
    const start = isWhole ? 0 : this.#starts[row];
    const end = isWhole ? this.#levels.length : this.#ends[row];
    if (follows) {
      this.#showLevels(side, row - 1, start, end);
      side.endRow();
    }
    this.#showLevels(side, row, start, end);
  }

  #showLevels(side: ShownSide, row: number, start: number, end: number): void {
    for (let level = start; level < end; level++) {
      const { price, size, orders } = this.#levels[level];
      if (size[row] > 0) side.show(price[row], size[row], orders[row]);
    }
  }
}

/**
 * The books of a tape, kept as each row's changes, or as its quote if the feed shows one level. Either append batches
 * of rows, or show each side's levels and then end the row.
 */
export class BookWriter extends HalfWriter {
  readonly asks = new ShownSide(1);
  readonly bids = new ShownSide(-1);
  readonly grid = new PriceGrid();
  readonly #askChanges = this.blockColumns(1)[0];
  readonly #bidChanges = this.blockColumns(1)[0];
  #changes = Array.from({ length: 3 }, () => new Float64Array());
  #changeCount = 0;
  #quotes?: { readonly shown: Float64Array; readonly sides: readonly QuotedSide[] };

  /** What a block's changes take before they are packed, and again when a replay unpacks them. */
  get workingBytes(): number {
    return 3 * this.#changes[0].byteLength;
  }

  append({ levels, askDepth, rows }: BookRows): void {
    if (askDepth === 1 && levels.length === 2 && (this.#quotes || this.waiting === 0)) {
      this.#appendQuotes(levels, rows);
      return;
    }
    const [asks, bids] = [levels.slice(0, askDepth), levels.slice(askDepth)].map((side) => new SideRows(side, rows));
    for (let row = 0; row < rows; row++) {
      // The book is held whole from one batch to the next, and written whole at the start of a block.
      const isWhole = row === 0 || row === rows - 1 || this.waiting === 0 || this.#quotes !== undefined;
      const follows = row > 0 && this.waiting > 0 && !this.#quotes;
      asks.show(this.asks, row, isWhole, follows);
      bids.show(this.bids, row, isWhole, follows);
      this.endRow();
    }
  }

  endRow(): void {
    if (this.#quotes) {
      this.#appendQuotes([this.asks.takeBest(), this.bids.takeBest()], 1);
      return;
    }
    const row = this.rows++ % BLOCK_ROWS;
    if (this.#changeCount + 4 * MOST_LEVELS > this.#changes[0].length) this.#grow();
    this.#askChanges[row] = this.#compare(this.asks);
    this.#bidChanges[row] = this.#compare(this.bids);
    if (row === BLOCK_ROWS - 1) this.flush();
  }

  flush(): void {
    const byRow = (column: Float64Array): Float64Array => column.subarray(0, this.waiting);
    if (this.#quotes) {
      const { shown, sides } = this.#quotes;
      this.pack([shown, ...sides.flatMap(({ columns }) => columns)].map(byRow));
      return;
    }
    const changes = this.#changes.map((column) => column.subarray(0, this.#changeCount));
    this.pack([byRow(this.#askChanges), byRow(this.#bidChanges), ...changes]);
    this.#changeCount = this.asks.lengthBefore = this.bids.lengthBefore = 0;
  }

  #appendQuotes(levels: readonly LevelColumns[], rows: number): void {
    this.#quotes ??= {
      shown: this.blockColumns(1)[0],
      sides: [SHOWS_ASK, SHOWS_BID].map((flag) => new QuotedSide(flag, this.blockColumns(3))),
    };
    const { shown, sides } = this.#quotes;
    for (let from = 0; from < rows; ) {
      const to = Math.min(rows, from + BLOCK_ROWS - this.waiting);
      shown.fill(SHOWS_ASK + SHOWS_BID, this.waiting, this.waiting + to - from);
      for (const [j, side] of sides.entries()) side.append(levels[j], from, to, this.waiting, shown, this.grid);
      this.rows += to - from;
      from = to;
      if (this.waiting === BLOCK_ROWS) this.flush();
    }
  }

  /** Merges the side's two rows by price, records what differs, and counts it. */
  #compare(side: ShownSide): number {
    const { now, before, length, lengthBefore, worse } = side;
    const earlier = this.#changeCount;
    for (let i = 0, k = 0; i < length || k < lengthBefore; ) {
      const order = i === length ? 1 : k === lengthBefore ? -1 : worse * (now[i] - before[k]);
      if (order > 0) this.#record(before[k], 0, 0);
      else if (order < 0 || now[i + 1] !== before[k + 1] || now[i + 2] !== before[k + 2]) {
        this.#record(now[i], now[i + 1], now[i + 2]);
      }
      if (order < 0) this.grid.add(now[i]);
      if (order <= 0) i += 3;
      if (order >= 0) k += 3;
    }
    side.endRow();
    return this.#changeCount - earlier;
  }

  #record(price: number, size: number, orders: number): void {
    const at = this.#changeCount++;
    this.#changes[0][at] = price;
    this.#changes[1][at] = size;
    this.#changes[2][at] = orders;
  }

  #grow(): void {
    this.#changes = this.#changes.map((column) => {
      const larger = new Float64Array(Math.max(2 * column.length, 8 * MOST_LEVELS));
      larger.set(column);
      return larger;
    });
  }
}

/** Writes a tape. Messages and books pair up row by row, and either may be written first, as LOBSTER's files are. */
export class TapeWriter {
  readonly messages = new MessageWriter(() => this.#joinPair());
  readonly books = new BookWriter(() => this.#joinPair());
  readonly #blocks: Uint8Array[] = [];

  get bytes(): number {
    return this.messages.bytes + this.books.bytes;
  }

  discard(): void {
    discard([...this.#blocks.splice(0), ...this.messages.halves.splice(0), ...this.books.halves.splice(0)]);
  }

  finish(info: Omit<TapeInfo, "version">): MemoryTape {
    const { messages, books } = this;
    messages.flush();
    books.flush();
    messages.release();
    books.release();
    while (messages.halves.length > 0) this.#join();
    return tapeOf({ version: TAPE_VERSION, ...info }, this.#blocks.splice(0));
  }

  #joinPair(): void {
    if (this.messages.halves.length > 0 && this.books.halves.length > 0) this.#join();
  }

  /** Each half is let go as it is joined, so that the tape is never held twice and the next half has its memory. */
  #join(): void {
    const halves = [this.messages, this.books].flatMap((writer) => writer.halves.splice(0, 1));
    this.#blocks.push(joinBlock(halves[0], halves[1]));
    discard(halves);
  }
}
