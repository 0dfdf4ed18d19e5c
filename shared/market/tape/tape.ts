/**
 * The tape: one asset's day, whatever feed it came from, as blocks of rows that each decode on their own. Times are
 * whole nanoseconds since the midnight that `day` names, which a double holds exactly for 104 days.
 */
import { discard } from "../../memory.ts";
import type { TimeUnit } from "../../table/times.ts";
import type { Decade } from "./tick.ts";

/** Version 1 kept every book as changes. Version 2 keeps a book of one level as each row's quote, and times as gaps. */
export const TAPE_VERSION = 2;

/** The deepest book that a tape of levels keeps. */
export const MOST_LEVELS = 50;

export const feedFormats = [
  "lobster",
  "databento-mbo",
  "databento-mbp",
  "order-events",
  "taq",
  "tardis",
  "quotes",
  "level-updates",
  "series",
] as const;
export type FeedFormat = (typeof feedFormats)[number];

/** What a feed tells beyond its prices. A covariate or measure that needs what it lacks is absent. */
export type Detail = "sizes" | "orderCounts" | "orderIds" | "messages" | "executions";

/** The times of two neighbouring rows. */
export type Silence = readonly [from: number, to: number];

export interface Signs {
  /** Prices go below zero. */
  isSigned: boolean;
  /** A 0 or −1 that could have been a price was taken for an empty side. */
  hasDoubtfulMarks?: boolean;
}

/** How a table of quotes writes what is no quote, which the day's next part must know. */
export interface QuoteHabits extends Signs {
  readonly blanks?: "empty" | "unchanged";
  /** Each row gives one side, and 0 for the other. */
  readonly zeroIsBlank?: boolean;
  /** A row with neither price is of another kind, such as a trade. */
  hasOtherRows: boolean;
  /** A price with a size of 0 is a quote all the same. */
  roundsSizes: boolean;
  /** The last row's cells, where later ones may leave them standing. */
  readonly standing: (number | null)[];
  readonly labels?: LabelTally[];
  readonly tally?: QuoteTally;
}

/** What the first rows may not have shown. */
export interface QuoteTally {
  rows: number;
  /** From one price to another far off, and from a bid alone to an ask alone or back. */
  leaps: number;
  flips: number;
  /** The last quote with both sides, or zeros. */
  bid: number;
  ask: number;
  /** 1 if the last row had a bid alone, and −1 an ask alone. */
  loneSide: number;
}

export interface LabelledQuote {
  readonly label: string;
  readonly bid: number;
  readonly ask: number;
  readonly bidSize: number;
  readonly askSize: number;
}

/** What the quotes have done where the label in a spare column changed. */
export interface LabelTally {
  readonly column: string;
  /** Each label's last, of which `latest` is the row above. */
  readonly quotes: LabelledQuote[];
  latest?: number;
  rows: number;
  /** Back to a label met before. */
  turns: number;
  /** The turns that leapt clear of the row above, to near the label's own last quote. */
  apart: number;
  /** Those that kept a side of the label's own last quote alone, and of the row above alone. */
  resumed: number;
  followed: number;
  /** Those that left the label's own last quote for that of the row above, and the rows that repeated their label's last. */
  echoed: number;
  repeated: number;
  /** Those that went back to the label's own last quote. */
  returned: number;
  steps?: LabelSteps;
}

export interface LabelSteps {
  /** The quotes looked at since the label changed. */
  run: number;
  /** Of the first quotes of a label's runs, and of the second: those that kept no side of the row above, and the rest. */
  readonly turns: [number, number];
  readonly stays: [number, number];
  /** The turns whose spread was nearer the label's own last, and nearer that of the row above. */
  readonly nearerSpread: { own: number; above: number };
  /** The least and the most at which each label's runs began. */
  readonly spreads: [number, number][];
}

