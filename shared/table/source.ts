/** The one way that rows come in: a container opens a file as a source, which fills the columns asked for. */
import type { Place } from "../errors.ts";
import type { ReadOptions } from "./limits.ts";
import type { TypedColumn } from "./typed-columns.ts";
import type { FileUpload } from "./upload.ts";

/** A row that has fields which the header lacks, since the file's beginning did. */
export interface LateRow {
  readonly line: number;
  /** All that it has, by name. */
  readonly cells: ReadonlyMap<string, string>;
}

/** Some thousands of rows, whose values are in the columns asked for. Both hold until the next batch is asked for. */
export interface Batch {
  readonly rows: number;
  /** Of the file, once decompressed, that went into this batch. */
  readonly bytes: number;
  /** Counts from 1. Where a file has no lines, it is the number of the row or record. */
  line(row: number): number;
  /** A cell of a column that was asked for, as it was written: for a message, or for a table's odd cell. */
  text(row: number, column: number): string;
  /** The first to have each such field, in a source that is open-ended. */
  readonly lateRows?: readonly LateRow[];
}

/** What can be told of a file from its beginning. */
export interface Heading {
  /** The upload's name, for errors. */
  readonly name: string;
  /** Absent where columns are known only by position. A nested field has a dotted name. */
  readonly header?: readonly string[];
  readonly width: number;
  /** Up to a hundred of the first rows as text, with "" for a missing cell and JSON for a list. */
  readonly sample: readonly (readonly string[])[];
  /** The sample's numbers are written with decimal commas. */
  readonly decimalComma?: boolean;
  /** Each row names its own fields, so a later part may have columns that this one lacks. */
  readonly isOpenEnded?: boolean;
  /** What a column holds, where the file says so. A table then keeps "007" or "NA" as a word, and guesses nothing. */
  typeOf?(column: number): "number" | "text" | "list" | undefined;
}

export interface Source extends Heading {
  /** Call it once. A reader may stop early, as a preview does. Two columns may have the same index. */
  batches(columns: readonly TypedColumn[]): AsyncIterable<Batch> | Iterable<Batch>;
}

/** Where in a file its header lies, in bytes. Both ends are where the rows start if it has none. */
export interface HeaderBytes {
  readonly start: number;
  readonly end: number;
}

export interface Container {
  /** As people call it, such as "CSV". */
  readonly name: string;
  /** `head` is the first kilobyte, or all of a shorter file, once decompressed. */
  recognises(head: Uint8Array): boolean;
  /** The chunks are decompressed, and start at the first byte. What is held beyond a batch must be reserved. */
  open(file: FileUpload, options: ReadOptions): Promise<Source>;
  /** From the beginning of a file whose later lines, under that header, are a file of the same kind. */
  headerOf?(beginning: FileUpload, options: ReadOptions): Promise<HeaderBytes | undefined>;
}

export const placeIn = ({ name, header }: Heading, batch: Batch, row: number, column?: number): Place => ({
  file: name,
  line: batch.line(row),
  ...(column !== undefined && { column: header?.[column] || column + 1 }),
});
