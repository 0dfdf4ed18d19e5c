/** The six kinds of event at the best quotes (section 2.2), with the queues and the mid-price that they move. */
import type { Note } from "../../notes.ts";
import type { Table } from "../../table/table.ts";

/** In the paper's order, in which type i mirrors type 5 − i. */
export const eventTypes = ["C_b", "LO_b", "MO_b", "MO_a", "LO_a", "C_a"] as const;
export const [CANCEL, LIMIT, MARKET] = [0, 1, 2];

/** Set in `fired` where the time before the row was not observed. */
export const RESUMED = 128;
export const ROW_BYTES = 25;

/** The lowest type among the bits of `fired`. */
export const firstTypeIn = (fired: number): number => 31 - Math.clz32(fired & -fired);

/** A row for each timestamp. Queues and spreads are those that the row leaves behind. */
export interface EventRows {
  /** In seconds, rising strictly. */
  readonly times: Float64Array;
  /** Bit i is set if type i occurred. */
  readonly fired: Uint8Array;
  /** In mean limit order sizes. */
  readonly bidQueues: Float32Array;
  readonly askQueues: Float32Array;
  /** In ticks. */
  readonly midChanges: Float32Array;
  /** In ticks, or NaN where they are not known. */
  readonly spreads: Float32Array;
}

export interface Events extends EventRows {
  /** All six, or one for a bare list of times. */
  readonly types: readonly string[];
  readonly counts: readonly number[];
  /** Observed seconds. */
  readonly duration: number;
  /** The time average of the two queues. */
  readonly meanQueue: number;
  /** Σ dP² and the number of its terms. */
  readonly squaredMoves: number;
  readonly moves: number;
  readonly mergedTies: number;
}

export interface EventSample {
  readonly events: Events;
  readonly meanOrderSize: number;
  readonly queueRates: Table;
  readonly notes: readonly Note[];
}

/** Q of Eq. 1: cancellations and market orders come in proportion to their queue, and limit orders do not. */
export function queueWeight(type: number, bidQueue: number, askQueue: number): number {
  if (type === LIMIT || type === 5 - LIMIT) return 1;
  return type < 3 ? bidQueue : askQueue;
}

export function tally(rows: EventRows, types: readonly string[], mergedTies: number): Events {
  const { times, fired, bidQueues, askQueues, midChanges, spreads } = rows;
  const counts = new Float64Array(eventTypes.length);
  // biome-ignore format: one sum each
  let duration = 0, queued = 0, squaredMoves = 0, moves = 0;
  for (let row = 1; row < times.length; row++) {
    if (fired[row] & RESUMED) continue;
    for (let left = fired[row]; left !== 0; left &= left - 1) counts[firstTypeIn(left)]++;
    duration += times[row] - times[row - 1];
    queued += ((times[row] - times[row - 1]) * (bidQueues[row - 1] + askQueues[row - 1])) / 2;
    squaredMoves += midChanges[row] * midChanges[row];
    moves += Number(midChanges[row] !== 0);
  }
  const totals = { counts: types.map((_, type) => counts[type]), duration, meanQueue: queued / duration, squaredMoves };
  // Named one by one, so that every sample has one shape and the passes over it stay compiled.
  return { times, fired, bidQueues, askQueues, midChanges, spreads, types, ...totals, moves, mergedTies };
}

export function emptyRows(length: number): EventRows {
  const [bidQueues, askQueues, midChanges, spreads] = [0, 1, 2, 3].map(() => new Float32Array(length));
  return { times: new Float64Array(length), fired: new Uint8Array(length), bidQueues, askQueues, midChanges, spreads };
}

/** The first rows, which are this share of them all. */
export function headOf(events: Events, share: number): Events {
  const head = emptyRows(0);
  const length = Math.ceil(share * events.times.length);
  const columns = (Object.keys(head) as (keyof EventRows)[]).map((name) => [name, events[name].subarray(0, length)]);
  return tally(Object.fromEntries(columns), events.types, 0);
}

const [LEAST_STRETCHES, LONGEST_STRETCH] = [8, 5000];
/** Its multiples place the stretches unevenly, or in a sample of many days all might fall at one time of day. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** About `length` rows, in stretches from all over the sample, unless those are most of it. */
export function excerptOf(events: Events, length: number): Events {
  if (events.times.length <= 2 * length) return events;
  const stretches = Math.max(LEAST_STRETCHES, Math.ceil(length / LONGEST_STRETCH));
  const [each, spacing] = [length, events.times.length].map((rows) => Math.floor(rows / stretches));
  const excerpt = emptyRows(each * stretches);
  for (let k = 0; k < stretches; k++) {
    const first = k * spacing + Math.floor((spacing - each) * ((0.5 + k * GOLDEN_RATIO) % 1));
    for (const name of Object.keys(excerpt) as (keyof EventRows)[])
      excerpt[name].set(events[name].subarray(first, first + each), k * each);
    excerpt.fired[k * each] |= RESUMED;
  }
  return tally(excerpt, events.types, 0);
}
