import { InputError, LimitError } from "../../errors.ts";
import { LevelBook } from "../book/level-book.ts";
import { showBook } from "../tape/show-book.ts";
import { Kind, type TapeInfo } from "../tape/tape.ts";
import type { LevelsCarry } from "./carry.ts";
import type { ReadPlan } from "./feed.ts";

type Reading = ReadPlan & { readonly source: { readonly name: string } };

/** No feed loses so many deletions, for its rows. */
const MANY_EVICTIONS = { least: 50, share: 0.2 };

/** Nor is it crossed at so many of its times. An opening auction may be, so only the whole day tells. */
const OFTEN_CROSSED = { evictions: 3, share: 0.2 };

const neverOneBook = (file: string): InputError =>
  new InputError(
    `The levels of ${file} cross all the time, so they are not one book. If they are of several instruments, name the ` +
      "column in columns.symbol, and if they are single orders, send them as orders. Otherwise give each " +
      "row the word snapshot, update, delete or trade, in a column that is named in columns.action.",
    { file },
  );

/** Keeps a book by its updates, and writes its best levels onto the tape once for each timestamp. */
export class LevelTape {
  readonly book: LevelBook;
  readonly last: LevelsCarry["last"];
  readonly #written: LevelsCarry["written"];
  readonly #reading: Reading;
  #isPending: boolean;

  constructor(reading: Reading) {
    const saved = reading.carry.levels;
    this.book = new LevelBook(saved?.book);
    this.last = saved?.last ?? { time: -Infinity, sequence: Number.NaN, isSnapshot: false };
    this.#written = saved?.written ?? { time: -Infinity, isKnown: true, gaps: 0 };
    this.#isPending = saved?.isPending ?? false;
    this.#reading = reading;
  }

  /** Comes before a row is applied, and says whether its time is a new one. */
  reach(time: number): boolean {
    const isNew = time !== this.last.time;
    if (isNew) this.#flush();
    this.last.time = time;
    this.#isPending = true;
    return isNew;
  }

  checkSize(): void {
    const { intake, source } = this.#reading;
    if (this.book.prices <= intake.limits.priceLevels) return;
    const fault = `The book holds more than ${intake.limits.priceLevels} prices.`;
    throw new LimitError("size", `${fault} Check that the file has the deletions too.`, {
      file: source.name,
      remedy: "own-machine",
    });
  }

  finish(): Pick<TapeInfo, "gaps" | "lostLevels" | "awaitsSnapshot"> {
    const { carry, isPart, options } = this.#reading;
    // A live feed cannot wait to see whether its last timestamp goes on.
    if (!isPart || options.isEndless) this.#flush();
    carry.levels = { book: this.book.save(), last: this.last, written: this.#written, isPending: this.#isPending };
    const { gaps, evictions, wasEverKnown } = this.book.progress;
    const { before, writer, source } = this.#reading;
    const rows = (before?.rows ?? 0) + writer.messages.rows;
    const isOftenCrossed =
      evictions >= OFTEN_CROSSED.evictions && (this.#written.crossed ?? 0) > OFTEN_CROSSED.share * rows;
    if (evictions > Math.max(MANY_EVICTIONS.least, MANY_EVICTIONS.share * rows) || (isOftenCrossed && !isPart))
      throw neverOneBook(source.name);
    return { gaps, lostLevels: evictions, ...(!wasEverKnown && { awaitsSnapshot: true }) };
  }

  #flush(): void {
    if (!this.#isPending) return;
    const { time } = this.last;
    const written = this.#written;
    this.book.settle(time);
    const { isKnown, gaps } = this.book.progress;
    // What was lost may have come at any time since the last message that arrived.
    if (gaps > written.gaps && written.isKnown && written.time > -Infinity)
      this.#write(Math.min(written.time + 1, time), false);
    this.#write(time, isKnown);
    written.gaps = gaps;
    if (this.book.isCrossed) written.crossed = (written.crossed ?? 0) + 1;
    this.#isPending = false;
  }

  /** Every row of an unknown book is a halt, so that a replay can start from any block. */
  #write(time: number, isKnown: boolean): void {
    const { messages, books } = this.#reading.writer;
    const written = this.#written;
    messages.write(time, !isKnown ? Kind.Halt : written.isKnown ? Kind.Other : Kind.Resume, 0, 0, 0, 0);
    if (isKnown) showBook(books, this.book);
    books.endRow();
    written.time = time;
    written.isKnown = isKnown;
  }
}
