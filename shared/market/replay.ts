/** The book behind a tape or a live feed. It shows every feed as LOBSTER would: a message, and the book after it. */
import { InputError, LimitError } from "../errors.ts";
import { BookBuilder, type BuilderState, track } from "./book/builder.ts";
import { lacksOrders } from "./book/filling.ts";
import type { LevelColumns, Levels } from "./book/ladder.ts";
import { type Evictions, LostOrders, type LostState } from "./book/lost-orders.ts";
import { RestingOrders } from "./book/orders.ts";
import { ShownLevels } from "./book/shown.ts";
import { calmRows, type SpreadConsumer, showSpreads } from "./book/spreads.ts";
import { pausesOf } from "./pauses.ts";
import {
  type Block,
  type BookChanges,
  blockOf,
  type MarketEvent,
  type Needs,
  openBlock,
  type Quotes,
  SHOWS_ASK,
  SHOWS_BID,
} from "./tape/block.ts";
import { ColumnUnpacker } from "./tape/packing.ts";
import { ASK, BID, Kind, MID_EVENT, type Side, type TapeInfo } from "./tape/tape.ts";

/** Whatever is computed from a book. Its results must not depend on when the clock is advanced or its state saved. */
export interface Consumer extends SpreadConsumer {
  /** Follow the orders behind a feed of levels too. A feed of orders always does. */
  readonly tracksOrders?: boolean;
  /** The orders are not one market's book, but one firm's or many stocks'. None is evicted or awaited, and none lapses. */
  readonly takesOrdersAsGiven?: boolean;
  /** The work of a row, with the book's own, and about the memory that it holds. */
  readonly rowWork?: number;
  readonly bytes?: number;
  /** After each message. The book may be in the middle of an exchange event. */
  message?(replay: Replay): void;
  /**
   * Once for each timestamp, after its last message: the book that stands until the next call. What the
   * last message was is known here only if `message` listens too.
   */
  settled?(replay: Replay): void;
  /** After each exchange event, though another may follow at the same timestamp. */
  shown?(replay: Replay): void;
  /** The book that last settled has stood until `time`. */
  advance?(time: number): void;
  /** No more will come. */
  finish?(replay: Replay): void;
  /** Plain data, from which its constructor goes on. It may share parts with the consumer, so store it at once. */
  save?(): unknown;
}

export interface BookLimits {
  readonly restingOrders: number;
  readonly priceLevels: number;
}

/** Plain data and typed arrays. */
export interface ReplayState {
  readonly last: Pick<Replay, "time" | "now" | "isPending" | "kind" | "side" | "value" | "halted" | "midEvent">;
  readonly asks: LevelColumns;
  readonly bids: LevelColumns;
  readonly orders?: Float64Array;
  readonly builder?: BuilderState;
  readonly lost?: LostState;
}

/** About what a tracked order takes. */
const ORDER_BYTES = 160;

export class Replay {
  readonly info: TapeInfo;
  readonly asks: Levels;
  readonly bids: Levels;
  /** Its best queues match the book's levels one for one. */
  readonly orders?: RestingOrders;

  /** Nanoseconds on the tape's clock; -∞ before the first message. */
  time = -Infinity;
  /** How far the clock has been advanced without a message. */
  now = -Infinity;
  /** The last message's timestamp has yet to settle. */
  isPending = false;
  /** Never past `Kind.Trade`. A change of price, or a rise in size, shows as a delete and an add. */
  kind: Kind = Kind.Other;
  side: Side = 0;
  /** In ticks. */
  price = 0;
  size = 0;
  id = 0;
  /** The size that this message reports as traded. Each trade counts once, hidden and auction ones too. */
  traded = 0;
  /** A series' value. */
  value = Number.NaN;
  halted = false;
  midEvent = false;
  /** In ticks; infinite for a one-sided book, and NaN for one that is crossed, halted or still filling. */
  spread = Number.NaN;

  readonly #consumer: Consumer;
  readonly #limits?: BookLimits;
  readonly #levels: number;
  readonly #builder?: BookBuilder;
  readonly #lost?: LostOrders;
  readonly #pauses: ReturnType<typeof pausesOf>;
  readonly #shownAsks = new ShownLevels(ASK);
  readonly #shownBids = new ShownLevels(BID);
  readonly #unpacker = new ColumnUnpacker();

