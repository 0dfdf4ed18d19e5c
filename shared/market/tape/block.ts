/** A block's layout: the version, the packed columns of its messages, then those of its book if the feed shows one. */
import { InputError } from "../../errors.ts";
import { columnsOf, type Level, type LevelColumns } from "../book/ladder.ts";
import { ColumnUnpacker, type PackedColumn } from "./packing.ts";
import { type Kind, MID_EVENT, type Side, TAPE_VERSION } from "./tape.ts";
import { inTicks } from "./tick.ts";

export const BLOCK_ROWS = 4096;
const VERSION_BYTES = 8;
/** More than a message of a real feed takes as stored. */
const ROW_BYTES = 32;

/** Rows as work to replay: one that changes many levels at once, as a snapshot does, counts as several. */
export const weighRows = (rows: number, bytes: number): number => Math.max(rows, Math.round(bytes / ROW_BYTES));

/** Prices are in ticks. A series keeps its value in `size`. */
export interface Block {
  readonly time: Float64Array;
  readonly kind: Float64Array;
  /** False if every kind is known to be `Kind.Other`. */
  readonly hasKinds: boolean;
  readonly side: Float64Array;
  readonly price: Float64Array;
  readonly size: Float64Array;
  readonly id: Float64Array;
  /** A feed of levels has one of these two. */
  readonly book?: BookChanges;
  readonly quotes?: Quotes;
}

/** The book of a feed of one level, row by row. */
export interface Quotes {
  /** Which sides each row shows, as the sum of `SHOWS_ASK` and `SHOWS_BID`. */
  readonly shown: Float64Array;
  readonly ask: LevelColumns;
  readonly bid: LevelColumns;
}

export const [SHOWS_ASK, SHOWS_BID] = [1, 2];

/** The levels that differ from the row before, of size 0 if gone. The block's first row starts from an empty book. */
export interface BookChanges extends LevelColumns {
  /** For each row, how many of the changes are its asks', and how many after those are its bids'. */
  readonly asks: Float64Array;
  readonly bids: Float64Array;
}

export function joinBlock(messages: Uint8Array, book: Uint8Array = new Uint8Array(0)): Uint8Array {
  const block = new Uint8Array(VERSION_BYTES + messages.length + book.length);
  block[0] = TAPE_VERSION;
  block.set(messages, VERSION_BYTES);
  block.set(book, VERSION_BYTES + messages.length);
  return block;
}

const MESSAGE_COLUMNS = 6;
const QUOTE_COLUMNS = 7;
const UNREAD = new Float64Array(BLOCK_ROWS);

function columnsIn(block: Uint8Array, unpacker: ColumnUnpacker): PackedColumn[] {
  if (block[0] >= 1 && block[0] <= TAPE_VERSION) return unpacker.unpack(block.subarray(VERSION_BYTES));
  throw new InputError(`This day was stored in version ${block[0]} of the tape format. Upload it again.`);
}

/** `books` leaves out what each message says about its order, and `prices` also all quotes' sizes but the last row's. */
export type Needs = "all" | "books" | "prices";

/** A tick of 1 leaves the prices in currency. */
export function openBlock(block: Uint8Array, unpacker: ColumnUnpacker, tick: number, needs: Needs = "all"): Block {
  const columns = columnsIn(block, unpacker);
  const [time, kind] = columns.slice(0, 2).map((column) => column.values());
  const ofOrder = (at: number, tick?: number): Float64Array => (needs === "all" ? columns[at].values(tick) : UNREAD);
  const [side, price, size, id] = [ofOrder(2), ofOrder(3, tick), ofOrder(4), ofOrder(5)];
  const shown = columns.slice(MESSAGE_COLUMNS);
  const levelAt = (at: number, sizesFrom = 0): LevelColumns => ({
    price: shown[at].values(tick),
    size: shown[at + 1].values(undefined, sizesFrom),
    orders: shown[at + 2].values(undefined, sizesFrom),
  });
  const sizesFrom = needs === "prices" ? time.length - 1 : 0;
  const quotes =
    shown.length === QUOTE_COLUMNS
      ? { shown: shown[0].values(), ask: levelAt(1, sizesFrom), bid: levelAt(4, sizesFrom) }
      : undefined;
  const changes = (): BookChanges => {
    const { price, size, orders } = levelAt(2);
    return { asks: shown[0].values(), bids: shown[1].values(), price, size, orders };
  };
  const book = quotes || shown.length === 0 ? undefined : changes();
  return { time, kind, hasKinds: !columns[1].isZero, side, price, size, id, book, quotes };
}

export const lastTimeOf = (block: Uint8Array): number =>
  columnsIn(block, new ColumnUnpacker())[0].values().at(-1) as number;

/** A row of a live feed. One of quotes or levels comes with the whole book shown: best first, to `MOST_LEVELS`. */
export interface MarketEvent {
  readonly time: number;
  readonly kind?: Kind;
  readonly side?: Side;
  readonly price?: number;
  readonly size?: number;
  readonly id?: number;
  /** More rows of the same exchange event follow. */
  readonly midEvent?: boolean;
  readonly book?: { readonly asks: readonly Level[]; readonly bids: readonly Level[] };
}

export function blockOf(
  { time, kind = 0, side = 0, price = 0, size = 0, id = 0, midEvent, book }: MarketEvent,
  tick: number,
): Block {
  const one = (value: number): Float64Array => Float64Array.of(value);
  const shown = columnsOf(book ? [...book.asks, ...book.bids] : []);
  const order = { side: one(side), price: one(inTicks(price, tick)), size: one(size), id: one(id) };
  const changes = book && {
    asks: one(book.asks.length),
    bids: one(book.bids.length),
    ...shown,
    price: shown.price.map((price) => inTicks(price, tick)),
  };
  return { time: one(time), kind: one(midEvent ? kind + MID_EVENT : kind), hasKinds: true, ...order, book: changes };
}
