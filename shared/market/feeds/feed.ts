import type { InputError } from "../../errors.ts";
import type { Records } from "../../table/records.ts";
import type { TapeInfo } from "../tape/tape.ts";
import type { TapeWriter } from "../tape/writer.ts";
import type { FeedTraits } from "./day.ts";
import type { Header } from "./header.ts";
import type { FeedOptions } from "./options.ts";
import type { Selection, Timing } from "./selection.ts";
import type { Intake, Source } from "./source.ts";

/** What the reading of one tape goes by. */
export interface ReadPlan {
  readonly intake: Intake;
  readonly writer: TapeWriter;
  readonly options: FeedOptions;
  /** What the earlier parts of the same day told. */
  readonly before?: TapeInfo;
}

export interface Reading extends ReadPlan {
  readonly source: Source;
  readonly header: Header;
}

export type Description = Pick<
  TapeInfo,
  "content" | "details" | "levels" | "marksEvents" | "priceScale" | "lotSize"
> & {
  /** The grid of the prices read, or 0. */
  readonly grid: number;
};

/** A format with a header, which writes the rows that the selection keeps onto the tape. */
export interface Feed {
  readonly traits: FeedTraits;
  readRow(row: Records, selection: Selection): void;
  describe(): Description;
}

/** What a feed turned out to be, once its files are read. */
export interface Outcome extends Description, Pick<TapeInfo, "format" | "columns"> {
  readonly file: string;
  readonly timing: Timing;
  /** The error to give if no row has begun the day, which leaves `first` NaN. */
  readonly emptiness: () => InputError;
}
