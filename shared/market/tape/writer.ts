import { discard } from "../../memory.ts";
import { allWithin, withoutRepeats } from "../../numerics/simd/columns.ts";
import type { LevelColumns } from "../book/ladder.ts";
import { BLOCK_ROWS, joinBlock, SHOWS_ASK, SHOWS_BID } from "./block.ts";
import type { BookRows } from "./book-rows.ts";
import { BatchSide, Changes, type RowPair, ShownSide } from "./changes.ts";
import { type Packable, packColumns } from "./packing.ts";
import { type MemoryTape, type Side, TAPE_VERSION, type TapeInfo, tapeOf } from "./tape.ts";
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
  readonly #changes = new Changes();
  #quotes?: { readonly shown: Float64Array; readonly sides: readonly QuotedSide[] };

  /** What a block's changes take before they are packed, and again when a replay unpacks them. */
  get workingBytes(): number {
    return this.#changes.bytes;
  }

  append(batch: BookRows): void {
    const { levels, askDepth, rows } = batch;
    if (askDepth === 1 && levels.length === 2 && (this.#quotes || this.waiting === 0)) {
      this.#appendQuotes(levels, rows);
      return;
    }
    const asks = new BatchSide(this.asks.worse, batch, 0, askDepth);
    const bids = new BatchSide(this.bids.worse, batch, askDepth, levels.length);
    for (let row = 0; row < rows; row++) {
      // The book is written whole at the start of a block, and held whole from one batch to the next.
      const follows = row > 0 && this.waiting > 0 && !this.#quotes;
      if (!follows || row === rows - 1) {
        asks.show(row, this.asks);
        bids.show(row, this.bids);
      }
      if (follows) this.#addRow(asks.at(row), bids.at(row));
      else this.endRow();
    }
  }

  endRow(): void {
    if (this.#quotes) this.#appendQuotes([this.asks.takeBest(), this.bids.takeBest()], 1);
    else this.#addRow(this.asks, this.bids);
  }

  flush(): void {
    const byRow = (column: Float64Array): Float64Array => column.subarray(0, this.waiting);
    if (this.#quotes) {
      const { shown, sides } = this.#quotes;
      this.pack([shown, ...sides.flatMap(({ columns }) => columns)].map(byRow));
      return;
    }
    this.pack([byRow(this.#askChanges), byRow(this.#bidChanges), ...this.#changes.take()]);
    this.asks.forget();
    this.bids.forget();
  }

  #addRow(asks: RowPair, bids: RowPair): void {
    const row = this.rows++ % BLOCK_ROWS;
    this.#askChanges[row] = this.#changes.add(asks, this.grid);
    this.#bidChanges[row] = this.#changes.add(bids, this.grid);
    this.asks.endRow();
    this.bids.endRow();
    if (row === BLOCK_ROWS - 1) this.flush();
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
