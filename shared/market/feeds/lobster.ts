/** LOBSTER's pair of files, which have no header. Row k of the order book is the state after row k of the messages. */
import { InputError } from "../../errors.ts";
import type { Records } from "../../table/records.ts";
import { tidy } from "../book/ladder.ts";
import { Kind, type Side } from "../tape/tape.ts";
import { refineTick } from "../tape/tick.ts";
import { type BookWriter, MOST_LEVELS } from "../tape/writer.ts";
import { parseDate } from "../times.ts";
import type { Outcome, ReadPlan } from "./feed.ts";
import { Selection } from "./selection.ts";
import { idAt, numberAt, refuseCell, type Source, sizeAt } from "./source.ts";

const PRICE_SCALE = 10_000;
/** Nasdaq's tick. Stocks under a dollar show a finer one in their prices. */
const CENT = 0.01;
const LARGEST_PRICE = 1e15;
const [TIME, TYPE, ID, SIZE, PRICE, DIRECTION] = [0, 1, 2, 3, 4, 5];
/** The price of a type 7 message that ends a halt. */
const TRADING_RESUMES = 1;

/** pandas and R add a column of row numbers, with no name, when they save a table. */
const indexColumns = ({ header }: Source): number => (header?.[0] === "" ? 1 : 0);

/** Messages have six columns, or seven with the participant's id; the book has four for each level. */
export function lobsterHalf(source: Source): "messages" | "orderbook" | undefined {
  const width = source.width - indexColumns(source);
  return width === 6 || width === 7 ? "messages" : width % 4 === 0 ? "orderbook" : undefined;
}

function priceAt(row: Records, column: number): number {
  const price = numberAt(row, column);
  if (Math.abs(price) < LARGEST_PRICE) return price;
  throw refuseCell(row, column, "a price");
}

export class LobsterPair {
  readonly #plan: ReadPlan;
  readonly #priceScale: number;
  readonly #lotSize: number;
  #selection?: Selection;
  #levels?: number;

  constructor(plan: ReadPlan) {
    this.#plan = plan;
    this.#priceScale = plan.options.priceScale ?? PRICE_SCALE;
    this.#lotSize = plan.options.lotSize ?? 1;
  }

  /** A member of a zip is known by its shape. Any other file must be the half that its name says. */
  async read(source: Source): Promise<void> {
    const { name: file, isZipped } = source;
    const half = lobsterHalf(source);
    if (half === undefined || (half !== file && !isZipped)) throw misshapen(source);
    if (half === "messages" ? this.#selection : this.#levels) {
      throw new InputError(`There are two ${half} files. Send one day's pair, or its zip alone.`, { file });
    }
    await (half === "messages" ? this.#readMessages(source) : this.#readBook(source));
  }

  /** A message file without its book. */
  async readAlone(source: Source): Promise<Outcome> {
    if (lobsterHalf(source) !== "messages") throw misshapen(source);
    return this.#describe(source.name, await this.#readMessages(source));
  }

  outcome(): Outcome {
    const { messages, books } = this.#plan.writer;
    if (!this.#selection || !this.#levels) {
      const file = this.#selection ? "orderbook" : "messages";
      throw new InputError(
        `LOBSTER data need both files, and ${file} is missing. Send messages and orderbook, or their zip.`,
        { file },
      );
    }
    if (messages.rows === books.rows) return this.#describe("messages", this.#selection);
    throw new InputError(
      `LOBSTER's files are of unequal length: messages has ${messages.rows} rows and orderbook has ${books.rows}. ` +
        "Send the two files of one stock, day and depth, both whole.",
      { file: messages.rows < books.rows ? "messages" : "orderbook" },
    );
  }

  #describe(file: string, selection: Selection): Outcome {
    const { writer, options } = this.#plan;
    return {
      file,
      selection,
      format: "lobster",
      content: "levels",
      details: ["sizes", "orderCounts", "orderIds", "messages", "executions"],
      levels: this.#levels,
      priceScale: this.#priceScale,
      lotSize: this.#lotSize,
      grid: options.tick === undefined ? refineTick(writer.books.tick, CENT) : writer.books.tick,
    };
  }

  async #readMessages(source: Source): Promise<Selection> {
    const { intake, writer, options, before } = this.#plan;
    // As in AMZN_2012-06-21_34200000_57600000_message_10.csv
    const [, symbol, date = ""] = /(?:^|\/)([\w.]{1,12}?)_(\d{4}-\d\d-\d\d)_[^/]*$/.exec(source.filename) ?? [];
    const named = {
      symbol: options.symbol ?? before?.symbol ?? symbol,
      date: options.date ?? (!before && parseDate(date) > 0 ? date : undefined),
    };
    const first = indexColumns(source);
    const selection = new Selection({ time: first + TIME }, { ...options, ...named }, {}, before);
    this.#selection = selection;
    await intake.read(source, writer, (rows) => {
      while (rows.next()) this.#readMessage(rows, first, selection);
    });
    return selection;
  }

  async #readBook(source: Source): Promise<void> {
    const { intake, writer } = this.#plan;
    const first = indexColumns(source);
    const levels = Math.min(MOST_LEVELS, (source.width - first) / 4);
    this.#levels = levels;
    await intake.read(source, writer, (rows) => {
      while (rows.next()) {
        this.#readSide(rows, first, levels, writer.books.asks);
        this.#readSide(rows, first + 2, levels, writer.books.bids);
        writer.books.endRow();
      }
    });
  }

  #readMessage(row: Records, first: number, selection: Selection): void {
    const type = row.numerals[first + TYPE];
    const side = row.numerals[first + DIRECTION];
    if (!(Number.isInteger(type) && type >= Kind.Add && type <= Kind.Halt)) {
      throw refuseCell(row, first + TYPE, "LOBSTER's message type, 1 to 7");
    }
    if (side !== 1 && side !== -1 && type <= Kind.Execute)
      throw refuseCell(row, first + DIRECTION, "the direction, 1 or -1");
    if (!selection.keeps(row)) return;
    const { messages } = this.#plan.writer;
    const price = priceAt(row, first + PRICE);
    if (type === Kind.Halt)
      messages.write(selection.time, price === TRADING_RESUMES ? Kind.Resume : Kind.Halt, 0, 0, 0, 0);
    else {
      const size = tidy(this.#lotSize * sizeAt(row, first + SIZE));
      const kind = type === Kind.Add && size === 0 ? Kind.Other : type;
      messages.write(
        selection.time,
        kind,
        (Math.sign(side) || 0) as Side,
        price / this.#priceScale,
        size,
        idAt(row, first + ID),
      );
    }
  }

  #readSide(row: Records, first: number, levels: number, side: BookWriter["asks"]): void {
    for (let column = first; column < first + 4 * levels; column += 4) {
      const size = sizeAt(row, column + 1);
      if (size > 0 && !side.show(priceAt(row, column) / this.#priceScale, tidy(this.#lotSize * size))) {
        throw refuseCell(row, column, "a price worse than the level before, with columns in LOBSTER's order");
      }
    }
  }
}

function misshapen(source: Source): InputError {
  const { name: file, width } = source;
  const half = lobsterHalf(source);
  const fault = half
    ? `The file sent as ${file} has the shape of LOBSTER's ${half} file. Are messages and orderbook swapped?`
    : `The file ${file} has ${width} columns, and LOBSTER's messages have 6 and its order book 4 for each level.`;
  return new InputError(`${fault} Other feeds go as orders, quotes or data.`, { file });
}