/** Plain JSON. */
export interface TapeInfo {
  readonly version: number;
  readonly format: FeedFormat;
  /** Each row holds the book's best levels, or one order's event from which a replay builds the book, or a value. */
  readonly content: "levels" | "orders" | "series";
  readonly details: readonly Detail[];
  /** The levels a side that the feed shows, if its content is levels. */
  readonly levels?: number;
  readonly rows: number;
  /** Those of the rows that are trades put among quotes. */
  readonly trades?: number;
  /** In currency. */
  readonly tick: number;
  /** `utc` times are instants; `local` ones are a wall clock's, or count from an arbitrary start. */
  readonly clock: "utc" | "local";
  /** Days from 1970 to the tape's time zero, if the feed has a date. */
  readonly day?: number;
  /** The times of the first row that is not part of an opening snapshot, and of the last row. */
  readonly first: number;
  readonly last: number;
  /** The feed flags the row that completes each exchange event. */
  readonly marksEvents?: boolean;
  /** Rows stamped before the row above them, which were given its time. */
  readonly lateRows?: number;
  /** The breaks in the numbers of level updates, and the levels or venues' quotes taken off because they stayed crossed. */
  readonly gaps?: number;
  readonly lostLevels?: number;
  readonly symbol?: string;
  readonly venue?: string;
  /** The firm whose rows these are, or the first few of several. */
  readonly participant?: string;
  readonly participants?: readonly string[];
  readonly timeZone?: string;
  readonly timeUnit?: TimeUnit;
  /** Times were the digits HHMMSS, and then those of a second's parts down to this unit. */
  readonly packed?: TimeUnit;
  /** The longest times between rows, longest first. */
  readonly silences?: readonly Silence[];
  readonly habits?: QuoteHabits;
  /** The grids of the prices so far, while more parts may follow. */
  readonly decades?: readonly Decade[];
  /** Prices had passed through single precision, and were rounded back. */
  readonly isFloat32?: boolean;
  /** No snapshot has yet given the book that the rows update. */
  readonly awaitsSnapshot?: boolean;
  /** About the step of prices that were rescaled, and so keep to no decimal grid. */
  readonly unevenStep?: number;
  /** What the file's prices were divided by, and its sizes multiplied by. */
  readonly priceScale?: number;
  readonly lotSize?: number;
  /** The file's column for each role. */
  readonly columns?: Readonly<Record<string, string>>;
}

export interface Tape {
  readonly info: TapeInfo;
  readonly blockCount: number;
  block(index: number): Uint8Array | Promise<Uint8Array>;
  /** Says that a block will not be read again by the one who asked for it, so that a stored tape can free it. */
  release?(block: Uint8Array): void;
  /** Frees a tape in memory that will not be read again. */
  discard?(): void;
  /** A stored tape has one. */
  readonly index?: TapeIndex;
}

/** The stops at which a replay can join a tape, and what has been worked out about the rows before each. */
export interface TapeIndex {
  /** Each stop's block, rising from 0. One more stop lies at the tape's end. */
  readonly blocks: readonly number[];
  /** The time of the last row in a stop's block. */
  timeAt(stop: number): number | Promise<number>;
  recall<T>(stop: number, name: string): Promise<T | undefined>;
  keep(stop: number, name: string, value: unknown): Promise<void>;
}

export interface MemoryTape extends Tape {
  readonly blocks: readonly Uint8Array[];
}

export function tapeOf(info: TapeInfo, blocks: readonly Uint8Array[]): MemoryTape {
  return { info, blocks, blockCount: blocks.length, block: (index) => blocks[index], discard: () => discard(blocks) };
}

export const ASK = -1;
export const BID = 1;
/** The side of the resting order, or 0 where there is none. */
export type Side = typeof ASK | typeof BID | 0;

/** What a message does. The first seven numbers are LOBSTER's. */
export const Kind = {
  /** Nothing that is known, as with a quote or a series' value. */
  Other: 0,
  Add: 1,
  /** Part of an order is cancelled. */
  Reduce: 2,
  Delete: 3,
  /** A visible order is executed, in part or whole. */
  Execute: 4,
  /** A trade against no visible order. */
  Hidden: 5,
  Auction: 6,
  Halt: 7,
  Resume: 8,
  /** The report of a trade against visible orders. Other messages take its volume off the book. */
  Trade: 9,
  // A replay turns the rest, which only feeds of orders have, into those above.
  /** `size` is taken off the order. */
  Cancel: 10,
  /** The order now has this price and size. */
  Modify: 11,
  /** So much of the order was executed; a cancel or modify follows. */
  Fill: 12,
  Clear: 13,
} as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

/** Added to a stored kind when more rows of the same exchange event follow. */
export const MID_EVENT = 16;
