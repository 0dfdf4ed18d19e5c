/** The observation window, from T_0 of the paper's section 4.4 to its end. */
import { InputError } from "../errors.ts";
import { Clock, DAY, SECOND } from "./clock.ts";
import type { TapeInfo } from "./tape/tape.ts";
import { TimeReader } from "./times.ts";

export interface WindowOptions {
  /** A time of day, a full timestamp, or a number: seconds on the file's clock, or a count since 1970. */
  readonly start?: string | number;
  readonly end?: string | number;
}

/** Nanoseconds on the tape's clock. */
export interface Window {
  readonly start: number;
  readonly end: number;
}

/** A minute inside the US session at each end, to leave out the opening and closing auctions (section 5). */
const usHours: WindowOptions = { start: "09:31", end: "15:59" };

interface Moment {
  readonly time: number;
  /** For a time of day: the same reading a day later. */
  readonly nextDay?: number;
}

function momentOf(given: string | number, field: string, info: TapeInfo): Moment {
  const clock = new Clock(info);
  const reader = new TimeReader();
  try {
    reader.readText(String(given));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const examples = "09:31, 2024-05-17T09:31:00Z, seconds after midnight, or nanoseconds since 1970 as a string";
    throw new InputError(`${field} is not a time. Give one such as ${examples}.`, { field });
  }
  const { seconds, nanos, dated, zoned } = reader;
  if (typeof given === "number" && Math.abs(given) > Number.MAX_SAFE_INTEGER) {
    throw new InputError(`${field} has lost digits as a number. Give it as a string.`, { field });
  }
  if (!dated) {
    const reading = seconds * SECOND + nanos;
    return { time: clock.at(reading), nextDay: info.day === undefined ? undefined : clock.at(reading + DAY) };
  }
  if (!zoned) {
    // A file with no date is of whatever day the caller says.
    const sinceMidnight = info.day === undefined ? seconds % 86_400 : seconds - info.day * 86_400;
    return { time: clock.tapeTime(sinceMidnight * SECOND + nanos) };
  }
  if (clock.origin !== undefined)
    return { time: Number(BigInt(seconds) * BigInt(SECOND) + BigInt(nanos) - clock.origin) };
  const needed = info.day === undefined ? "date and timeZone" : "timeZone";
  throw new InputError(`${field} is an instant, and the file's clock is local. Give a time of day, or set ${needed}.`, {
    field,
  });
}

/** The window that the options ask for, cut to the part that the tape covers. */
export function windowOf(info: TapeInfo, options: WindowOptions): Window {
  const { first, last, format } = info;
  const defaults =
    (info.clock === "local" || info.timeZone) && (format === "lobster" || format === "taq") ? usHours : {};
  const [from, to] = [options.start ?? defaults.start, options.end ?? defaults.end];
  const opening: Moment = from === undefined ? { time: first } : momentOf(from, "start", info);
  const closing: Moment = to === undefined ? { time: last } : momentOf(to, "end", info);
  // In a file that runs past midnight, a time of day that is not in its first date is in its second.
  const { nextDay = Infinity } = opening;
  const start = Math.max(first, opening.time < first && nextDay < last ? nextDay : opening.time);
  const clock = new Clock(info);
  const wraps = closing.time <= start && clock.dayAt(last) > clock.dayAt(first);
  const end = Math.min(last, wraps ? (closing.nextDay ?? closing.time) : closing.time);
  if (start < end) return { start, end };
  const covered = `${clock.timeOfDay(first)} to ${clock.timeOfDay(last)}`;
  if (first === last) throw new InputError(`The file covers no time: every row is stamped ${clock.timeOfDay(first)}.`);
  throw new InputError(
    `The window from ${from ?? "the first row"} to ${to ?? "the last row"} holds none of the file, which runs from ` +
      `${covered}. Set start and end inside that.`,
    { field: options.start === undefined && options.end !== undefined ? "end" : "start" },
  );
}
