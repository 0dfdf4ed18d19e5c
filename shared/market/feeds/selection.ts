/** Keeps the rows of one symbol, one venue and one day, in order of time. Several are never run together. */
import { InputError } from "../../errors.ts";
import { listed } from "../../table/columns.ts";
import type { Records } from "../../table/records.ts";
import { Clock, DAY, dateOf, dateOfDay, SECOND } from "../clock.ts";
import type { TapeInfo } from "../tape/tape.ts";
import { parseDate, TimeReader } from "../times.ts";
import { Label } from "./label.ts";
import type { FeedOptions } from "./options.ts";
import { refuseCell, Words } from "./source.ts";

/** A pause this long that ends on another date is a night. */
const NIGHT = 4 * 3600 * SECOND;
/** How far back a vendor's stream may step: its rows are in order of receipt, and its times are the exchange's. */
const STREAM_JITTER = 60 * SECOND;
const MOST_LOOK_UPS = 4000;

export interface SelectionColumns {
  readonly time: number;
  readonly date?: number;
  readonly symbol?: number;
  readonly venue?: number;
}

export interface FeedTraits {
  /** Rows from before the chosen date are kept, since they build the book. */
  readonly isCumulative?: boolean;
  readonly isStream?: boolean;
  /** Times without seconds are plausible. */
  readonly isCoarse?: boolean;
}

export type Timing = Pick<
  TapeInfo,
  "clock" | "day" | "first" | "last" | "lateRows" | "symbol" | "venue" | "timeZone" | "timeUnit"
>;

/** How rows' times go onto the tape's clock. The first row fixes it. */
interface Frame extends Pick<TapeInfo, "clock" | "day"> {
  readonly dated: boolean;
  /** The tape's time zero, in the seconds that the rows count. */
  readonly zero: number;
  /** The chosen date's bounds, or infinite. */
  readonly from: number;
  readonly to: number;
  readonly wall: Clock;
}

export const noRows = (file: string): InputError =>
  new InputError(`The file ${file} has no rows of data. Check that it is whole.`, { file });

export function timeGoesBack(nanos: number): InputError {
  const remedy = "Sort the rows, oldest first, and send one day of one book.";
  return new InputError(`The time goes back by ${nanos / SECOND} s from the row above. ${remedy}`);
}

export class Selection {
  /** The time of the row just kept, on the tape's clock. */
  time = 0;
  readonly #columns: SelectionColumns;
  readonly #options: FeedOptions;
  readonly #traits: FeedTraits;
  readonly #times: TimeReader;
  readonly #dates?: Words<number>;
  readonly #labels: Label[];
  readonly #before?: TapeInfo;
  #frame?: Frame;
  #first: number;
  #last: number;
  #lateRows: number;
  readonly #otherDays = new Set<number>();
  #passedQuarter = Number.NaN;
  #lookUps = 0;

  constructor(columns: SelectionColumns, options: FeedOptions, traits: FeedTraits, before?: TapeInfo) {
    this.#columns = columns;
    this.#options = options;
    this.#traits = traits;
    this.#before = before;
    this.#times = new TimeReader(options.timeUnit ?? before?.timeUnit, options.dateOrder);
    this.#first = before?.first ?? Number.NaN;
    this.#last = before?.last ?? -Infinity;
    this.#lateRows = before?.lateRows ?? 0;
    const { date } = columns;
    if (date !== undefined)
      this.#dates = new Words(date, (text) => parseDate(text.replace(/[ T]00:00.*/, ""), options.dateOrder));
    this.#labels = (["symbol", "venue"] as const)
      .flatMap((field) =>
        columns[field] === undefined ? [] : new Label(field, columns[field], options[field], before?.[field]),
      )
      .sort((a, b) => Number(b.isAsked) - Number(a.isAsked));
  }

