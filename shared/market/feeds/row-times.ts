/** Each row's time in seconds and nanoseconds, from the columns over which a file spreads it. */
import { InputError } from "../../errors.ts";
import { parseDate, TimeKind, type TimeSpelling, type TimeUnit } from "../../table/times.ts";
import { type NumberColumn, TimeColumn } from "../../table/typed-columns.ts";
import { SECOND } from "../clock.ts";
import type { TapeInfo } from "../tape/tape.ts";
import type { Cells, Rows, Words } from "./cells.ts";
import type { FeedOptions } from "./options.ts";

const YEAR_1_TO_1970 = 62_135_596_800;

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

/** What all the rows' times have in common. */
export interface TimeBasis extends Pick<TapeInfo, "clock"> {
  /** Their seconds count from 1970, and not from midnight or the file's own zero. */
  readonly dated: boolean;
}

/** NaN for digits that no clock shows. */
function unpacked(hhmmss: number): number {
  const [minutes, seconds] = [Math.floor(hhmmss / 100) % 100, hhmmss % 100];
  return minutes < 60 && seconds <= 60 ? 3600 * Math.floor(hhmmss / 10_000) + 60 * minutes + seconds : Number.NaN;
}

export class RowTimes {
  /** `read` completes its seconds and nanoseconds. */
  readonly column: TimeColumn;
  readonly #cells: Cells;
  readonly #columns: TimeColumns;
  readonly #options: FeedOptions;
  readonly #mayBeCoarse: boolean;
  readonly #clockBefore?: TapeInfo["clock"];
  readonly #fractions?: NumberColumn;
  readonly #dates?: Words<number>;
  #basis?: TimeBasis;

  constructor(cells: Cells, columns: TimeColumns, options: FeedOptions, mayBeCoarse: boolean, before?: TapeInfo) {
    const unit = columns.packed ?? options.timeUnit ?? before?.timeUnit ?? columns.unit;
    this.column = cells.ask(new TimeColumn(columns.time, { ...columns, unit, dateOrder: options.dateOrder }));
    this.#cells = cells;
    this.#columns = columns;
    this.#options = options;
    this.#mayBeCoarse = mayBeCoarse;
    this.#clockBefore = before?.clock;
    this.#fractions = columns.fraction && cells.numbers(columns.fraction.column);
    if (columns.date !== undefined) this.#dates = cells.words(columns.date, (text, row) => this.#dayOf(text, row));
  }

  get spelling(): Pick<TapeInfo, "timeUnit" | "packed"> {
    const { packed } = this.#columns;
    return { timeUnit: packed ? undefined : this.column.reader.unit, packed };
  }

  /** They are taken for seconds only because nothing said otherwise. */
  get isUnitGuessed(): boolean {
    const { unit, packed } = this.#columns;
    return this.column.reader.unit === "s" && (this.#options.timeUnit ?? unit ?? packed) === undefined;
  }

  /** Of one row or more. */
  read(rows: Rows): TimeBasis {
    const { kept, count } = rows;
    const { seconds, kinds } = this.column;
    if (this.#columns.areTicks) this.#convertTicks(rows);
    if (this.#fractions) this.#addFractions(rows, this.#fractions);
    const own = this.#basisOf(kept[0]);
    this.#basis ??= { dated: own.dated, clock: this.#clockBefore ?? own.clock };
    const isPlain = !this.#columns.packed && !this.#dates;
    const checked = isPlain && rows.areAlikeIn(kinds) ? 1 : count;
    for (let k = 0; k < checked; k++) {
      if (k === 0 || kinds[kept[k]] !== kinds[kept[k - 1]]) this.#checkBasis(kept[k], this.#basis);
      if (!isPlain) seconds[kept[k]] = this.#secondsAt(kept[k]);
    }
    return this.#basis;
  }

  #basisOf(row: number): TimeBasis {
    const [cells, times] = [this.#cells, this.column];
    const kind = times.kinds[row];
    if (kind === 0) throw new InputError(times.faultAt(row), cells.place(row, times.index));
    if (kind & TimeKind.Coarse && !this.#mayBeCoarse) {
      throw cells.refuse(row, times, "a time with its seconds, as it was before any spreadsheet cut them off");
    }
    const dated = (kind & TimeKind.Dated) !== 0 || this.#dates !== undefined;
    return { dated, clock: kind & TimeKind.Zoned || (this.#columns.isUtc && dated) ? "utc" : "local" };
  }

  #checkBasis(row: number, { dated, clock }: TimeBasis): void {
    const own = this.#basisOf(row);
    if (own.dated === dated && own.clock === clock) return;
    throw this.#cells.refuse(row, this.column, "a time of the same kind and unit as those above it");
  }

  #secondsAt(row: number): number {
    const { seconds, kinds } = this.column;
    const own = this.#columns.packed ? this.#unpackedAt(row) : seconds[row];
    return this.#dates && !(kinds[row] & TimeKind.Dated) ? own + 86_400 * this.#dates.at(row) : own;
  }

  #unpackedAt(row: number): number {
    const seconds = unpacked(this.column.seconds[row]);
    if (seconds >= 0) return seconds;
    const expected = "the digits of hours, minutes and seconds, as in the first rows";
    throw this.#cells.refuse(row, this.column, expected, "If the times are counts, give their timeUnit.");
  }

  /** They have been read as nanoseconds since 1970. */
  #convertTicks({ kept, count }: Rows): void {
    const { seconds, nanos } = this.column;
    for (const row of kept.subarray(0, count)) {
      seconds[row] = 100 * seconds[row] + Math.floor(nanos[row] / 1e7) - YEAR_1_TO_1970;
      nanos[row] = 100 * (nanos[row] % 1e7);
    }
  }

  #addFractions({ kept, count }: Rows, fractions: NumberColumn): void {
    const { nanos } = this.column;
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
}
