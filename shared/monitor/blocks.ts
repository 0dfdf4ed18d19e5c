/** A live feed's rows come as many small blocks of tape. These cut them, move them in time, and join them. */
import { DAY } from "../market/clock.ts";
import { Replay } from "../market/replay.ts";
import { BLOCK_ROWS, openBlock } from "../market/tape/block.ts";
import { ColumnUnpacker } from "../market/tape/packing.ts";
import { showBook } from "../market/tape/show-book.ts";
import { Kind, MID_EVENT, MOST_LEVELS, type Side, type TapeInfo } from "../market/tape/tape.ts";
import { isWhole } from "../market/tape/tick.ts";
import { TapeWriter } from "../market/tape/writer.ts";
import { significant } from "../numerics/rounding.ts";

/** All monitors share it, since each block is played to its end before another is opened. */
export const unpacker = new ColumnUnpacker();

/** With a tick of 1, a replay's prices are in currency. */
const anyLevels = {
  format: "quotes",
  content: "levels",
  details: [],
  levels: MOST_LEVELS,
  tick: 1,
} as unknown as TapeInfo;

/** Some rows in order of time. */
export interface Piece {
  readonly blocks: readonly Uint8Array[];
  readonly rows: number;
  readonly first: number;
  readonly last: number;
}

export function pieceOf(blocks: readonly Uint8Array[]): Piece | undefined {
  let [rows, first, last] = [0, Infinity, -Infinity];
  for (const block of blocks) {
    const { time } = openBlock(block, unpacker, 1, "books");
    [rows, first, last] = [rows + time.length, Math.min(first, time[0]), time[time.length - 1]];
  }
  return rows > 0 ? { blocks, rows, first, last } : undefined;
}

function written(write: (writer: TapeWriter) => void): Piece | undefined {
  const writer = new TapeWriter();
  write(writer);
  return pieceOf(writer.finish(anyLevels).blocks);
}

/** The rows to which `timeOf` gives a time, at that time. */
export function rewritten(
  blocks: readonly Uint8Array[],
  timeOf: (time: number) => number | undefined,
): Piece | undefined {
  return written(({ messages, books }) => {
    const isKept: boolean[] = [];
    let next = 0;
    const message = (replay: Replay): void => {
      if (!isKept[next++]) return;
      showBook(books, replay);
      books.endRow();
    };
    const shown = new Replay(anyLevels, { message });
    for (const block of blocks) {
      const { time, kind, side, price, size, id, book, quotes } = openBlock(block, unpacker, 1);
      for (let row = 0; row < time.length; row++) {
        const at = timeOf(time[row]);
        isKept[row] = at !== undefined;
        if (at !== undefined) messages.write(at, kind[row], side[row] as Side, price[row], size[row], id[row]);
      }
      next = 0;
      if (book || quotes) shown.play(block, unpacker);
    }
  });
}

export const shifted = (piece: Piece | undefined, shift: number): Piece | undefined =>
  piece && shift !== 0 ? rewritten(piece.blocks, (time) => time + shift) : piece;

/** The rows before `time`, and the others. */
export function split(piece: Piece | undefined, time: number): [Piece | undefined, Piece | undefined] {
  if (!piece || piece.last < time) return [piece, undefined];
  if (piece.first >= time) return [undefined, piece];
  const kept = (isEarly: boolean) => rewritten(piece.blocks, (at) => (at < time === isEarly ? at : undefined));
  return [kept(true), kept(false)];
}

/** The time of the first row that comes more than `nanos` after the one before it. */
export function endOfGap({ blocks, first }: Piece, nanos: number): number {
  let last = first;
  for (const block of blocks) {
    for (const time of openBlock(block, unpacker, 1, "books").time) {
      if (time - last > nanos) return time;
      last = time;
    }
  }
  return Infinity;
}

/** The first price in the book that is off the grid of `tick`, but for a stub quote of less than one tick. */
export function priceOffGrid(blocks: readonly Uint8Array[], tick: number): number | undefined {
  const isOff = (price: number): boolean => Math.abs(price) > tick && !isWhole(price / tick);
  for (const block of blocks) {
    const { kind, price, book, quotes } = openBlock(block, unpacker, 1);
    const rests = (_: number, row: number): boolean =>
      [Kind.Add, Kind.Modify].includes((kind[row] % MID_EVENT) as never);
    const columns = quotes ? [quotes.ask.price, quotes.bid.price] : [book?.price ?? price.filter(rests)];
    const off = columns.map((prices) => prices.find(isOff)).find((found) => found !== undefined);
    if (off !== undefined) return off;
  }
  return undefined;
}

const inCurrency = (ticks: number, { tick }: TapeInfo): number => significant(ticks * tick, 15);

/** One row that leaves the book as it is. */
export function markerOf(replay: Replay, kind: Kind, time: number): Piece {
  const { info } = replay;
  return written(({ messages, books }) => {
    messages.write(time, kind, 0, 0, info.content === "series" ? replay.value : 0, 0);
    if (info.content !== "levels") return;
    for (const side of ["asks", "bids"] as const) {
      for (let rank = 0; rank < replay[side].count; rank++) {
        const { price, size, orders } = replay[side].at(rank);
        books[side].show(inCurrency(price, info), size, orders);
      }
    }
    books.endRow();
  }) as Piece;
}

/** An order's age is counted up to this, so that its birth stays within a tape's range of times. */
const OLDEST = 30 * DAY;

/** Rows that build a replay's book as it stands. Each order is added at the time of its birth. */
export function standingBook(replay: Replay): Piece | undefined {
  const { info, orders, time } = replay;
  if (time === -Infinity) return undefined;
  if (info.content !== "orders" || !orders) return markerOf(replay, Kind.Other, time);
  return written(({ messages }) => {
    for (const { id, queue, born, size } of orders.list().sort((a, b) => a.born - b.born)) {
      messages.write(Math.max(born, time - OLDEST), Kind.Add, queue.side, inCurrency(queue.price, info), size, id);
    }
  });
}

/** The same rows in blocks that are as full as they can be without being cut. */
export async function* joinBlocks(
  blocks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  let waiting: Uint8Array[] = [];
  let rows = 0;
  const joined = (): readonly Uint8Array[] =>
    waiting.length > 1 ? (rewritten(waiting, (time) => time)?.blocks ?? []) : waiting;
  for await (const block of blocks) {
    const more = pieceOf([block])?.rows ?? 0;
    if (rows + more > BLOCK_ROWS) {
      yield* joined();
      [waiting, rows] = [[], 0];
    }
    waiting.push(block);
    rows += more;
  }
  yield* joined();
}
