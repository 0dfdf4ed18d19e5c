/** Times as files and options spell them, read exactly: they never pass through one double. */
import { InputError } from "../errors.ts";
import { parseNumeral } from "./numerals.ts";

export const timeUnits = ["s", "ms", "us", "ns"] as const;
export type TimeUnit = (typeof timeUnits)[number];

export type DateOrder = "day-first" | "month-first";

/** What a time is, as bits. A cell that is missing or no time has none of them. */
export const TimeKind = {
  Read: 1,
  /** Its seconds count from 1970, and not from midnight or the file's own zero. */
  Dated: 2,
  /** It is an instant, and not just a wall clock's reading. */
  Zoned: 4,
  /** It was spelt without seconds. */
  Coarse: 8,
  Instant: 7,
} as const;

const [COMMA, POINT, ZERO] = [44, 46, 48];
const SECOND = 1e9;
const POWERS_OF_TEN = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9];
const subsecondDigits = { s: 0, ms: 3, us: 6, ns: 9 };
/** The years 1990 to 2100, in seconds since 1970. */
const EPOCH = { from: 631_152_000, to: 4_102_444_800 };
const isEpoch = (seconds: number): boolean => seconds >= EPOCH.from && seconds < EPOCH.to;

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const CLOCK = /(?<!\d)(?<hours>\d{1,4}):(?<minutes>\d\d)(?::(?<seconds>\d\d(?:[.,]\d+|:\d{3})?))?/.source;
const ZONE = /(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?)/.source;
/** As EDT, US/Eastern or [Europe/Paris]. Some stand for several zones, so only an offset makes the time an instant. */
const ZONE_NAME = /\[?(?:UTC|MSK|[A-Z]{1,4}T|[A-Z]+\/[\w/+-]+)\]?/.source;
const timeOfDay = new RegExp(
  `^(?<date>.*?)[\\sTD:_-]?${CLOCK}(?<after>\\s*(?<half>[AP]M\\b)?\\s*${ZONE}?\\s*(?:${ZONE_NAME})?)$`,
  "i",
);

/** A date and a time with no marks between their digits, as 20240517 093100250. */
const compact =
  /^((?:19|20)\d\d[01]\d[0-3]\d)[\sT_-]?([0-2]\d)([0-5]\d)([0-5]\d)(?:[. ](\d+)|((?:\d{3}){0,3}))(Z|[+-]\d\d:?\d\d)?$/;

const NOTHING = new Uint8Array();
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Days since 1970, or NaN if there is no such date. */
function dayOfDate(year: number, month: number, date: number): number {
  const instant = new Date(Date.UTC(year, month - 1, date));
  const exists = instant.getUTCFullYear() === year && instant.getUTCMonth() === month - 1;
  return exists ? instant.getTime() / 86_400_000 : Number.NaN;
}

/** The offset that a text such as "+05:30" or "GMT-04:00" holds, or 0 if it has none. */
export function offsetSeconds(text: string): number {
  const [, sign = "+", hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(text) ?? [];
  return Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60);
}

/** Days since 1970, or NaN. */
export function parseDate(text: string, order?: DateOrder): number {
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)(?:\.0)?$/.exec(text);
  if (yearFirst) return dayOfDate(Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3]));
  const parts = text.toLowerCase().match(/\d+|[a-z]+/g) ?? [];
  if (parts.length !== 3 || !/^(\d\d){1,2}$/.test(parts[2])) return Number.NaN;
  const [first, second, written] = parts.map(Number);
  const year = written < 100 ? written + (written < 70 ? 2000 : 1900) : written;
  const [firstNamed, secondNamed] = parts.map((part) => MONTHS.indexOf(part.slice(0, 3)) + 1);
  if (firstNamed || secondNamed) return dayOfDate(year, firstNamed || secondNamed, firstNamed ? second : first);
  const [dayFirst, monthFirst] = [dayOfDate(year, second, first), dayOfDate(year, first, second)];
  if (order) return order === "day-first" ? dayFirst : monthFirst;
  if (Number.isNaN(dayFirst)) return monthFirst;
  if (Number.isNaN(monthFirst) || first === second || text.includes(".")) return dayFirst;
  throw new InputError(`The date ${text} can be read two ways. Set dateOrder to day-first or month-first.`);
}

