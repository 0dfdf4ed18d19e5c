/** Puts rows' times on the tape's clock, and keeps to one day in order of time. */
import { InputError, type Place } from "../../errors.ts";
import { parseDate, TimeKind, type TimeSpelling, type TimeUnit } from "../../table/times.ts";
import { type NumberColumn, TimeColumn } from "../../table/typed-columns.ts";
import { Clock, DAY, dateOfDay, SECOND } from "../clock.ts";
import { Silences } from "../pauses.ts";
import type { TapeInfo } from "../tape/tape.ts";
import { type Moment, parseMoment, tapeTimeOf } from "../window.ts";
import type { Cells, Rows, Words } from "./cells.ts";
import type { FeedOptions } from "./options.ts";

/** A pause this long that ends on another date is a night. */
const NIGHT = 4 * 3600 * SECOND;
/** How far back a vendor's stream may step: its rows are in order of receipt, and its times are the exchange's. */
const STREAM_JITTER = 60 * SECOND;
const QUARTER_HOUR = 900 * SECOND;
const YEAR_1_TO_1970 = 62_135_596_800;
const MOST_LOOK_UPS = 4000;
/** The years 2005 to 2040 as a spreadsheet counts its days, and as MATLAB does; and times of day from one o'clock. */
const SERIAL_DATES = [
  [38_353, 51_136],
  [732_313, 745_096],
  [1 / 24, 1],
];

export interface TimeColumns extends TimeSpelling {
  readonly time: number;
  readonly date?: number;
  /** Times are the digits HHMMSS and then a second's parts down to this unit, as in NYSE's Daily TAQ. */
  readonly packed?: TimeUnit;
  /** Times count .NET's ticks of 100 ns from the year 1. */
  readonly areTicks?: boolean;
  /** Dates and times are UTC's though they name no zone. */
  readonly isUtc?: boolean;
  /** A column that counts parts of the second, each of so many ns. */
  readonly fraction?: { readonly column: number; readonly nanos: number };
}

export interface FeedTraits {
  /** Rows from before the chosen date are kept, since they build the book. */
  readonly isCumulative?: boolean;
  readonly isStream?: boolean;
  /** Times without seconds are plausible. */
  readonly isCoarse?: boolean;
  /** Of a row in the batch. A snapshot builds the book but begins no day. */
  readonly isSnapshot?: (row: number) => boolean;
}

export interface DayOptions extends FeedOptions {
  /** A live feed runs on from day to day. */
  readonly isEndless?: boolean;
}

/** Fixed by the first row. */
interface Frame extends Pick<TapeInfo, "clock" | "day"> {
  readonly dated: boolean;
  /** The tape's time zero, in the seconds that the rows count. */
  readonly zero: number;
  /** The bounds of the rows that bear on the chosen day, or infinite. */
  readonly from: number;
  readonly to: number;
  /** The window's ends, where they are full timestamps. */
  readonly start?: number;
  readonly end?: number;
  readonly wall: Clock;
}

export function timeGoesBack(nanos: number, place: Place): InputError {
  const remedy = "Sort the rows, oldest first, and send one day of one book.";
  return new InputError(`The time goes back by ${nanos / SECOND} s from the row above. ${remedy}`, place);
}

/** NaN for digits that no clock shows. */
function unpacked(hhmmss: number): number {
  const [minutes, seconds] = [Math.floor(hhmmss / 100) % 100, hhmmss % 100];
  return minutes < 60 && seconds <= 60 ? 3600 * Math.floor(hhmmss / 10_000) + 60 * minutes + seconds : Number.NaN;
}

export class TradingDay {
  readonly #cells: Cells;
  readonly #columns: TimeColumns;
  readonly #options: DayOptions;
  readonly #traits: FeedTraits;
  readonly #before?: TapeInfo;
  readonly #times: TimeColumn;
  readonly #fractions?: NumberColumn;
  readonly #silences: Silences;
  readonly #dates?: Words<number>;
  readonly #window: readonly (Moment | undefined)[];
  #frame?: Frame;
  /** When the rows of another day began. */
  #nextDayAt?: number;
  #first = Number.NaN;
  #last = -Infinity;
  #lateRows = 0;
  readonly #otherDays = new Set<number>();
  #passedQuarter = Number.NaN;
  #lookUps = 0;

