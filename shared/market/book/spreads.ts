/** The spreads of a block of quotes, a column at a time. */
import { paddedBytes, RUN, runWorkspace } from "../../numerics/simd/columns.ts";
import { BLOCK_ROWS, type Block, type Quotes, SHOWS_ASK, SHOWS_BID } from "../tape/block.ts";
import { Kind, MID_EVENT } from "../tape/tape.ts";

type SeeSpreads = (times: Float64Array, spreads: Float64Array, count: number) => void;

/** One that reads nothing of a book but its spread, and may so be told of many rows at once. The arrays are used again. */
export interface SpreadConsumer {
  /** In place of `settled`. Of the spreads at one time, the last stands. */
  settledSpreads?: SeeSpreads;
  /** Beside `settledSpreads`, and in place of `shown`: the spread after each event. */
  shownSpreads?: SeeSpreads;
  /** A spread may be left out if it lies between the same two of these as the one before, or both are NaN. */
  readonly spreadLevels?: readonly number[];
}

const [keptTimes, keptSpreads] = [new Float64Array(BLOCK_ROWS), new Float64Array(BLOCK_ROWS)];

/** The rows before a block's last, or before its first halt. */
export function calmRows({ kind, hasKinds }: Block): number {
  if (!hasKinds) return kind.length - 1;
  const halts = [Kind.Halt, Kind.Halt + MID_EVENT].map((halt) => kind.indexOf(halt));
  return Math.min(kind.length - 1, ...halts.filter((row) => row >= 0));
}

/** Puts them at the start of the workspace. */
function loadSpreads({ shown, ask, bid }: Quotes, rows: number): void {
  const { kernels, heap } = runWorkspace();
  heap.set(ask.price);
  heap.set(bid.price, BLOCK_ROWS);
  heap.set(shown, 2 * BLOCK_ROWS);
  kernels.toSpreads(0, 8 * rows, 8 * BLOCK_ROWS, 16 * BLOCK_ROWS, SHOWS_ASK + SHOWS_BID);
}

/** Closes up the rows that end an exchange event, and which the next follows by `gap` or more. */
function keepEventEnds({ time, kind }: Block, rows: number, gap: number): number {
  const spreads = runWorkspace().heap;
  const times = keptTimes;
  let count = 0;
  for (let row = 0; row < rows; row++) {
    times[count] = time[row];
    spreads[count] = spreads[row];
    count += +(time[row + 1] - time[row] >= gap) & +(kind[row] < MID_EVENT);
  }
  return count;
}

/** Of the workspace's spreads, keeps the first and those that cross a level, or with no levels all. */
function keepCrossings(times: Float64Array, rows: number, levels?: readonly number[]): number {
  const { kernels, heap, bytes } = runWorkspace();
  if (!levels) {
    keptTimes.set(times);
    keptSpreads.set(heap.subarray(0, rows));
    return rows;
  }
  bytes.fill(0, 8 * RUN, 8 * RUN + BLOCK_ROWS / 8)[8 * RUN] = 1;
  // Only NaN is not at most ∞.
  for (const level of [...levels, Infinity]) kernels.markCrossings(0, paddedBytes(rows), level, 8 * RUN);
  const marks = new Int32Array(heap.buffer, 8 * RUN, Math.ceil(rows / 32));
  let count = 0;
  for (let word = 0; word < marks.length; word++) {
    for (let bits = marks[word]; bits !== 0; bits &= bits - 1) {
      const row = 32 * word + 31 - Math.clz32(bits & -bits);
      if (row >= rows) break;
      keptTimes[count] = times[row];
      keptSpreads[count++] = heap[row];
    }
  }
  return count;
}

/** Shows the first `rows` rows' spreads after each exchange event, and then those of the timestamps that have ended. */
export function showSpreads(
  block: Block,
  quotes: Quotes,
  rows: number,
  marksEvents: boolean,
  consumer: SpreadConsumer,
): void {
  const { time } = block;
  const keep = (gap: number): number => {
    loadSpreads(quotes, rows);
    const [times, count] = marksEvents ? [keptTimes, keepEventEnds(block, rows, gap)] : [time, rows];
    return keepCrossings(times, count, consumer.spreadLevels);
  };
  let count = keep(0);
  consumer.shownSpreads?.(keptTimes, keptSpreads, count);
  if (marksEvents) count = keep(1);
  while (count > 0 && keptTimes[count - 1] === time[rows]) count--;
  consumer.settledSpreads?.(keptTimes, keptSpreads, count);
}
