/** Which columns tell the time, and how they spell it. */
import { InputError } from "../../errors.ts";
import { parseDate, TimeReader, type TimeUnit, timeUnits } from "../../table/times.ts";
import type { TimeColumns } from "./row-times.ts";
import type { Sample } from "./sample.ts";

const TIME_NAME =
  /time|stamp|second|^(tv)?secs?$|clock|epoch|^ts|ts$|milli|micro|nano|ofday|zeit|heure|hora|时间|時[間刻]|시간/;
const RECEIPT_NAME = /rec(ei)?v|receipt|localt(s|imestamp)|arriv|captur|ingest|collect|insert/;
const DATE_NAME = /^(trad(e|ing)|action|quote|business|session|local|utc|gmt)?(da(y|te|tum)|dt)$|日期|^交易日$/;
const PARTS_OF_SECOND = [
  [/milli|msec|毫秒|^ms(ofday)?$/, 1e6],
  [/micro|usec|^us$/, 1e3],
  [/nano|nsec|^ns$/, 1],
] as const;
const TELLING_TIES = 15;

function unitInName(name: string): TimeUnit | undefined {
  const [, unit] = /^(?:time|timestamp)(ms|us|ns)$/.exec(name) ?? [];
  if (unit) return unit as TimeUnit;
  const part = PARTS_OF_SECOND.findIndex(([words]) => words.test(name));
  return part >= 0 ? timeUnits[part + 1] : /^seconds/.test(name) ? "s" : undefined;
}

const isDate = (text: string): boolean =>
  Number.isFinite(parseDate(text, "day-first") || parseDate(text, "month-first"));

function holdsDates(sample: Sample, column: number): boolean {
  const texts = sample.texts(column);
  return texts.length > 0 && texts.every((text) => /^(19|20)\d{6}(\.0)?$|\d[-/. a-z]/i.test(text) && isDate(text));
}

interface Times {
  readonly column: number;
  readonly seconds: readonly number[];
  readonly isWhole: boolean;
  /** They are counts of a unit below the second. */
  readonly countsParts: boolean;
  /** They are spelt, or count from 1970, so that they can be nothing else. */
  readonly isEvident: boolean;
}

