/** Databento's MBO, and the flags and trades that its MBP schemas share with it. */
import type { NumberColumn } from "../../table/typed-columns.ts";
import { ASK, BID, Kind, MID_EVENT, type Side } from "../tape/tape.ts";
import type { Cells, Words } from "./cells.ts";
import { flagsOf, withChannelGaps } from "./channel-gaps.ts";
import type { Feed, FeedReader, Reading } from "./feed.ts";
import { holdsOrders } from "./order-events.ts";
import { Units } from "./units.ts";

const LAST_OF_EVENT = 128;
/** The row is a side's whole top of book, and not one order. */
const TOP_OF_BOOK = 64;
const SNAPSHOT = 32;

const kinds = {
  a: Kind.Add,
  c: Kind.Cancel,
  m: Kind.Modify,
  r: Kind.Clear,
  t: Kind.Trade,
  f: Kind.Fill,
  n: Kind.Other,
};
const sides = { a: ASK, b: BID, n: 0 } as const;

/** Reads one row's event into its own fields. */
export class DatabentoEvents {
  kind: Kind = Kind.Other;
  side: Side = 0;
  price = 0;
  size = 0;
  flags = 0;
  /** Some change of the book has closed an event. Otherwise, as in a file of trades (TBBO), every row stands alone. */
  marksEvents: boolean;
  readonly #units: Units;
  readonly #kinds: Words<Kind>;
  readonly #sides: Words<Side>;
  readonly #cells: Cells;
  readonly #prices: NumberColumn;
  readonly #sizes: NumberColumn;
  readonly #flags?: NumberColumn;

  constructor({ header, cells, before }: Reading, units: Units, flags?: NumberColumn) {
    this.marksEvents = before?.marksEvents ?? false;
    this.#units = units;
    this.#cells = cells;
    this.#kinds = cells.among<Kind>(header.required("action"), kinds);
    this.#sides = cells.among<Side>(header.required("side"), sides);
    this.#prices = cells.numbers(header.required("price"));
    this.#sizes = cells.numbers(header.required("size"));
    this.#flags = flags;
  }

  readonly isSnapshot = (row: number): boolean => (this.#flagsAt(row) & SNAPSHOT) !== 0;

  /** Orders that were lost stay so until the book is cleared. */
  readonly restatesBook = (row: number): boolean =>
    this.#kinds.at(row) === Kind.Clear || (this.#flagsAt(row) & TOP_OF_BOOK) !== 0;

  #flagsAt(row: number): number {
    return this.#flags ? this.#cells.number(this.#flags, row) | 0 : 0;
  }

  /** To add to the kind. */
  get midEvent(): number {
    return this.flags & LAST_OF_EVENT ? 0 : MID_EVENT;
  }

  read(row: number): void {
    this.flags = this.#flagsAt(row);
    this.kind = this.#kinds.at(row);
    this.side = this.#sides.at(row);
    this.price = this.#units.price(this.#prices, row);
    this.size = this.kind === Kind.Clear ? 0 : this.#units.size(this.#sizes, row);
    this.marksEvents ||= this.midEvent === 0 && this.kind !== Kind.Trade;
    if (this.kind !== Kind.Trade) return;
    // A trade names the aggressor's side, and none if it met no visible order.
    if (this.side === 0) this.kind = Kind.Hidden;
    else this.side = -this.side as Side;
  }
}

function open(reading: Reading): FeedReader {
  const { header, cells, writer } = reading;
  const units = new Units(reading);
  const flags = flagsOf(reading);
  const event = new DatabentoEvents(reading, units, flags);
  const ids = cells.ids(header.required("id"));
  const { grid } = writer.books;
  const reader: FeedReader = {
    traits: { isCumulative: true, isStream: true, isSnapshot: event.isSnapshot },
    read({ count, kept, times }) {
      for (let k = 0; k < count; k++) {
        const row = kept[k];
        event.read(row);
        const { side, price, size } = event;
        const isQuote = (event.flags & TOP_OF_BOOK) !== 0;
        let { kind } = event;
        if (kind === Kind.Add || kind === Kind.Modify) {
          if (side === 0) throw cells.refuse(row, { index: header.required("side") }, "the order's side, A or B");
          if (Number.isNaN(price) || size === 0) kind = isQuote || kind === Kind.Modify ? Kind.Delete : Kind.Other;
          else grid.add(price);
        }
        const id = isQuote ? side : cells.id(ids, row);
        writer.messages.write(times[k], kind + event.midEvent, side, price || 0, size, id);
      }
    },
    describe: () => ({
      content: "orders",
      details: ["sizes", "orderCounts", "orderIds", "messages", "executions"],
      marksEvents: event.marksEvents,
      ...units,
      grid: grid.tick,
    }),
  };
  return withChannelGaps(reading, reader, { flags, restatesBook: event.restatesBook });
}

export const databentoOrders: Feed = {
  format: "databento-mbo",
  recognises: (header) =>
    holdsOrders(header) &&
    (/^[ACMRTFN]$/.test(header.firstCell("action")) ||
      (header.names("tsevent", "tsrecv") && header.firstCell("action").length < 2)),
  open,
};
