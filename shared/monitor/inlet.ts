/** A live feed is read as a file that comes in parts and never ends. Its times count from the present day's midnight. */
import { InputError } from "../errors.ts";
import { shiftedBook } from "../market/book/level-book.ts";
import { DAY, SECOND } from "../market/clock.ts";
import { type Carry, venuesOf } from "../market/feeds/carry.ts";
import type { DayOptions } from "../market/feeds/day.ts";
import type { FeedContext } from "../market/feeds/intake.ts";
import { aliases, type ColumnMap, type FeedOptions } from "../market/feeds/options.ts";
import { readPart } from "../market/feeds/read.ts";
import { plain } from "../market/feeds/sample.ts";
import { Replay } from "../market/replay.ts";
import type { TapeInfo } from "../market/tape/tape.ts";
import { isWhole } from "../market/tape/tick.ts";
import { type Moment, tapeTimeOf } from "../market/window.ts";
import { isObject } from "../table/containers/json/values.ts";
import { TimeReader } from "../table/times.ts";
import type { Upload } from "../table/upload.ts";
import { type Piece, pieceOf, priceOffGrid, shifted, split, standingBook, unpacker } from "./blocks.ts";

/** Plain data. Each step gives a new one, so a batch that is refused leaves no trace. */
export interface Inlet {
  readonly info?: TapeInfo;
  readonly carry: Carry;
  /** The rows that have been read and not yet played. */
  readonly fresh?: Piece;
  /** Those that build the book with which the next day opens. */
  readonly opening?: Piece;
}

const PRICE_NAMES = aliases.price.split(" ");

export const emptyInlet = (): Inlet => ({ carry: {} });

function isEmpty(table: unknown): boolean {
  if (Array.isArray(table) || typeof table === "string") return table.length === 0;
  return typeof table === "object" && table !== null && Object.values(table).every((each) => each?.length === 0);
}

async function* bytesOf(text: string): AsyncGenerator<Uint8Array> {
  yield new TextEncoder().encode(text);
}

const uploadOf = (name: string, table: unknown): Upload =>
  typeof table === "string" ? { name, chunks: bytesOf(table) } : { name, json: table };

/** The first table that has any rows. */
export function uploadAmong(tables: Readonly<Record<string, unknown>>): Upload | undefined {
  const names = Object.keys(tables).filter((name) => tables[name] !== undefined && !isEmpty(tables[name]));
  if (names.length <= 1) return names.map((name) => uploadOf(name, tables[name]))[0];
  throw new InputError(`Both ${names[0]} and ${names[1]} were sent, and a monitor follows one feed. Send one.`, {
    field: names[1],
  });
}

/** Among quotes and trades as rows of their own kinds, a batch of one kind lacks the other's fields. */
function withBothKinds(upload: Upload, { bid, ask, bidSize, askSize, price, size, side }: ColumnMap = {}): Upload {
  if (!("json" in upload) || !Array.isArray(upload.json) || !isObject(upload.json[0]) || !bid) return upload;
  const [first, ...rest] = upload.json;
  const isTrade = Object.keys(first).some((name) => name === price || PRICE_NAMES.includes(plain(name)));
  const lacking = [price, size, side, ...(isTrade ? [bid, ask, bidSize, askSize] : [])].filter(
    (name) => typeof name === "string",
  );
  return { ...upload, json: [{ ...Object.fromEntries(lacking.map((name) => [name, null])), ...first }, ...rest] };
}

/** A feed may show its first trade at any time. */
const detailsOf = ({ details }: TapeInfo): string =>
  details.filter((detail) => detail !== "executions").join(", ") || "prices";

