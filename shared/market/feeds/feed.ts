import type { InputError } from "../../errors.ts";
import type { Heading } from "../../table/source.ts";
import type { FeedFormat, TapeInfo } from "../tape/tape.ts";
import type { TapeWriter } from "../tape/writer.ts";
import type { Carry } from "./carry.ts";
import type { Cells, Rows } from "./cells.ts";
import type { DayOptions, FeedTraits } from "./day.ts";
import type { Header } from "./header.ts";
import type { Intake } from "./intake.ts";
import type { Timing } from "./selection.ts";

/** What the reading of one tape goes by. */
export interface ReadPlan {
  readonly intake: Intake;
  readonly writer: TapeWriter;
  readonly options: DayOptions;
  /** What the earlier parts of the same day told. */
  readonly before?: TapeInfo;
  readonly carry: Carry;
  /** More of the day may follow. */
  readonly isPart?: boolean;
}

export interface Reading extends ReadPlan {
  readonly source: Heading;
  readonly header: Header;
  readonly cells: Cells;
  readonly format: FeedFormat;
  /** The rows of every symbol and venue are wanted. */
  readonly isPooled?: boolean;
}

export type Description = Pick<
  TapeInfo,
  | "content"
  | "details"
  | "levels"
  | "marksEvents"
  | "priceScale"
  | "lotSize"
  | "gaps"
  | "lostLevels"
  | "awaitsSnapshot"
  | "isFloat32"
  | "unevenStep"
  | "habits"
> & {
  /** The grid of the prices read, or 0. */
  readonly grid: number;
};

/** A format that is known by its header. */
export interface Feed {
  readonly format: FeedFormat;
  recognises(header: Header): boolean;
  /** Asks for the columns that it needs. */
  open(reading: Reading): FeedReader;
}

/** Of a file that has other rows than the book's. Each takes a row of the batch. */
export interface Mixture {
  readonly isBook: (row: number) => boolean;
  readonly isTrade?: (row: number) => boolean;
}

export interface FeedReader {
  readonly traits: FeedTraits;
  readonly mixture?: Mixture;
  /** Writes a batch's kept rows onto the tape. */
  read(rows: Rows): void;
  describe(): Description;
}

/** What a feed turned out to be, once its files are read. */
export interface Outcome extends Description, Pick<TapeInfo, "format" | "columns"> {
  readonly file: string;
  readonly timing: Timing;
  /** The file has columns for trades among its rows, or a later part of it may. */
  readonly mayTrade?: boolean;
  /** The error to give if no row has begun the day, which leaves `first` NaN. */
  readonly emptiness: () => InputError;
}
