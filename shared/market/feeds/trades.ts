/** Trades beside quotes, in the same file or their own. They wait in the carry until the quotes reach their times. */
import type { NumberColumn } from "../../table/typed-columns.ts";
import { ASK, BID, Kind, type Side } from "../tape/tape.ts";
import { TapeWriter } from "../tape/writer.ts";
import { Cells, type Words } from "./cells.ts";
import { TradingDay } from "./day.ts";
import type { Mixture, Reading, ReadPlan } from "./feed.ts";
import { Header } from "./header.ts";
import type { MarketFile } from "./intake.ts";
import { ALL_VENUES, type FeedOptions, type Role } from "./options.ts";
import { Selection } from "./selection.ts";
import { TRADE_WORD } from "./side-words.ts";
import { Units } from "./units.ts";

/** A trade names the aggressor, and the tape the side that it met. "Bid" may mean either, so the quotes sign it. */
const sideMet = (word: string): Side =>
  /^(buy(er)?|b|\+?1)$/i.test(word) ? ASK : /^(sell(er)?|s|a|-1)$/i.test(word) ? BID : 0;
const sideOfMaker = (isBuyer: string): Side => (/^(t|1)/i.test(isBuyer) ? BID : /^(f|0)/i.test(isBuyer) ? ASK : 0);

/** TAQ's sale conditions. M and Q repeat an official close or open, and O, 5 and 6 are the auctions themselves. */
const kindOfSale = (conditions: string): Kind =>
  /[MQ9]/.test(conditions) ? Kind.Other : /[O56]/.test(conditions) ? Kind.Auction : Kind.Trade;
/** TAQ's correction indicator is above 1 for a trade that was cancelled, and for the record of a correction. */
const isCancelled = (indicator: string): boolean => Number(indicator) > 1;

/** Level updates have a price, a size and a side too, but their sides are the book's, or some sizes are 0. */
export function holdsTrades(header: Header): boolean {
  const cells = (role: Role): string[] => header.sampleOf(header.columnOf(role));
  const ofBook: Role[] = ["bid", "ask", "bids", "action", "snapshot"];
  return (
    header.plays("price", "size") &&
    !ofBook.some((role) => header.plays(role)) &&
    !cells("side").some((side) => /bid|ask|offer/i.test(side)) &&
    !cells("size").some((size) => Number.parseFloat(size) === 0)
  );
}

/** About what a trade takes while it waits. */
const TRADE_BYTES = 24;

export class TradeRows {
  readonly #reading: Reading;
  readonly #writer = new TapeWriter();
  readonly #selection: Selection;
  readonly #isTrade?: (row: number) => boolean;
  readonly #units: Units;
  readonly #prices: NumberColumn;
  readonly #sizes: NumberColumn;
  readonly #sides?: Words<Side>;
  readonly #kinds?: Words<Kind>;
  readonly #cancelled?: Words<boolean>;

  constructor(reading: Reading, isTrade?: (row: number) => boolean) {
    const { header, cells, source, format, carry } = reading;
    const words = <Meaning>(names: string, meaningOf: (word: string) => Meaning): Words<Meaning> | undefined => {
      const index = header.findAny(names);
      return index === undefined ? undefined : cells.words(index, meaningOf);
    };
    const { symbol, venue, lotSize } = reading.options;
    const options: FeedOptions = {
      ...reading.options,
      symbol: header.plays("symbol") ? symbol : undefined,
      venue: header.plays("venue") ? (venue ?? ALL_VENUES) : undefined,
      // TAQ's quotes may be in round lots, and its trades are in shares.
      lotSize: format === "taq" ? 1 : lotSize,
    };
    const before = carry.trades?.info;
    const times = { ...header.timeColumns(options, before), decimalComma: source.decimalComma };
    const day = new TradingDay(cells, times, options, { isStream: true }, before);
    const side = header.optional("side");
    this.#reading = reading;
    this.#selection = new Selection(cells, day, options, header, before);
    this.#isTrade = isTrade;
    this.#units = new Units({ ...reading, options, before });
    this.#prices = cells.numbers(header.required("price"));
    this.#sizes = cells.numbers(header.required("size"));
    this.#sides = side === undefined ? words("isbuyermaker buyermaker", sideOfMaker) : cells.words(side, sideMet);
    if (format !== "taq") return;
    this.#kinds = words("trscond salecondition cond", kindOfSale);
    this.#cancelled = words("trcorr tradecorrectionindicator corr", isCancelled);
  }

