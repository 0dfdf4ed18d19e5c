/** Databento flags the records of a channel on which it lost messages for good. Their book is unobserved. */
import type { NumberColumn } from "../../table/typed-columns.ts";
import type { BookRows } from "../tape/book-rows.ts";
import { Kind, MID_EVENT } from "../tape/tape.ts";
import type { Rows } from "./cells.ts";
import type { FeedReader, Reading } from "./feed.ts";

const MAYBE_BAD_BOOK = 4;

export function flagsOf({ header, cells }: Reading): NumberColumn | undefined {
  const index = header.find("flags");
  return index === undefined ? undefined : cells.numbers(index);
}

interface GapRules {
  readonly flags?: NumberColumn;
  /** A gap ends with such a row, unless it is flagged too. */
  restatesBook(row: number): boolean;
  /** In a feed of levels, one empty book to go beside each halt. */
  readonly noBook?: BookRows;
}

/** Gives `reader` the rows of a good book alone, and writes halts for the rest. */
export function withChannelGaps(
  { writer, carry, before, isPooled }: Reading,
  reader: FeedReader,
  { flags, restatesBook, noBook }: GapRules,
): FeedReader {
  if (!flags || isPooled) return reader;
  let lastTime = before?.last ?? Infinity;
  let gaps = before?.gaps;

  function mark(time: number, kind: number): void {
    writer.messages.write(time, kind, 0, 0, 0, 0);
    if (noBook) writer.books.append(noBook);
  }

  const read = (rows: Rows): void => {
    const { count, kept, times } = rows;
    const isFlagged = (k: number): boolean => (flags.values[kept[k]] & MAYBE_BAD_BOOK) !== 0;
    for (let k = 0; k < count; lastTime = times[k - 1]) {
      if (isFlagged(k) || (carry.isInGap && !restatesBook(kept[k]))) {
        // What was lost may have come at any time since the last good row.
        mark(carry.isInGap ? times[k] : Math.min(lastTime + 1, times[k]), Kind.Halt);
        if (!carry.isInGap) gaps = (gaps ?? 0) + 1;
        carry.isInGap = true;
        k++;
        continue;
      }
      if (carry.isInGap) mark(times[k], Kind.Resume + MID_EVENT);
      carry.isInGap &&= false;
      const from = k;
      while (k < count && !isFlagged(k)) k++;
      reader.read(rows.slice(from, k));
    }
  };

  return { ...reader, read, describe: () => ({ ...reader.describe(), gaps }) };
}
