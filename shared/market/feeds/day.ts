/** Puts rows' times on the tape's clock, and keeps to one day in order of time. */
import { InputError, type Place } from "../../errors.ts";
import { parseDate } from "../../table/times.ts";
import { Clock, DAY, dateOfDay, SECOND } from "../clock.ts";
import { Silences } from "../pauses.ts";
import type { TapeInfo } from "../tape/tape.ts";
import { type Moment, parseMoment, tapeTimeOf } from "../window.ts";
import type { Cells, Rows } from "./cells.ts";
import type { FeedOptions } from "./options.ts";
import { RowTimes, type TimeBasis, type TimeColumns } from "./row-times.ts";

/** A pause this long that ends on another date is a night. */
const NIGHT = 4 * 3600 * SECOND;
/** How far back a vendor's stream may step: its rows are in order of receipt, and its times are the exchange's. */
const STREAM_JITTER = 60 * SECOND;
const QUARTER_HOUR = 900 * SECOND;
const MOST_LOOK_UPS = 4000;
/** The years 2005 to 2040, as a spreadsheet counts its days and as MATLAB does. */
const SERIAL_DATES = [
  [38_353, 51_136],
  [732_313, 745_096],
];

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
interface Frame extends TimeBasis, Pick<TapeInfo, "day"> {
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

export class TradingDay {
  readonly #cells: Cells;
  readonly #options: DayOptions;
  readonly #traits: FeedTraits;
  readonly #before?: TapeInfo;
  readonly #times: RowTimes;
  readonly #silences: Silences;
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
    this.#cells = cells;
    this.#options = options;
    this.#traits = traits;
    this.#before = before;
    this.#window = (["start", "end"] as const).map((field) =>
      options[field] === undefined ? undefined : parseMoment(options[field], field),
    );
    this.#times = new RowTimes(cells, columns, options, traits.isCoarse ?? false, before);
    this.#silences = new Silences(before?.silences);
    if (before) [this.#first, this.#last, this.#lateRows] = [before.first, before.last, before.lateRows ?? 0];
  }

  /** `first` is NaN while no row has begun the day. */
  get timing(): Pick<
    TapeInfo,
    "clock" | "day" | "first" | "last" | "lateRows" | "timeZone" | "timeUnit" | "packed" | "silences"
  > {
    const { clock = "local", day } = this.#frame ?? this.#before ?? {};
    const { timeZone, pauses = true } = this.#options;
    const silences = pauses ? this.#silences.longest : undefined;
    const [first, last, lateRows] = [this.#first, this.#last, this.#lateRows];
    return { clock, day, first, last, lateRows, timeZone, ...this.#times.spelling, silences };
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

  /** A spreadsheet counts in days. Taken for seconds, a whole day lasts less than one, as a live feed's batch may too. */
  get looksLikeSerialDates(): boolean {
    if (!this.#times.isUnitGuessed || this.#options.isEndless) return false;
    const [first, last] = [this.#first / SECOND, this.#last / SECOND];
    const areDates = SERIAL_DATES.some(([from, to]) => first > from && last < to) && first % 1 > 0;
    // From one o'clock on, and with more decimals than seconds are written with.
    const areTimesOfDay = first > 1 / 24 && last < 1 && [this.#first, this.#last].some((time) => time % 1000 > 0);
    return (areDates || areTimesOfDay) && last > first && last - first < 1;
  }

  /** Small counts that were taken for seconds last over a day, or leave a book's every row minutes from the next. */
  get looksLikeSmallerUnits(): boolean {
    if (!this.#times.isUnitGuessed || this.#frame?.dated !== false) return false;
    const { bar } = this.#silences;
    const isSparse = !this.#traits.isCoarse && this.#first < 3600 * SECOND && bar >= 200 * SECOND && bar % SECOND === 0;
    return this.#last - this.#first > DAY || isSparse;
  }

  /** Gives the rows their times, and keeps those that bear on the date that was asked for. */
  read(rows: Rows): void {
    if (rows.count === 0) return;
    const { kept, times, count } = rows;
    const basis = this.#times.read(rows);
    const { seconds, nanos } = this.#times.column;
    this.#frame ??= this.#frameOf(seconds[kept[0]], basis);
    const { from, to, zero } = this.#frame;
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

  #frameOf(seconds: number, { dated, clock }: TimeBasis): Frame {
    const { date, timeZone } = this.#options;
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