  /** A snapshot's rows restate old orders: they build the book, but the day has not begun with them. */
  keeps(row: Records, isSnapshot = false): boolean {
    for (let i = 0; i < this.#labels.length; i++) if (!this.#labels[i].keeps(row)) return false;
    const time = this.#timeOf(row);
    const { from, to } = this.#frame as Frame;
    if (time >= to || (time < from && !this.#traits.isCumulative)) return this.#passOver(time);
    const isLive = !isSnapshot && time >= from;
    if (isLive && Number.isNaN(this.#first)) this.#first = Math.max(time, this.#last);
    else if (isLive && to === Infinity && this.#startsAnotherDay(time)) return this.#passOver(time);
    if (Math.abs(time) > Number.MAX_SAFE_INTEGER) {
      throw new InputError("The times span more than 100 days. Check timeUnit, or split the file.");
    }
    if (time < this.#last && !isSnapshot) this.#allowLateness(this.#last - time);
    this.time = this.#last = Math.max(time, this.#last);
    return true;
  }

  /** What the rows told, or why none was kept, here or before. It throws the questions that they raise. */
  finish(file: string): Timing | InputError {
    const { timeZone } = this.#options;
    const [symbol, venue] = (["symbol", "venue"] as const).map(
      (field) => this.#labels.find((label) => label.field === field)?.chosen ?? this.#options[field]?.toString(),
    );
    const { clock = "local", day } = this.#frame ?? this.#before ?? {};
    const timeUnit = this.#times.unit;
    const timing = { clock, day, first: this.#first, last: this.#last, symbol, venue, timeZone, timeUnit };
    const questions = this.#labels
      .filter(({ isAsked, seen }) => !isAsked && seen.length > 1)
      .map(({ field, seen }) => ({ field: field as string, choices: seen.toSorted() }));
    if (this.#options.date === undefined && this.#otherDays.size > 0) {
      const choices = new Set([dateOf(timing) as string, ...[...this.#otherDays].map(dateOfDay)]);
      questions.push({ field: "date", choices: [...choices].sort() });
    }
    if (questions.length > 0) {
      const held = questions.map(({ field, choices }) => `several ${field}s (${listed(choices)})`).join(" and ");
      const remedy = `Choose with the ${questions.length > 1 ? "options" : "option"} ${questions.map((q) => q.field).join(" and ")}.`;
      throw new InputError(`The file ${file} holds ${held}, which are not one book. ${remedy}`, {
        file,
        field: questions[0].field,
      });
    }
    return Number.isNaN(this.#first) ? this.#emptiness(file) : { ...timing, lateRows: this.#lateRows };
  }

  #emptiness(file: string): InputError {
    const missed = this.#labels.find(
      ({ seen, chosen }) => !seen.some((word) => word.toLowerCase() === chosen?.toLowerCase()),
    );
    const [field, choices] = missed
      ? [missed.field, missed.seen]
      : (["date", [...this.#otherDays].map(dateOfDay)] as const);
    if (choices.length === 0) return noRows(file);
    const fault = `No row of ${file} has the ${field} ${this.#options[field]}. Choose one of: ${listed(choices.toSorted())}.`;
    return new InputError(fault, { file, field });
  }

  #timeOf(row: Records): number {
    const times = this.#times;
    const { time: column, date } = this.#columns;
    try {
      times.read(row.bytes, row.starts[column], row.ends[column]);
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.message, row.place(column)) : error;
    }
    if (times.coarse && !this.#traits.isCoarse) {
      throw refuseCell(row, column, "a time with its seconds, as it was before any spreadsheet cut them off");
    }
    const day = this.#dates && !times.dated ? this.#dates.at(row) : undefined;
    if (Number.isNaN(day)) throw refuseCell(row, date as number, "a date such as 2024-05-17");
    const seconds = day === undefined ? times.seconds : times.seconds + 86_400 * day;
    const dated = times.dated || day !== undefined;
    this.#frame ??= this.#frameOf(seconds, dated);
    if (dated !== this.#frame.dated || times.zoned !== (this.#frame.clock === "utc")) {
      throw refuseCell(row, column, "a time of the same kind and unit as those above it");
    }
    return (seconds - this.#frame.zero) * SECOND + times.nanos;
  }

  #frameOf(seconds: number, dated: boolean): Frame {
    const { date, timeZone } = this.#options;
    const clock = this.#before?.clock ?? (this.#times.zoned ? "utc" : "local");
    const asked = date === undefined ? undefined : parseDate(date);
    const day = this.#before?.day ?? asked ?? (dated ? Math.floor(seconds / 86_400) : undefined);
    const wall = new Clock({ clock, day, first: 0, timeZone });
    const [from, to] = dated && date ? [wall.tapeTime(0), wall.tapeTime(DAY)] : [-Infinity, Infinity];
    return { clock, day, dated, zero: dated ? 86_400 * (day as number) : 0, from, to, wall };
  }

  /** Notes the date of a row that is left out, looking it up only once in each quarter of an hour. */
  #passOver(time: number): false {
    const quarter = Math.floor(time / (900 * SECOND));
    if (quarter !== this.#passedQuarter && this.#lookUps++ < MOST_LOOK_UPS) {
      this.#otherDays.add((this.#frame as Frame).wall.dayAt(time));
    }
    this.#passedQuarter = quarter;
    return false;
  }

  #allowLateness(lateness: number): void {
    this.#lateRows++;
    if (this.#traits.isStream && lateness <= STREAM_JITTER) return;
    throw timeGoesBack(lateness);
  }

  #startsAnotherDay(time: number): boolean {
    const { dated, wall } = this.#frame as Frame;
    if (!dated) return false;
    if (this.#otherDays.size > 0 || time - this.#first > DAY) return true;
    return Math.abs(time - this.#last) >= NIGHT && wall.dayAt(time) !== wall.dayAt(this.#last);
  }
}