  /** Takes a batch of so many rows. */
  read(rows: number): void {
    const { count, kept, times } = this.#selection.keep(rows, this.#isTrade);
    for (let k = 0; k < count; k++) {
      const row = kept[k];
      const price = this.#units.price(this.#prices, row);
      const kind = this.#kinds?.at(row) ?? Kind.Trade;
      if (Number.isNaN(price) || Number.isNaN(this.#sizes.values[row])) continue;
      const size = this.#units.size(this.#sizes, row);
      if (size === 0 || kind === Kind.Other || this.#cancelled?.at(row)) continue;
      this.#writer.messages.write(times[k], kind, this.#sides?.at(row) ?? 0, price, size, 0);
    }
    this.#reading.intake.hold(TRADE_BYTES * count);
  }

  finish(): void {
    const { carry, format, source } = this.#reading;
    const timing = this.#selection.finish(source.name);
    const { rows } = this.#writer.messages;
    if (rows === 0 && this.#isTrade) return;
    const described = { format, content: "series", details: [], rows, tick: 1 } as const;
    const { info, blocks } = this.#writer.finish({ ...described, ...timing, ...this.#units });
    carry.trades ??= {
      info,
      blocks: [],
      isApart: !this.#isTrade,
      taken: 0,
      placed: 0,
      lastPrice: Number.NaN,
      lastMove: 0,
    };
    carry.trades.info = info;
    carry.trades.blocks.push(...blocks);
  }
}

export async function readTrades(source: MarketFile, plan: ReadPlan): Promise<void> {
  const options = { ...plan.options, columns: plan.options.tradeColumns };
  const [header, cells] = [new Header(source, options, "tradeColumns"), new Cells(source)];
  const isTaq =
    header.names("symroot", "trscond", "salecondition") || (header.names("ex") && header.names("cond", "corr"));
  const format = isTaq ? "taq" : header.names("tsevent") ? "databento-mbp" : "quotes";
  const trades = new TradeRows({ ...plan, options, source, header, cells, format });
  await plan.intake.read(cells, plan.writer, ({ rows }) => trades.read(rows));
  trades.finish();
}

/** In a table of quotes with a price and a size as well, a row that has those and no quote is a trade. */
export function quotesAmongTrades({ header, cells }: Reading): Mixture | undefined {
  if (!header.plays("price", "size")) return undefined;
  const [bids, asks, prices] = (["bid", "ask", "price"] as const).map((role) =>
    cells.numbers(header.columnOf(role) as number),
  );
  const type = header.optional("action");
  const typeIs = (pattern: RegExp): Words<boolean> | undefined =>
    type === undefined ? undefined : cells.words(type, (word) => pattern.test(word));
  const [trades, quotes] = [typeIs(TRADE_WORD), typeIs(/quote|bbo|^q$/i)];
  const isBlank = (row: number): boolean => Number.isNaN(bids.values[row]) && Number.isNaN(asks.values[row]);
  const isTrade = (row: number): boolean => trades?.at(row) ?? (isBlank(row) && !Number.isNaN(prices.values[row]));
  // A trade's row may be filled with zeros.
  const isFilled = (row: number): boolean => bids.values[row] === 0 && asks.values[row] === 0 && isTrade(row);
  return { isTrade, isBook: (row) => (isBlank(row) ? (quotes?.at(row) ?? !isTrade(row)) : !isFilled(row)) };
}