  constructor(info: TapeInfo, consumer: Consumer, limits?: BookLimits, saved?: ReplayState) {
    const built = info.content === "orders" ? new RestingOrders() : undefined;
    this.info = info;
    this.orders =
      built ?? (consumer.tracksOrders && info.details.includes("orderIds") ? new RestingOrders() : undefined);
    this.asks = built?.asks ?? this.#shownAsks;
    this.bids = built?.bids ?? this.#shownBids;
    this.#consumer = consumer;
    this.#limits = limits;
    this.#levels = info.levels ?? 0;
    const announce = (): void => this.#announce();
    this.#builder = built && new BookBuilder(built, info, announce, saved?.builder);
    const isMarket = built && !consumer.takesOrdersAsGiven;
    this.#lost = isMarket ? new LostOrders(built, info.details.includes("executions"), saved?.lost) : undefined;
    this.#pauses = consumer.takesOrdersAsGiven ? [] : pausesOf(info);
    if (saved) this.#restore(saved);
    this.#measureSpread();
  }

  /** A book of orders that started empty has yet to fill. */
  get isFilling(): boolean {
    return this.#lost !== undefined && lacksOrders(this.#builder?.state.filling);
  }

  /** The orders that were taken off the book because their deletions were lost. */
  get evictions(): Evictions {
    return this.#lost?.state ?? { count: 0, named: [] };
  }

  /** The book is not crossed, halted or still filling. */
  get observed(): boolean {
    return !Number.isNaN(this.spread);
  }

  /** In a feed of orders, the messages so far about an order that was not on the book. */
  get strays(): number {
    return this.#builder?.state.strays ?? 0;
  }

  /** About the memory that the book holds. */
  get bytes(): number {
    return ORDER_BYTES * (this.orders?.byId.size ?? 0);
  }

  /** Takes a tape's next block, and counts its rows. Many replays that take turns may share an `unpacker`. */
  play(bytes: Uint8Array, unpacker = this.#unpacker): number {
    const booksOnly = this.info.content === "levels" && !this.orders && !this.#consumer.message;
    const isOfSpreads = booksOnly && this.#consumer.settledSpreads !== undefined;
    const open = (needs: Needs): Block => openBlock(bytes, unpacker, this.info.tick, needs);
    const block = open(isOfSpreads ? "prices" : booksOnly ? "books" : "all");
    if (!(isOfSpreads && block.quotes)) this.#apply(block, booksOnly);
    else {
      const from = this.#settleSpreads(block, block.quotes);
      this.#apply(from === block.time.length - 1 ? block : open("books"), booksOnly, from);
    }
    return block.time.length;
  }

  /** Takes a live feed's next event. */
  push(event: MarketEvent): void {
    if (!(event.time >= Math.max(this.time, this.now))) {
      throw new InputError("An event is stamped before a time that the feed has passed. Send events in order.");
    }
    this.#apply(blockOf(event, this.info.tick), false);
  }

  /** No event before `time` is still to come, so an earlier timestamp settles. */
  advance(time: number): void {
    if (!(time > Math.max(this.time, this.now))) return;
    this.now = time;
    this.#settleBefore(time);
    this.#consumer.advance?.(time);
  }

  finish(): void {
    this.#settle();
    this.#consumer.finish?.(this);
  }

  /** It may be called between any two events. */
  save(): ReplayState {
    const { time, now, isPending, kind, side, value, halted, midEvent } = this;
    return {
      last: { time, now, isPending, kind, side, value, halted, midEvent },
      asks: this.#shownAsks.save(),
      bids: this.#shownBids.save(),
      orders: this.orders?.save(),
      builder: this.#builder?.state,
      lost: this.#lost?.state,
    };
  }

