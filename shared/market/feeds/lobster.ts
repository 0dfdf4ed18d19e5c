/** LOBSTER's pair of files, which have no header. Row k of the order book is the state after row k of the messages. */
import { InputError } from "../../errors.ts";
import { allWithin } from "../../numerics/simd/columns.ts";
import { parseDate } from "../../table/times.ts";
import type { NumberColumn } from "../../table/typed-columns.ts";
import { type LevelColumns, tidy } from "../book/ladder.ts";
import { SECOND } from "../clock.ts";
import { BookRows } from "../tape/book-rows.ts";
import { Kind, MOST_LEVELS } from "../tape/tape.ts";
import { refineTick } from "../tape/tick.ts";
import { Cells } from "./cells.ts";
import { timeGoesBack } from "./day.ts";
import type { Outcome, ReadPlan } from "./feed.ts";
import type { MarketFile } from "./intake.ts";
import { noRows } from "./selection.ts";
import { areTidy } from "./units.ts";

const PRICE_SCALE = 10_000;
/** Nasdaq's tick. Stocks under a dollar show a finer one in their prices. */
const CENT = 0.01;
const LARGEST = 1e15;
/** Up to here a double holds seconds to well within a nanosecond. */
const LATEST_SECONDS = 1e6;
const [TIME, TYPE, ID, SIZE, PRICE, DIRECTION] = [0, 1, 2, 3, 4, 5];
const WORSE_PRICE = "a price, worse than that of the level before";
const AS_IT_CAME = "Send LOBSTER's file as it came.";
/** The price of a type 7 message that ends a halt. */
const TRADING_RESUMES = 1;

/** pandas and R add a column of row numbers, with no name, when they save a table. */
const indexColumns = ({ header }: MarketFile): number => (header?.[0] === "" ? 1 : 0);

/** Without row numbers, or the empty last column that a separator at the end of each line makes. */
function widthOf(source: MarketFile): number {
  const { width, sample } = source;
  return width - indexColumns(source) - (sample.length > 0 && sample.every((cells) => !cells[width - 1]) ? 1 : 0);
}

/** Messages have six columns, or seven with the participant's id; the book has four for each level. */
export function lobsterHalf(source: MarketFile): "messages" | "orderbook" | undefined {
  const width = widthOf(source);
  return width === 6 || width === 7 ? "messages" : width % 4 === 0 ? "orderbook" : undefined;
}

/** Of a file that came with no name for its part. Other files have these widths too, so most first rows must fit. */
export function lobsterHalfByRows(source: MarketFile): "messages" | "orderbook" | undefined {
  const isMessage = (row: number[]): boolean =>
    Number.isInteger(row[TYPE]) && row[TYPE] >= 1 && row[TYPE] <= 7 && Math.abs(row[DIRECTION]) === 1;
  const isBook = (row: number[]): boolean => {
    const [ask, askSize, bid, bidSize] = row;
    return row.every(Number.isInteger) && ask >= bid && (ask < 10 * bid || askSize === 0 || bidSize === 0);
  };
  const half = lobsterHalf(source);
  const rows = source.sample.map((cells) => cells.slice(indexColumns(source)).slice(0, widthOf(source)).map(Number));
  return 2 * rows.filter(half === "messages" ? isMessage : isBook).length > rows.length ? half : undefined;
}

function firstColumns(source: MarketFile, cells: Cells, length: number): NumberColumn[] {
  return Array.from({ length }, (_, column) => cells.numbers(indexColumns(source) + column));
}

export class LobsterPair {
  readonly #plan: ReadPlan;
  readonly #priceScale: number;
  readonly #lotSize: number;
  /** Of the message file, once it has been met. */
  #filename?: string;
  #levels?: number;
  #first = Number.NaN;
  #last = -Infinity;