  constructor(cells: Cells, columns: TimeColumns, options: DayOptions, traits: FeedTraits, before?: TapeInfo) {
    const { timeUnit, dateOrder } = options;
    this.#cells = cells;
    this.#columns = columns;
    this.#options = options;
    this.#traits = traits;
    this.#before = before;
    this.#window = (["start", "end"] as const).map((field) =>
      options[field] === undefined ? undefined : parseMoment(options[field], field),
    );
    const unit = columns.packed ?? timeUnit ?? before?.timeUnit ?? columns.unit;
    this.#times = cells.ask(new TimeColumn(columns.time, { ...columns, unit, dateOrder }));
    this.#fractions = columns.fraction && cells.numbers(columns.fraction.column);
    this.#silences = new Silences(before?.silences);
    if (before) [this.#first, this.#last, this.#lateRows] = [before.first, before.last, before.lateRows ?? 0];
    if (columns.date !== undefined) this.#dates = cells.words(columns.date, (text, row) => this.#dayOf(text, row));
  }

  /** `first` is NaN while no row has begun the day. */
  get timing(): Pick<
    TapeInfo,
    "clock" | "day" | "first" | "last" | "lateRows" | "timeZone" | "timeUnit" | "packed" | "silences"
  > {
    const { clock = "local", day } = this.#frame ?? this.#before ?? {};
    const { timeZone, pauses = true } = this.#options;
    const { packed } = this.#columns;
    const timeUnit = packed ? undefined : this.#times.reader.unit;
    const silences = pauses ? this.#silences.longest : undefined;
    return {
      clock,
      day,
      first: this.#first,
      last: this.#last,
      lateRows: this.#lateRows,
      timeZone,
      timeUnit,
      packed,
      silences,
    };
  }

