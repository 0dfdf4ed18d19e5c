/** The six kinds of event at the best quotes (section 2.2), with the queues and the mid-price that they move. */
import { InputError, LimitError } from "../../errors.ts";
import type { Table } from "../../table/table.ts";
import { QueueRates } from "./queue-rates.ts";

/** In the paper's order, in which type i mirrors type 5 − i. */
export const eventTypes = ["C_b", "LO_b", "MO_b", "MO_a", "LO_a", "C_a"] as const;
export const [CANCEL, LIMIT, MARKET] = [0, 1, 2];

/** Set in `fired` where the time before the row was not observed. */
export const RESUMED = 128;
export const ROW_BYTES = 25;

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
}

/** Q of Eq. 1: cancellations and market orders come in proportion to their queue, and limit orders do not. */
export function queueWeight(type: number, bidQueue: number, askQueue: number): number {
  if (type === LIMIT || type === 5 - LIMIT) return 1;
  return type < 3 ? bidQueue : askQueue;
}

function tally(rows: EventRows, types: readonly string[], mergedTies: number): Events {
  const { times, fired, bidQueues, askQueues, midChanges } = rows;
  const counts = types.map(() => 0);
  let [duration, queued, squaredMoves, moves] = [0, 0, 0, 0];
  for (let row = 1; row < times.length; row++) {
    if (fired[row] & RESUMED) continue;
    for (let type = 0; type < types.length; type++) counts[type] += (fired[row] >> type) & 1;
    duration += times[row] - times[row - 1];
    queued += ((times[row] - times[row - 1]) * (bidQueues[row - 1] + askQueues[row - 1])) / 2;
    squaredMoves += midChanges[row] ** 2;
    if (midChanges[row] !== 0) moves++;
  }
  return { ...rows, types, counts, duration, meanQueue: queued / duration, squaredMoves, moves, mergedTies };
}

function emptyRows(length: number): EventRows {
  const [bidQueues, askQueues, midChanges, spreads] = [0, 1, 2, 3].map(() => new Float32Array(length));
  return { times: new Float64Array(length), fired: new Uint8Array(length), bidQueues, askQueues, midChanges, spreads };
}

const STRETCHES = 4;

/** About `length` rows, in stretches from all over the sample, unless those are most of it. */
export function excerptOf(events: Events, length: number): Events {
  if (events.times.length <= 2 * length) return events;
  const [each, spacing] = [length, events.times.length].map((rows) => Math.floor(rows / STRETCHES));
  const excerpt = emptyRows(each * STRETCHES);
  for (let k = 0; k < STRETCHES; k++) {
    const first = k * spacing + Math.floor((spacing - each) / 2);
    for (const name of Object.keys(excerpt) as (keyof EventRows)[])
      excerpt[name].set(events[name].subarray(first, first + each), k * each);
    excerpt.fired[k * each] |= RESUMED;
  }
  return tally(excerpt, events.types, 0);
}

/** Collects events. Those of one type at one timestamp count as one, as when a market order fills several orders. */
export class EventLog {
  readonly #types: readonly string[];
  readonly #rows: EventRows;
  readonly #rates = new QueueRates();
  readonly #volumes = new Float64Array(eventTypes.length);
  #length = 0;
  #fired = 0;
  #ties = 0;
  #isWatching = false;

  constructor(types: readonly string[], capacity: number) {
    this.#types = types;
    this.#rows = emptyRows(capacity);
  }

  get hasPending(): boolean {
    return this.#fired !== 0;
  }

  event(type: number, size: number): void {
    this.#ties += (this.#fired >> type) & 1;
    this.#fired |= 1 << type;
    this.#volumes[type] += size;
  }

  /** Ends a timestamp. The events of the first one, and of the first after a pause, only feed the memory. */
  settle(time: number, bidQueue: number, askQueue: number, midChange: number, spread: number): void {
    const { times, fired, bidQueues, askQueues, midChanges, spreads } = this.#rows;
    const row = this.#length++;
    if (row === times.length) throw tooManyEvents(times.length);
    if (this.#isWatching) {
      this.#rates.add(time - times[row - 1], bidQueues[row - 1], askQueues[row - 1], this.#fired, this.#volumes);
    }
    times[row] = time;
    fired[row] = this.#fired | (this.#isWatching ? 0 : RESUMED);
    bidQueues[row] = bidQueue;
    askQueues[row] = askQueue;
    midChanges[row] = midChange;
    spreads[row] = spread;
    this.pause();
    this.#isWatching = true;
  }

  /** Drops the pending events, and leaves out the time until the next `settle`. */
  pause(): void {
    for (let type = 0; type < this.#volumes.length; type++) this.#volumes[type] = 0;
    this.#fired = 0;
    this.#isWatching = false;
  }

  /** `inOrders` says that the queues were given in mean order sizes already. */
  finish(inOrders: boolean): EventSample {
    const used = Object.entries(this.#rows).map(([name, column]) => [name, column.subarray(0, this.#length)]);
    const rows: EventRows = Object.fromEntries(used);
    const meanOrderSize = this.#rates.meanLimitOrder || 1;
    const unit = inOrders ? 1 : meanOrderSize;
    for (const queues of [rows.bidQueues, rows.askQueues]) {
      for (let row = 0; row < queues.length; row++) queues[row] /= unit;
    }
    const events = tally(rows, this.#types, this.#ties);
    if (!events.counts.some((count) => count > 0) || !(events.meanQueue > 0)) {
      throw new InputError(
        "There is nothing to fit: it takes events at two different times or more, with orders at the best quotes. " +
          "Send more data, or widen start and end.",
      );
    }
    return { events, meanOrderSize, queueRates: this.#rates.table(this.#types, unit, meanOrderSize) };
  }
}

export const tooManyEvents = (limit: number): LimitError =>
  new LimitError(
    "size",
    `There are more than ${limit} events, the most that one calibration takes. Narrow start and end, or use ebb/local.`,
  );