  constructor(plan: ReadPlan) {
    this.#plan = plan;
    this.#priceScale = plan.options.priceScale ?? PRICE_SCALE;
    this.#lotSize = plan.options.lotSize ?? 1;
    this.#first = plan.before?.first ?? this.#first;
    this.#last = plan.before?.last ?? this.#last;
  }

  /** A member of a zip is known by its shape. Any other file must be the half that its name says. */
  async read(source: MarketFile): Promise<void> {
    const { name: file, isZipped } = source;
    const half = lobsterHalf(source);
    if (half === undefined || (half !== file && !isZipped)) throw misshapen(source);
    if ((half === "messages" ? this.#filename : this.#levels) !== undefined) {
      throw new InputError(`There are two ${half} files. Send one day's pair, or its zip alone.`, { file });
    }
    await (half === "messages" ? this.#readMessages(source) : this.#readBook(source));
  }

  /** A message file without its book. */
  async readAlone(source: MarketFile): Promise<Outcome> {
    if (lobsterHalf(source) !== "messages") throw misshapen(source);
    await this.#readMessages(source);
    return this.#describe(source.name);
  }

  outcome(): Outcome {
    const { messages, books } = this.#plan.writer;
    if (this.#filename === undefined || this.#levels === undefined) {
      const file = this.#levels === undefined ? "orderbook" : "messages";
      const remedy = "Send messages and orderbook, or their zip.";
      throw new InputError(`LOBSTER data need both files, and ${file} is missing. ${remedy}`, { file });
    }
    if (messages.rows === books.rows) return this.#describe("messages");
    throw new InputError(
      `LOBSTER's files are of unequal length: messages has ${messages.rows} rows and orderbook has ${books.rows}. ` +
        "Send the two files of one stock, day and depth, both whole.",
      { file: messages.rows < books.rows ? "messages" : "orderbook" },
    );
  }

  #describe(file: string): Outcome {
    const { writer, options, before } = this.#plan;
    // As in AMZN_2012-06-21_34200000_57600000_message_10.csv
    const [, ticker, date = ""] = /(?:^|\/)([\w.]{1,12}?)_(\d{4}-\d\d-\d\d)_[^/]*$/.exec(this.#filename ?? "") ?? [];
    const day = before ? before.day : parseDate(options.date ?? date) || undefined;
    const [symbol, venue] = [options.symbol ?? before?.symbol ?? ticker, options.venue].map((name) => name?.toString());
    const { timeZone } = options;
    const timing = { clock: "local", day, first: this.#first, last: this.#last, symbol, venue, timeZone } as const;
    return {
      file,
      timing,
      emptiness: () => noRows(file),
      format: "lobster",
      content: "levels",
      details: ["sizes", "orderCounts", "orderIds", "messages", "executions"],
      levels: this.#levels,
      priceScale: this.#priceScale,
      lotSize: this.#lotSize,
      grid: options.tick === undefined ? refineTick(writer.books.grid.tick, CENT) : writer.books.grid.tick,
    };
  }

  async #readMessages(source: MarketFile): Promise<void> {
    const cells = new Cells(source);
    const columns = firstColumns(source, cells, DIRECTION + 1);
    this.#filename = source.filename;
    await this.#plan.intake.read(cells, this.#plan.writer, ({ rows }) => this.#writeMessages(cells, columns, rows));
  }

  async #readBook(source: MarketFile): Promise<void> {
    const { intake, writer } = this.#plan;
    const cells = new Cells(source);
    const depth = Math.min(MOST_LEVELS, widthOf(source) / 4);
    const columns = firstColumns(source, cells, 4 * depth);
    const shown = new BookRows(depth, depth);
    // A row has the ask's price and size, then the bid's, for one level after another.
    const priceColumn = (level: number): number => (level < depth ? 4 * level : 4 * (level - depth) + 2);
    this.#levels = depth;
    await intake.read(cells, writer, ({ rows }) => {
      shown.begin(rows);
      for (const [level, into] of shown.levels.entries()) {
        this.#show(cells, columns[priceColumn(level)], columns[priceColumn(level) + 1], rows, into);
      }
      const odd = shown.firstOutOfOrder();
      if (odd) throw cells.refuse(odd.row, columns[priceColumn(odd.level)], WORSE_PRICE, AS_IT_CAME);
      writer.books.append(shown);
    });
  }

  #writeMessages(cells: Cells, columns: readonly NumberColumn[], rows: number): void {
    const [times, types, ids, sizes, prices, sides] = columns.map(({ values }) => values);
    const refuse = (row: number, column: number, expected: string): InputError =>
      cells.refuse(row, columns[column], expected, AS_IT_CAME);
    const [lotSize, priceScale] = [this.#lotSize, this.#priceScale];
    let last = this.#last;
    for (let row = 0; row < rows; row++) {
      const type = types[row];
      if (!(times[row] >= 0 && times[row] < LATEST_SECONDS)) throw refuse(row, TIME, "seconds after midnight");
      if (!(type >= Kind.Add && type <= Kind.Halt && (type | 0) === type))
        throw refuse(row, TYPE, "a message type from 1 to 7");
      if (!(Math.abs(ids[row]) <= Number.MAX_SAFE_INTEGER)) throw refuse(row, ID, "an order's id");
      if (!(sizes[row] >= 0 && sizes[row] < LARGEST)) throw refuse(row, SIZE, "a size of zero or more");
      if (!(Math.abs(prices[row]) < LARGEST)) throw refuse(row, PRICE, "a price");
      if (Math.abs(sides[row]) !== 1 && !(sides[row] === 0 && type > Kind.Execute))
        throw refuse(row, DIRECTION, "a direction of 1 or -1");
      const time = Math.round(times[row] * SECOND);
      if (time < last) throw timeGoesBack(last - time, cells.place(row));
      times[row] = last = time;
      sizes[row] = tidy(lotSize * sizes[row]);
      if (sizes[row] === 0 && type === Kind.Add) types[row] = Kind.Other;
      if (type === Kind.Halt) {
        if (prices[row] === TRADING_RESUMES) types[row] = Kind.Resume;
        sides[row] = prices[row] = sizes[row] = ids[row] = 0;
      } else prices[row] /= priceScale;
    }
    if (rows > 0 && Number.isNaN(this.#first)) this.#first = times[0];
    this.#last = last;
    this.#plan.writer.messages.append([times, types, sides, prices, sizes, ids], rows);
  }

  #show(cells: Cells, prices: NumberColumn, sizes: NumberColumn, rows: number, into: LevelColumns): void {
    const [price, size] = [prices.values.subarray(0, rows), sizes.values.subarray(0, rows)];
    divide(price, this.#priceScale, into.price);
    into.size.set(size);
    if (this.#lotSize === 1 && areTidy(size) && allWithin(price, 1 - LARGEST, LARGEST - 1)) return;
    for (let row = 0; row < rows; row++) {
      if (!(size[row] >= 0 && size[row] < LARGEST))
        throw cells.refuse(row, sizes, "a size of zero or more", AS_IT_CAME);
      if (size[row] > 0 && !(Math.abs(price[row]) < LARGEST)) throw cells.refuse(row, prices, WORSE_PRICE, AS_IT_CAME);
      into.size[row] = tidy(this.#lotSize * size[row]);
    }
  }
}

function divide(values: Float64Array, divisor: number, into: Float64Array): void {
  for (let row = 0, rows = values.length; row < rows; row++) into[row] = values[row] / divisor;
}

function misshapen(source: MarketFile): InputError {
  const { name: file, width } = source;
  const half = lobsterHalf(source);
  const fault = half
    ? `The file sent as ${file} has the shape of LOBSTER's ${half} file. Are messages and orderbook swapped?`
    : `The file ${file} has ${width} columns, and LOBSTER's messages have 6 and its order book 4 for each level.`;
  return new InputError(`${fault} Other feeds go as orders, quotes or data.`, { file });
}