  /** The dates of the rows that were left out. */
  get otherDates(): string[] {
    return [...this.#otherDays].map(dateOfDay);
  }

  /** Another day followed, and the window does not say that the first is the one meant. */
  get isAmbiguous(): boolean {
    const { start, end } = this.#frame ?? {};
    return this.#nextDayAt !== undefined && this.#nextDayAt <= (end ?? start ?? Infinity);
  }

  /** A spreadsheet's dates are days since 1900. Taken for seconds, a whole day of them lasts less than one. */
  get looksLikeSerialDates(): boolean {
    const [first, last] = [this.#first / SECOND, this.#last / SECOND];
    const isInTheirYears = SERIAL_DATES.some(([from, to]) => first > from && last < to);
    return this.#isUnitGuessed && isInTheirYears && first % 1 > 0 && last > first && last - first < 1;
  }

  /** Small counts that were taken for seconds last over a day, or leave a book's every row minutes from the next. */
  get looksLikeSmallerUnits(): boolean {
    if (!this.#isUnitGuessed || this.#frame?.dated !== false) return false;
    const { bar } = this.#silences;
    const isSparse = !this.#traits.isCoarse && this.#first < 3600 * SECOND && bar >= 200 * SECOND && bar % SECOND === 0;
    return this.#last - this.#first > DAY || isSparse;
  }

  get #isUnitGuessed(): boolean {
    const { unit, packed } = this.#columns;
    return this.#times.reader.unit === "s" && (this.#options.timeUnit ?? unit ?? packed) === undefined;
  }

  /** Gives the rows their times, and keeps those that bear on the date that was asked for. */
  read(rows: Rows): void {
    if (rows.count === 0) return;
    const { kept, times, count } = rows;
    const { seconds, nanos, kinds } = this.#times;
    if (this.#columns.areTicks) this.#convertTicks(rows);
    if (this.#fractions) this.#addFractions(rows, this.#fractions);
    const { from, to, zero } = this.#frame ?? this.#begin(kept[0]);
    const isPlain = !this.#columns.packed && !this.#dates;
    const areAlike = rows.areAlikeIn(kinds);
    for (let k = 0, kind = -1; k < (isPlain && areAlike ? 1 : count); k++) {
      if (kinds[kept[k]] !== kind) kind = this.#checkKind(kept[k]);
      if (!isPlain) seconds[kept[k]] = this.#secondsAt(kept[k]);
    }
    for (let k = 0; k < count; k++) times[k] = (seconds[kept[k]] - zero) * SECOND + nanos[kept[k]];
    const earliest = this.#traits.isCumulative ? -Infinity : from;
    if (earliest === -Infinity && to === Infinity) return;
    rows.count = 0;
    for (let k = 0; k < count; k++) {
      if (times[k] >= earliest && times[k] < to) {
        kept[rows.count] = kept[k];
        times[rows.count++] = times[k];
      } else this.#passOver(times[k]);
    }
  }

  /** Adds the rows to the day, but for those that start another. */
  admit(rows: Rows): void {
    const { kept, times, count } = rows;
    let passed = 0;
    for (let k = 0; k < count; ) {
      const from = k;
      k = this.#skipOrdinary(times, k, count);
      if (k === from && !this.#take(rows, k++)) continue;
      if (passed < from) for (const column of [kept, times]) column.copyWithin(passed, from, k);
      passed += k - from;
    }
    rows.count = passed;
  }

  /** Takes the rows from `from` that follow in order and closely, and gives the first that does not. */
  #skipOrdinary(times: Float64Array, from: number, count: number): number {
    const calmUntil = this.#calmUntil();
    const longest = Math.min(this.#silences.bar, NIGHT - 1);
    let last = this.#last;
    let k = from;
    for (; k < count; k++) {
      const time = times[k];
      if (!(time >= last && time - last <= longest && time <= calmUntil)) break;
      last = time;
    }
    this.#last = last;
    return k;
  }

  /** Says whether the row is of this day. A late one is given the time of the row above. */
  #take({ kept, times }: Rows, k: number): boolean {
    const [time, last] = [times[k], this.#last];
    const isCalm = time >= last && time - last < NIGHT && time <= this.#calmUntil();
    if (!isCalm && !this.#admits(kept[k], time, last)) return false;
    if (time - last > this.#silences.bar && last >= this.#first) this.#silences.add(last, time);
    if (time >= last) this.#last = time;
    times[k] = this.#last;
    return true;
  }

  /** Up to this time, a row that follows closely on the last raises no question. */
  #calmUntil(): number {
    if (Number.isNaN(this.#first) || this.#nextDayAt !== undefined) return -Infinity;
    return Math.min(this.#first + DAY, Number.MAX_SAFE_INTEGER);
  }

  #admits(row: number, time: number, last: number): boolean {
    const { from, to } = this.#frame as Frame;
    const isSnapshot = this.#traits.isSnapshot?.(row) ?? false;
    const isLive = !isSnapshot && time >= from;
    if (isLive && Number.isNaN(this.#first)) this.#first = Math.max(time, last);
    else if (isLive && to === Infinity && this.#startsAnotherDay(time, last)) {
      this.#nextDayAt ??= time;
      this.#passOver(time);
      return false;
    }
    if (Math.abs(time) > Number.MAX_SAFE_INTEGER) {
      throw new InputError(
        "The times span more than 100 days. Check timeUnit, or split the file.",
        this.#cells.place(row),
      );
    }
    if (time < last && !isSnapshot) {
      if (!this.#traits.isStream || last - time > STREAM_JITTER)
        throw timeGoesBack(last - time, this.#cells.place(row));
      this.#lateRows++;
    }
    return true;
  }

  #secondsAt(row: number): number {
    const { seconds, kinds } = this.#times;
    const own = this.#columns.packed ? this.#unpackedAt(row) : seconds[row];
    return this.#dates && !(kinds[row] & TimeKind.Dated) ? own + 86_400 * this.#dates.at(row) : own;
  }

  #unpackedAt(row: number): number {
    const seconds = unpacked(this.#times.seconds[row]);
    if (seconds >= 0) return seconds;
    const remedy = "If the times are counts, give their timeUnit.";
    throw this.#cells.refuse(
      row,
      this.#times,
      "the digits of hours, minutes and seconds, as in the first rows",
      remedy,
    );
  }

  /** They have been read as nanoseconds since 1970. */
  #convertTicks({ kept, count }: Rows): void {
    const { seconds, nanos } = this.#times;
    for (const row of kept.subarray(0, count)) {
      seconds[row] = 100 * seconds[row] + Math.floor(nanos[row] / 1e7) - YEAR_1_TO_1970;
      nanos[row] = 100 * (nanos[row] % 1e7);
    }
  }

  #addFractions({ kept, count }: Rows, fractions: NumberColumn): void {
    const { nanos } = this.#times;
    const unit = this.#columns.fraction?.nanos ?? 0;
    for (let k = 0; k < count; k++) {
      const fraction = Math.round(unit * fractions.values[kept[k]]);
      if (!(fraction >= 0 && fraction < SECOND)) throw this.#cells.refuse(kept[k], fractions, "a part of a second");
      nanos[kept[k]] ||= fraction;
    }
  }

  #dayOf(text: string, row: number): number {
    const index = this.#columns.date as number;
    let day: number;
    try {
      day = parseDate(text.replace(/[ T]00:00.*/, ""), this.#options.dateOrder);
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.message, this.#cells.place(row, index)) : error;
    }
    if (Number.isNaN(day)) throw this.#cells.refuse(row, { index }, "a date such as 2024-05-17");
    return day;
  }

  #begin(row: number): Frame {
    const kind = this.#checkKind(row);
    this.#frame = this.#frameOf(this.#secondsAt(row), this.#isDated(kind), this.#isZoned(kind));
    return this.#frame;
  }

  #isDated(kind: number): boolean {
    return (kind & TimeKind.Dated) !== 0 || this.#dates !== undefined;
  }

  #isZoned(kind: number): boolean {
    return (kind & TimeKind.Zoned) !== 0 || (this.#columns.isUtc === true && this.#isDated(kind));
  }

  #checkKind(row: number): number {
    const [cells, times, frame] = [this.#cells, this.#times, this.#frame];
    const kind = times.kinds[row];
    if (kind === 0) throw new InputError(times.faultAt(row), cells.place(row, times.index));
    if (kind & TimeKind.Coarse && !this.#traits.isCoarse) {
      throw cells.refuse(row, times, "a time with its seconds, as it was before any spreadsheet cut them off");
    }
    if (frame && (this.#isDated(kind) !== frame.dated || this.#isZoned(kind) !== (frame.clock === "utc"))) {
      throw cells.refuse(row, times, "a time of the same kind and unit as those above it");
    }
    return kind;
  }

  #frameOf(seconds: number, dated: boolean, zoned: boolean): Frame {
    const { date, timeZone } = this.#options;
    const clock = this.#before?.clock ?? (zoned ? "utc" : "local");
    const frameOn = (day: number | undefined): Frame => {
      const timed = { clock, day, first: 0, timeZone };
      const wall = new Clock(timed);
      const zero = dated ? 86_400 * (day as number) : 0;
      const whole = { clock, day, dated, wall, zero, from: -Infinity, to: Infinity };
      if (!dated) return whole;
      if (date) return { ...whole, from: wall.tapeTime(0), to: wall.tapeTime(DAY) };
      const [start, end] = this.#window.map((moment) => (moment?.dated ? tapeTimeOf(moment, timed) : undefined));
      if (start === undefined) return { ...whole, end };
      // The evening before belongs to a session that is under way soon after midnight.
      const midnight = wall.tapeTime((wall.dayAt(start) - (day as number)) * DAY);
      return { ...whole, start, end, from: Math.min(midnight, start - NIGHT) };
    };
    const ownDay = dated ? Math.floor(seconds / 86_400) : undefined;
    const frame = frameOn(this.#before?.day ?? (date === undefined ? ownDay : parseDate(date)));
    const opensEarlier = frame.start !== undefined && (seconds - frame.zero) * SECOND < frame.from;
    return opensEarlier ? frameOn(frame.wall.dayAt(frame.start as number)) : frame;
  }

  /** Notes the date of a row that is left out. A zone is slow to look up, and its dates change on quarter hours. */
  #passOver(time: number): void {
    const quarter = Math.floor(time / QUARTER_HOUR);
    if (quarter !== this.#passedQuarter && this.#lookUps++ < MOST_LOOK_UPS) {
      this.#otherDays.add((this.#frame as Frame).wall.dayAt(time));
    }
    this.#passedQuarter = quarter;
  }

  #startsAnotherDay(time: number, last: number): boolean {
    const { dated, wall, start = -Infinity } = this.#frame as Frame;
    if (!dated || this.#options.isEndless) return false;
    // A vendor cuts its days by the time of receipt, so a stream's first rows may be stamped just before midnight.
    const longest = this.#traits.isStream ? DAY + STREAM_JITTER : DAY;
    if (this.#nextDayAt !== undefined || time - Math.max(this.#first, start) > longest) return true;
    return Math.abs(time - last) >= NIGHT && wall.dayAt(time) !== wall.dayAt(last);
  }
}