function matches(bytes: Uint8Array, start: number, expected: Uint8Array): boolean {
  for (let i = expected.length - 1; i >= 0; i--) if (bytes[start + i] !== expected[i]) return false;
  return true;
}

export interface TimeSpelling {
  readonly unit?: TimeUnit;
  /** The unit of a count that is not one since 1970. */
  readonly smallUnit?: TimeUnit;
  readonly dateOrder?: DateOrder;
  readonly decimalComma?: boolean;
}

/** Times like the last one read: a count of seconds, or parts of them, between the same bytes. */
export interface TimePattern {
  readonly before: Uint8Array;
  readonly after: Uint8Array;
  readonly point: number;
  /** The whole digits that are parts of a second. */
  readonly subsecond: number;
  /** The bounds of the seconds counted, and what is added to them. */
  readonly least: number;
  readonly most: number;
  readonly base: number;
  readonly kind: number;
}

/** Reads one time after another into its own fields. Its errors have no place: the caller knows where it is. */
export class TimeReader {
  /** Whole seconds since 1970 if `dated`, else since midnight or the file's own zero. */
  seconds = 0;
  nanos = 0;
  dated = false;
  /** The time is an instant, and not just a wall clock's reading. */
  zoned = false;
  /** It was spelt without seconds. */
  coarse = false;
  /** Of times that are plain numbers. Unless it is given, the first one's size tells. */
  unit?: TimeUnit;
  readonly #smallUnit?: TimeUnit;
  readonly #point: number;
  readonly #dateOrder?: DateOrder;
  /** What stood around the seconds of the last spelt time: rows of the same minute need only their seconds read. */
  #minute?: Readonly<{ before: Uint8Array; after: Uint8Array; seconds: number; point: number }>;

  constructor({ unit, smallUnit, dateOrder, decimalComma }: TimeSpelling = {}) {
    this.#smallUnit = smallUnit;
    this.#point = decimalComma ? COMMA : POINT;
    this.unit = unit;
    this.#dateOrder = dateOrder;
  }

  get kind(): number {
    const { Read, Dated, Zoned, Coarse } = TimeKind;
    return Read | (this.dated ? Dated : 0) | (this.zoned ? Zoned : 0) | (this.coarse ? Coarse : 0);
  }

  get pattern(): TimePattern | undefined {
    const minute = this.#minute;
    if (minute) return { ...minute, subsecond: 0, least: 0, most: 60, base: minute.seconds, kind: this.kind };
    if (!this.unit) return undefined;
    const count = {
      before: NOTHING,
      after: NOTHING,
      point: this.#point,
      subsecond: subsecondDigits[this.unit],
      base: 0,
    };
    return this.dated
      ? { ...count, least: EPOCH.from, most: EPOCH.to - 1, kind: TimeKind.Instant }
      : { ...count, least: 0, most: EPOCH.from - 1, kind: TimeKind.Read };
  }

  /** Text, a number or a bigint. */
  readCell(cell: unknown): this {
    if (typeof cell !== "number" || Math.abs(cell) <= Number.MAX_SAFE_INTEGER) return this.readText(String(cell));
    const fault = `The time came as the number ${cell}, which has already lost its last digits.`;
    throw new InputError(`${fault} Send such times in full: as strings in JSON, such as "1700000000000000001".`);
  }

  readText(text: string): this {
    const bytes = encoder.encode(text.trim());
    this.read(bytes, 0, bytes.length);
    return this;
  }