  #apply(block: Block, booksOnly: boolean, from = 0): void {
    const builder = this.#builder;
    const lost = this.#lost;
    const { marksEvents = false } = this.info;
    const { time, kind, side, size, book, quotes } = block;
    for (let row = from, change = 0, rows = time.length; row < rows; row++) {
      if (time[row] > this.time) this.#settleBefore(time[row]);
      const replaces = time[row] === this.time && this.kind === Kind.Delete && this.side === side[row];
      this.time = time[row];
      this.isPending = true;
      this.midEvent = marksEvents && kind[row] >= MID_EVENT;
      this.kind = (kind[row] & (MID_EVENT - 1)) as Kind;
      if (this.kind === Kind.Halt || this.kind === Kind.Resume) this.halted = this.kind === Kind.Halt;
      if (!booksOnly) this.#describe(block, row);
      if (lost && this.traded > 0) lost.state.hasTraded = true;
      if (builder) builder.apply(this, replaces);
      else if (quotes) this.#quote(quotes, row, replaces);
      else if (book) change = this.#show(book, row, change, replaces);
      else this.value = size[row];
      this.#announce();
      if (!this.midEvent) this.#consumer.shown?.(this);
    }
    this.#checkLimits();
  }

  #announce(): void {
    this.#measureSpread();
    this.#consumer.message?.(this);
  }

  /** Called after each change of the book or of its state. */
  #measureSpread(): void {
    const { asks, bids } = this;
    const spread = asks.count > 0 && bids.count > 0 ? asks.at(0).price - bids.at(0).price : Infinity;
    this.spread = spread < 0 || this.halted || this.isFilling ? Number.NaN : spread;
  }

  /** Settles the timestamps that end within a block of quotes, up to any halt. Gives the row to go on from. */
  #settleSpreads(block: Block, quotes: Quotes): number {
    const { time } = block;
    if (this.halted || this.#pauses.some(({ lastRow, to }) => to >= time[0] && lastRow <= time[time.length - 1]))
      return 0;
    if (time[0] > this.time) this.#settle();
    this.isPending = false;
    const rows = calmRows(block);
    showSpreads(block, quotes, rows, this.info.marksEvents ?? false, this.#consumer);
    return rows;
  }

  #settle(): void {
    if (this.isPending && !this.midEvent) {
      this.#lost?.watch(this.time);
      this.#consumer.settled?.(this);
    }
    this.isPending = false;
  }

  /** An eviction that falls due before `time` settles as a timestamp of its own, with no message. */
  #settleBefore(time: number): void {
    this.#settle();
    if (this.#pauses.length > 0) this.#pauseBefore(time);
    const lost = this.#lost;
    if (!lost || lost.state.due >= time || this.midEvent) return;
    this.time = Math.max(this.time, lost.state.due);
    this.kind = Kind.Other;
    lost.evict(this.time);
    this.#measureSpread();
    this.#consumer.settled?.(this);
  }

  /** A pause settles as a halt with no message, which the next row ends. */
  #pauseBefore(time: number): void {
    for (const { lastRow, from } of this.#pauses) {
      if (lastRow !== this.time || from >= time || this.halted) continue;
      this.time = from;
      this.kind = Kind.Other;
      this.#setHalted(true);
      this.#consumer.settled?.(this);
      this.#setHalted(false);
    }
  }

  #setHalted(halted: boolean): void {
    this.halted = halted;
    this.#measureSpread();
  }

  #restore({ last, asks, bids, orders }: ReplayState): void {
    Object.assign(this, last);
    this.#shownAsks.update(asks, 0, asks.price.length);
    this.#shownBids.update(bids, 0, bids.price.length);
    if (orders) this.orders?.restore(orders);
  }

  #describe({ side, price, size, id }: Block, row: number): void {
    const { kind } = this;
    const isPrint = kind === Kind.Hidden || kind === Kind.Auction || kind === Kind.Trade;
    this.side = (side[row] | 0) as Side;
    this.price = price[row];
    this.size = size[row];
    this.id = id[row];
    this.traded = isPrint || kind === Kind.Execute ? size[row] : 0;
  }

  /** Applies a row of a feed of levels, whose changes start at `change`, and gives the start of the next row's. */
  #show(book: BookChanges, row: number, change: number, replaces: boolean): number {
    const asks = this.#shownAsks;
    const bids = this.#shownBids;
    const firstBid = change + book.asks[row];
    const end = firstBid + book.bids[row];
    if (row === 0) asks.count = bids.count = 0;
    asks.update(book, change, firstBid);
    bids.update(book, firstBid, end);
    if (this.orders) this.#follow(this.orders, replaces, row === 0 || firstBid > change, row === 0 || end > firstBid);
    return end;
  }

  #quote({ shown, ask, bid }: Quotes, row: number, replaces: boolean): void {
    const sides = shown[row] | 0;
    const isAskNew = this.#shownAsks.quote(ask, row, (sides & SHOWS_ASK) !== 0);
    const isBidNew = this.#shownBids.quote(bid, row, (sides & SHOWS_BID) !== 0);
    if (this.orders) this.#follow(this.orders, replaces, row === 0 || isAskNew, row === 0 || isBidNew);
  }

  /** Keeps the orders in step with the message, and with each side that it or the book has changed. */
  #follow(orders: RestingOrders, replaces: boolean, areAsksNew: boolean, areBidsNew: boolean): void {
    const { side, time } = this;
    const asks = this.#shownAsks;
    const bids = this.#shownBids;
    track(orders, this, replaces);
    if (side === ASK || areAsksNew) orders.reconcile(ASK, asks, asks.count < this.#levels, time);
    if (side === BID || areBidsNew) orders.reconcile(BID, bids, bids.count < this.#levels, time);
  }

  #checkLimits(): void {
    if (!this.orders || !this.#limits) return;
    const { byId, asks, bids } = this.orders;
    const { restingOrders, priceLevels } = this.#limits;
    if (byId.size <= restingOrders && asks.count + bids.count <= priceLevels) return;
    throw new LimitError(
      "size",
      `The book holds ${byId.size} orders at ${asks.count + bids.count} prices, and the limits are ${restingOrders} ` +
        `and ${priceLevels}. Check that the file has the cancellations too.`,
      { remedy: "own-machine" },
    );
  }
}
