/** What the reading of a day holds between its files and parts, beyond the tape's info. */
import type { LevelBookState } from "../book/level-book.ts";
import type { ReplayState } from "../replay.ts";
import type { Side, Signs, TapeInfo } from "../tape/tape.ts";

/** How the rows of a table of side, price and size change the book. */
export interface SidedReading {
  /** They set a level's size, or list at each time the whole book or one whole side, or replace a side's best quote. */
  readonly kind: "updates" | "books" | "sides" | "best";
  /** The file tells snapshots from updates. Otherwise its first rows are the book. */
  readonly isMarked: boolean;
  /** The messages are numbered one by one, so that a skipped number is a gap. */
  readonly countsByOne: boolean;
  /** Of a feed that does not delete the levels that fall beyond so many. */
  keptLevels?: number;
  /** The deletions still to be checked against an opening that is not marked as a snapshot. */
  trialDeletions?: number;
  readonly hasSizes: boolean;
  /** Of whole books: the side, price and size of the last row's level. */
  lastLevel?: [Side, number, number];
}

export interface LevelsCarry {
  readonly book: LevelBookState;
  /** Of the last row read. */
  readonly last: { time: number; sequence: number; isSnapshot: boolean };
  /** Of the last row on the tape, and how many rows were crossed. */
  readonly written: { time: number; isKnown: boolean; gaps: number; crossed?: number };
  /** The last timestamp is not yet on the tape, since the next part may have more rows of it. */
  readonly isPending?: boolean;
}

export interface Snapshot {
  readonly sequence: number;
  /** Side, price and size of each level. */
  readonly levels: number[];
}

export interface TradesCarry {
  /** Of all the trades so far. */
  info: TapeInfo;
  /** Those that wait for the quotes to reach them, but for the first `taken` rows. */
  readonly blocks: Uint8Array[];
  taken: number;
  /** They came in a file of their own. */
  readonly isApart?: boolean;
  /** How many have gone onto the day's tape. */
  placed: number;
  /** For the tick test. */
  lastPrice: number;
  lastMove: number;
  /** The stated sides that the quotes could check. */
  sides?: { compared: number; contrary: number };
}

/** Each pair is the ask's and then the bid's. A side that is absent or withdrawn has a size of 0. */
export interface VenueQuote {
  readonly prices: number[];
  readonly sizes: number[];
  time: number;
  /** When another venue's quote first reached this one. */
  metAt: number;
}

/** Kind, side, price, size and id. */
export type OrderMessage = [number, Side, number, number, number];

export interface OrdersCarry {
  /** The number at which the book stands, and that of a snapshot whose rows are being taken. */
  sequence: number;
  snapshot?: number;
  /** A snapshot has given the book, and nothing has been lost since. */
  isWhole: boolean;
  /** While it is not whole, the latest messages by number, and the number that they follow. */
  backlog: [number, OrderMessage][];
  since: number;
}

export interface ChosenSubscription {
  readonly name: string;
  /** The messages of others since its last. */
  silence: number;
}

/** Plain data, maps and typed arrays. Each reader takes its own field and brings it up to date. */
export interface Carry {
  sided?: SidedReading;
  /** The words for the bid and the ask, where only the prices tell which is which. */
  sideWords?: readonly string[];
  /** The column of sides may have a word for trades too. */
  sidesTellTrades?: boolean;
  signs?: Signs;
  levels?: LevelsCarry;
  /** From a file of their own, oldest first, until the updates reach them. */
  snapshots?: Snapshot[];
  orders?: OrdersCarry;
  /** A feed of orders or Databento's has lost messages, and has not yet given the book again. */
  isInGap?: boolean;
  venues?: Map<string, VenueQuote>;
  /** By the kind of message and the symbol. */
  subscriptions?: Map<string, ChosenSubscription>;
  trades?: TradesCarry;
  /** The book after the last row, which the next trade will meet. */
  quoted?: ReplayState;
  /** The mid before that row's timestamp, by which a trade of the same time is signed. */
  midBefore?: number;
}

/** A carry that was stored without the quotes' times has each as its ask, that size, its bid and that size. */
export function venuesOf({ venues }: Carry): Map<string, VenueQuote> {
  const timed = (quote: VenueQuote | number[]): VenueQuote =>
    Array.isArray(quote)
      ? { prices: [quote[0], quote[2]], sizes: [quote[1], quote[3]], time: -Infinity, metAt: Infinity }
      : quote;
  return new Map([...(venues ?? [])].map(([name, quote]) => [name, timed(quote)]));
}