  read(bytes: Uint8Array, start: number, end: number): void {
    const minute = this.#minute;
    if (minute) {
      const from = start + minute.before.length;
      const to = end - minute.after.length;
      const isSame = from < to && matches(bytes, start, minute.before) && matches(bytes, to, minute.after);
      if (isSame && this.#readDecimal(bytes, from, to, 0, minute.point) && this.seconds <= 60) {
        this.seconds += minute.seconds;
        return;
      }
    } else if (this.unit && this.#readDecimal(bytes, start, end, subsecondDigits[this.unit], this.#point)) {
      this.dated = this.zoned = isEpoch(this.seconds);
      return;
    }
    const text = decoder.decode(bytes.subarray(start, Math.min(end, start + 80))).trim();
    if (!this.unit && compact.test(text)) {
      this.#readSpelt(
        text.replace(compact, (_, date, h, m, s, a, b, zone = "") => `${date} ${h}:${m}:${s}.${a ?? b}0${zone}`),
      );
      this.#minute = undefined;
      return;
    }
    const hasComma = this.#point === COMMA && parseNumeral(text, true) !== undefined;
    if (hasComma) this.#readNumber(text.replace(/[.'’\s]/g, "").replace(",", "."));
    else if (parseNumeral(text) !== undefined) this.#readNumber(text.replace(/[,'’\s]/g, ""));
    else this.#readSpelt(text);
  }

  /** Digits, of which the last `subsecond` before the point are parts of a second. Rounds half up to the nanosecond. */
  #readDecimal(bytes: Uint8Array, start: number, end: number, subsecond: number, mark = POINT): boolean {
    let point = start;
    while (point < end && bytes[point] !== mark) point++;
    let seconds = 0;
    let nanos = 0;
    let digits = Math.max(0, subsecond - (point - start));
    let i = start;
    for (; i < point - subsecond; i++) {
      const digit = bytes[i] - ZERO;
      if (digit < 0 || digit > 9) return false;
      seconds = 10 * seconds + digit;
    }
    for (; i < end; i++) {
      if (i === point) continue;
      const digit = bytes[i] - ZERO;
      if (digit < 0 || digit > 9) return false;
      if (digits < 9) nanos = 10 * nanos + digit;
      else if (digits === 9 && digit >= 5) nanos++;
      digits++;
    }
    this.seconds = seconds;
    this.nanos = digits < 9 ? nanos * POWERS_OF_TEN[9 - digits] : nanos;
    return point > start || end > point + 1;
  }

  #readNumber(text: string): void {
    const value = Number(text);
    if (!Number.isFinite(value)) throw new InputError(`"${text}" is not a time.`);
    this.#minute = undefined;
    this.unit ??= unitOf(value, this.#smallUnit);
    const plain = encoder.encode(text);
    if (!this.#readDecimal(plain, 0, plain.length, subsecondDigits[this.unit])) {
      const time = Math.round(value * POWERS_OF_TEN[9 - subsecondDigits[this.unit]]);
      if (!Number.isSafeInteger(time)) {
        const remedy =
          "Send the file as it came, without saving it from a spreadsheet; in JSON, give times as strings.";
        throw new InputError(`The time ${text} has been rounded, and its last digits are lost. ${remedy}`);
      }
      this.seconds = Math.floor(time / SECOND);
      this.nanos = time - this.seconds * SECOND;
    }
    this.dated = this.zoned = isEpoch(this.seconds);
  }

  #readSpelt(text: string): void {
    const { date: written = "", hours, minutes, seconds, after = "", half, zone } = timeOfDay.exec(text)?.groups ?? {};
    // kdb+ and pandas write a time of day as a span of no days.
    const date = /^0( days)?$/.test(written) ? "" : written;
    const day = date === "" ? 0 : parseDate(date.replace(/[\s,]+$/, ""), this.#dateOrder);
    const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
    const second = encoder.encode(seconds ?? "0");
    const point = second[2] ?? POINT;
    this.#readDecimal(second, 0, second.length, 0, point);
    if (!(Number.isFinite(day) && (hour <= 24 || date === "") && Number(minutes) < 60 && this.seconds <= 60)) {
      const examples = "2024-05-17T09:31:00.25Z, 09:31:00.25 or a number";
      throw new InputError(`"${text}" is not a time such as ${examples}. A spreadsheet may have cut it short.`);
    }
    const minute = 86_400 * day + 3600 * hour + 60 * Number(minutes) - offsetSeconds(zone ?? "");
    this.seconds += minute;
    this.dated = date !== "";
    this.zoned = this.dated && zone !== undefined;
    this.coarse = seconds === undefined;
    const before = encoder.encode(text.slice(0, text.length - after.length - second.length));
    this.#minute = this.coarse ? undefined : { before, after: encoder.encode(after), seconds: minute, point };
  }
}

/** A count since 1970 tells its unit by its size, and a small one is taken for seconds unless the format says otherwise. */
function unitOf(value: number, smallUnit?: TimeUnit): TimeUnit {
  const unit = timeUnits.find((candidate) => isEpoch(value / POWERS_OF_TEN[subsecondDigits[candidate]]));
  if (unit) return unit;
  if (smallUnit && Number.isInteger(value)) return smallUnit;
  if (Math.abs(value) < 1e6) return "s";
  throw new InputError(`The unit of the time ${value} is not clear. Set timeUnit to s, ms, us or ns.`);
}