/** In a batch of a few rows, one stub quote would pass for the grid. So the reader is not told the tick. */
export async function readInto(
  inlet: Inlet,
  upload: Upload | undefined,
  { tick, ...options }: FeedOptions & { readonly tick: number },
  context: FeedContext,
): Promise<Inlet> {
  if (!upload) return inlet;
  const carry = Object.keys(inlet.carry).length === 0 ? {} : structuredClone(inlet.carry);
  // A few rows may suggest other roles than the first batch did. Messages about levels differ in their fields.
  const columns = inlet.info?.format === "level-updates" ? options.columns : (inlet.info?.columns ?? options.columns);
  const live: DayOptions = { ...options, columns, start: undefined, end: undefined, pauses: false, isEndless: true };
  const tape = await readPart([withBothKinds(upload, columns)], live, context, inlet.info, carry);
  if (!tape) return inlet;
  const [details, earlier] = [tape.info, inlet.info ?? tape.info].map(detailsOf);
  if (details !== earlier) {
    const fault = `These rows tell ${details}, and the earlier ones told ${earlier}.`;
    throw new InputError(`${fault} Send the same columns in every batch.`, { field: upload.name });
  }
  const off =
    tape.info.content === "series" || isWhole(tape.info.tick / tick) ? undefined : priceOffGrid(tape.blocks, tick);
  if (off !== undefined) {
    const fault = `The price ${off} is no whole number of ticks of ${tick}.`;
    throw new InputError(`${fault} Correct it, or make a monitor with a finer tick.`, {
      file: upload.name,
      field: "tick",
    });
  }
  return { ...inlet, info: { ...tape.info, tick, unevenStep: undefined }, carry, fresh: pieceOf(tape.blocks) };
}

/** A time that is spelt as the feed's rows' are, on its clock. */
export function timeIn(info: TapeInfo, given: string | number, { timeUnit, date }: FeedOptions): number {
  const refuse = (fault: string): InputError =>
    new InputError(`until ${fault}. Write it as the rows' times are written.`, { field: "until" });
  let moment: Moment;
  try {
    moment = new TimeReader({ unit: timeUnit ?? info.timeUnit }).readCell(given);
  } catch (error) {
    throw error instanceof InputError ? refuse("is not a time, or has lost digits as a number") : error;
  }
  if (!moment.dated && (info.day === undefined || date !== undefined || info.columns?.date !== undefined)) {
    return moment.seconds * SECOND + moment.nanos;
  }
  const time = moment.dated ? tapeTimeOf(moment, info) : undefined;
  if (time === undefined) throw refuse("is another kind of time than the rows have");
  return time;
}

/** `first` only says that the feed has begun, so it need not fall back for ever. */
function movedTo(info: TapeInfo, day: number): TapeInfo {
  const shift = ((info.day ?? day) - day) * DAY;
  return { ...info, day, first: Math.max(info.first + shift, -DAY), last: info.last + shift };
}

function shiftedCarry(carry: Carry, shift: number, day: number): Carry {
  const moved = <T extends { readonly time: number }>(mark: T): T => ({ ...mark, time: mark.time + shift });
  const { levels, quoted, trades, venues } = carry;
  return {
    ...carry,
    ...(levels && {
      levels: { book: shiftedBook(levels.book, shift), last: moved(levels.last), written: moved(levels.written) },
    }),
    ...(venues && {
      venues: new Map(
        [...venuesOf(carry)].map(([name, quote]) => [name, { ...moved(quote), metAt: quote.metAt + shift }]),
      ),
    }),
    ...(quoted && { quoted: { ...quoted, last: moved(quoted.last) } }),
    // Trades that wait keep their own clock.
    ...(trades?.blocks.length === 0 && { trades: { ...trades, info: movedTo(trades.info, day) } }),
  };
}

/** The same feed on the clock of another date. */
export function rebased(inlet: Inlet, day: number): Inlet {
  const { info, carry, fresh, opening } = inlet;
  if (info?.day === undefined || info.day === day) return inlet;
  const shift = (info.day - day) * DAY;
  return {
    info: movedTo(info, day),
    carry: shiftedCarry(carry, shift, day),
    fresh: shifted(fresh, shift),
    opening: shifted(opening, shift),
  };
}

/** Past so many blocks, the rows that wait for a day are replaced by the book that they build. */
const MOST_WAITING = 64;

/** The fresh rows before `time` only build the book. */
export function withOpening(inlet: Inlet, time: number): Inlet {
  const [early, fresh] = split(inlet.fresh, time);
  if (!early) return inlet;
  const blocks = [...(inlet.opening?.blocks ?? []), ...early.blocks];
  if (blocks.length <= MOST_WAITING) return { ...inlet, fresh, opening: pieceOf(blocks) };
  const replay = new Replay(inlet.info as TapeInfo, { takesOrdersAsGiven: true });
  for (const block of blocks) replay.play(block, unpacker);
  return { ...inlet, fresh, opening: standingBook(replay) };
}
