import { LimitError } from "../errors.ts";
import type { Reserve } from "../memory.ts";

export interface FileLimits {
  /** One file, once decompressed. */
  readonly textBytes: number;
  /** Past `freeBytes`, each byte sent may become at most `expansion` bytes. */
  readonly freeBytes: number;
  readonly expansion: number;
  readonly lineBytes: number;
  readonly columns: number;
}

export interface TableLimits extends FileLimits {
  readonly cells: number;
  readonly jsonFileBytes: number;
  /** A file that cannot be read in its own order. */
  readonly heldBytes: number;
}

export interface ReadOptions {
  readonly limits: TableLimits;
  readonly reserve: Reserve;
  /** Columns that fail this test take no memory, and their cells are not checked. */
  readonly keep?: (name: string) => boolean;
  /** Of a later part of a file: the columns that were read from the parts before it. */
  readonly columnsBefore?: readonly string[];
  /** Those that the caller has named, and that a long file's beginning may lack. */
  readonly columnsLater?: readonly string[];
}

export function checkColumns(count: number, { columns }: FileLimits, file: string): void {
  if (count > columns)
    throw new LimitError("size", `The file ${file} has more than ${columns} columns. Send fewer.`, { file });
}

export function checkCells(rows: number, columns: number, { cells }: TableLimits, file: string): void {
  if (rows * Math.max(columns, 1) <= cells) return;
  const fault = `The table has more than ${cells.toLocaleString("en")} cells in the ${columns} columns used.`;
  throw new LimitError("size", `${fault} Use fewer rows or columns.`, { file, remedy: "own-machine" });
}