/** Undefined unless every cell is a time. */
function timesIn(sample: Sample, column: number): Times | undefined {
  const texts = sample.texts(column);
  if (texts.length === 0 || texts.includes("")) return undefined;
  for (const dateOrder of ["day-first", "month-first"] as const) {
    const reader = new TimeReader({ dateOrder, smallUnit: "s", decimalComma: sample.decimalComma });
    try {
      const seconds = texts.map((text) => reader.readText(text).seconds + reader.nanos / 1e9);
      const isEvident = reader.dated || reader.unit === undefined;
      return {
        column,
        seconds,
        isWhole: seconds.every(Number.isInteger),
        countsParts: (reader.unit ?? "s") !== "s",
        isEvident,
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}

const ties = ({ seconds }: Times): number => seconds.length - new Set(seconds).size;

/** The same clock with its parts of a second, or one that runs beside it and tells its ties apart. */
function refines(fine: Times, coarse: Times): boolean {
  const lags = fine.seconds.map((second, row) => second - coarse.seconds[row]);
  const [least, most] = [Math.min(...lags), Math.max(...lags)];
  if (!fine.isEvident) return false;
  if (fine.isWhole) return least === 0 && most === 0 && fine.countsParts && !coarse.countsParts;
  return (least >= -0.5 && most < 1) || (most - least < 2 && ties(fine) < ties(coarse));
}

/** Where each side has a time of its own, as `bid_time` and `ask_time`, the column of the other's. */
export function otherSideOf(sample: Sample, column: number): number | undefined {
  const twin = sample.plainNames[column].replace(/bid|ask/, (side) => (side === "bid" ? "ask" : "bid"));
  const other = sample.plainNames.indexOf(twin);
  return other < 0 || other === column || String(sample.texts(other)) === String(sample.texts(column))
    ? undefined
    : other;
}

/** The rows at which the quote has moved and the clock has not. */
const stillAt = ({ seconds }: Times, moves: readonly number[]): number[] =>
  moves.filter((row) => seconds[row] === seconds[row - 1]);

/** As the time of the last trade does, `slow` often stands while the quotes and `live` go on, for longer than a delivery takes. */
function outruns(live: Times, slow: Times, moves: readonly number[]): boolean {
  const leastLag = Math.min(...live.seconds.map((second, row) => second - slow.seconds[row]));
  const missed = stillAt(slow, moves).filter((row) => live.seconds[row] - live.seconds[row - 1] > 0.02);
  return live.isEvident && Math.abs(leastLag) < 60 && missed.length > Math.max(2, moves.length / 5);
}

/** The exchange's own clock runs close beside that of receipt, and as briskly. */
function isSourceOf(sample: Sample, source: Times, receipt: Times, moves: readonly number[]): boolean {
  const { column, seconds } = source;
  const name = sample.plainNames[column];
  if (!TIME_NAME.test(name) || RECEIPT_NAME.test(name) || /bid|ask|last/.test(name) || source.isWhole) return false;
  const keepsPace = (second: number, row: number): boolean =>
    Math.abs(second - receipt.seconds[row]) < 60 && !(second < seconds[row - 1]);
  return (
    source.isEvident &&
    seconds.every(keepsPace) &&
    !outruns(receipt, source, moves.length > 0 ? moves : [...seconds.keys()])
  );
}

/** Small numbers that go up by one count the rows, and those that often fall are the gaps between them. */
function mayCountRows(values: readonly number[]): boolean {
  const steps = values.slice(1).map((value, above) => value - values[above]);
  const falls = steps.filter((step) => step < 0).length;
  return steps.length > 2 && values[0] < 1e9 && (steps.every((step) => step === 1) || falls > steps.length / 4);
}

/**
 * The column of times among those that are `free`, where none was `named` as one, or a finer or livelier one, or
 * the exchange's own, went unused. `moves` are the rows at which the quote changes.
 */
export function clockAmong(
  sample: Sample,
  free: readonly number[],
  moves: readonly number[],
  named?: number,
): number | undefined {
  const isNamed = (column: number): boolean => TIME_NAME.test(sample.plainNames[column]);
  const clocks = (): Times[] =>
    free.flatMap((column) => (holdsDates(sample, column) ? [] : (timesIn(sample, column) ?? [])));
  let chosen = named;
  const isInDoubt = named !== undefined && mayCountRows(sample.numbers(named));
  if (named === undefined || isInDoubt || holdsDates(sample, named)) {
    const isLive = (times: Times): boolean => times.isEvident && stillAt(times, moves).length <= moves.length / 2;
    const running = clocks().filter(
      (times) => (times.seconds.at(-1) as number) > times.seconds[0] && (!isInDoubt || isLive(times)),
    );
    // A long sequence number can pass for a count since 1970.
    const isSpelt = ({ column }: Times): boolean => Number.isNaN(sample.numbers(column)[0]);
    const isOfSide = ({ column }: Times): number => Number(otherSideOf(sample, column) !== undefined);
    const byName = running
      .filter(({ column }) => isNamed(column) || RECEIPT_NAME.test(sample.plainNames[column]))
      .sort((a, b) => isOfSide(a) - isOfSide(b));
    chosen = (byName.find(({ isEvident }) => isEvident) ?? running.find(isSpelt) ?? byName[0])?.column ?? named;
    if (chosen !== undefined && chosen === named && new Set(sample.texts(chosen)).size === 1) return undefined;
  }
  const coarse = chosen === undefined ? undefined : timesIn(sample, chosen);
  const isOfReceipt = coarse && RECEIPT_NAME.test(sample.plainNames[coarse.column]);
  const source = isOfReceipt ? clocks().find((other) => isSourceOf(sample, other, coarse, moves)) : undefined;
  if (source) return source.column;
  const mayLag = coarse && !sample.plainNames.includes("tsrecv") && stillAt(coarse, moves).length > moves.length / 5;
  const live = mayLag ? clocks().find((other) => outruns(other, coarse, moves)) : undefined;
  if (live) return live.column;
  // Databento's sampled quotes are of the whole second at which they were taken.
  if (!coarse?.isWhole || sample.plainNames.includes("tsrecv")) return chosen;
  // An opening snapshot can fill the sample, and a time or two may fall on whole seconds by chance.
  if (coarse.countsParts && new Set(coarse.seconds).size < 3) return chosen;
  return clocks().find((fine) => refines(fine, coarse))?.column ?? chosen;
}

export const dateAmong = (sample: Sample, free: readonly number[]): number | undefined =>
  free.find((column) => DATE_NAME.test(sample.plainNames[column]) && holdsDates(sample, column));

/** A column of the milliseconds, or smaller parts, that go with times in whole seconds. */
function fractionOf(sample: Sample, time: number): TimeColumns["fraction"] {
  if (!timesIn(sample, time)?.isWhole) return undefined;
  for (const [words, nanos] of PARTS_OF_SECOND) {
    const isFraction = (column: number): boolean =>
      words.test(sample.plainNames[column]) &&
      !/lat|delay|lag|dur|elapsed|age|delta/.test(sample.plainNames[column]) &&
      sample.numbers(column).every((count) => count >= 0 && count * nanos < 1e9);
    const column = sample.columns.find((column) => column !== time && isFraction(column));
    if (column !== undefined) return { column, nanos };
  }
  return undefined;
}

/** Under any other name, such a column rises through each second, begins again with the next, and reaches the end of it. */
export function unnamedFraction(sample: Sample, time: number, spare: readonly number[]): number | undefined {
  const clock = timesIn(sample, time);
  if (!clock?.isWhole || ties(clock) < TELLING_TIES) return undefined;
  return spare.find((column) => {
    const parts = sample.numbers(column);
    const steps = [...parts.keys()]
      .slice(1)
      .map((row) => [clock.seconds[row] - clock.seconds[row - 1], parts[row] - parts[row - 1]]);
    const most = Math.max(...parts);
    return (
      steps.every(([seconds, part]) => seconds > 0 || part >= 0) &&
      steps.filter(([seconds, part]) => seconds === 0 && part > 0).length >= TELLING_TIES &&
      steps.filter(([, part]) => part < 0).length > steps.filter(([seconds]) => seconds > 0).length / 2 &&
      PARTS_OF_SECOND.some(([, nanos]) => most * nanos > 5e8 && most * nanos < 1e9)
    );
  });
}

/**
 * The unit of the last digit, if times are the digits HHMMSS and then those of a second's parts. They are if all can
 * be, and as a count they would lie past the day's end or leap at each minute. Only that leap overrules a given unit.
 */
function packedUnit(texts: readonly string[], given?: TimeUnit): TimeUnit | undefined {
  const parts = texts.map((text) => /^([01]?\d|2[0-3])([0-5]\d)([0-5]\d)((?:\d{3}){0,3})(\.\d*)?$/.exec(text));
  if (parts.length === 0 || !parts.every((part) => part !== null)) return undefined;
  const unit = timeUnits[parts[0][4].length / 3];
  const seconds = parts.map((part) => Number(part[3]));
  const turnsMinute = new Set(seconds).size >= 10 && seconds.some((second, row) => second < seconds[row - 1]);
  if (given) return given === unit && turnsMinute ? unit : undefined;
  const isNoCount = Number(parts[0].slice(1, 4).join("")) > 86_400 || texts[0].startsWith("0");
  return isNoCount || (turnsMinute && new Set(seconds).size >= 20) ? unit : undefined;
}

export function spellingOf(sample: Sample, time: number, given?: TimeUnit): Omit<TimeColumns, "time" | "date"> {
  const name = sample.plainNames[time];
  // A short file's sample reaches its trailer.
  const texts = sample.texts(time).filter((text) => /\d/.test(text));
  // A count since 1970 tells its own unit, whatever its name.
  const unit = timesIn(sample, time)?.isEvident ? undefined : unitInName(name);
  const isDatabento = /^ts(event|recv)$/.test(name);
  return {
    unit,
    smallUnit: isDatabento ? "ns" : undefined,
    packed: isDatabento ? undefined : packedUnit(texts, given ?? unit),
    // As nanoseconds, .NET's ticks of the years 2003 to 2060 would fall in the first half of 1990.
    areTicks: !given && texts.length > 0 && texts.every((text) => /^6(3[2-9]|4\d)\d{15}$/.test(text)),
    isUtc: /gmt|utc/.test(name),
    fraction: fractionOf(sample, time),
  };
}
