/** A feed of levels that marks no snapshots must begin with the book. Its updates show whether it did. */
import { InputError } from "../../errors.ts";
import type { BookSide, LevelBook } from "../book/level-book.ts";
import type { Reading } from "./feed.ts";
import { isDeletion } from "./sided-rows.ts";

/** An update of so many levels would delete one. After a true book, a feed may well delete levels that it never showed. */
const SURE_LEVELS = 20;
/** So many deletions of known levels clear a shallower opening. */
const TRIAL_DELETIONS = 100;

export const noSnapshot = (file: string): InputError =>
  new InputError(
    `The file ${file} updates a book that no snapshot gives. Begin it with a snapshot's rows, or send a file of ` +
      "snapshots ahead of it, as snapshots, with numbers that the updates continue. If its first rows are the whole " +
      "book, add a column is_snapshot that is true for them.",
    { file },
  );

/** Comes before each update of a level. An opening of one side is no book, nor is one that lacks a level that is deleted. */
export function checkOpening(
  { carry: { sided }, cells: { file } }: Reading,
  book: LevelBook,
  side: BookSide,
  price: number,
  size: number,
): void {
  // A firm's own quotes do begin from nothing.
  if (!sided || sided.isMarked || sided.trialDeletions === 0 || file === "sponsor") return;
  if (sided.trialDeletions === undefined) {
    if (book.asks.count === 0 || book.bids.count === 0) throw noSnapshot(file);
    sided.trialDeletions = book.prices < SURE_LEVELS ? TRIAL_DELETIONS : 0;
  }
  if (sided.trialDeletions === 0 || !isDeletion(price, size) || !book.progress.isKnown) return;
  sided.trialDeletions--;
  if (!book.levelsOf(side).has(price)) throw noSnapshot(file);
}
