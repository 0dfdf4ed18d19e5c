/** The nine book covariates x(1) to x(9) of section 4.4.1, over as much of the past as the lags reach. */
import { LimitError } from "../errors.ts";
import { type Ladder, type Levels, volumeOf } from "../market/book/ladder.ts";
import type { Queue } from "../market/book/orders.ts";
import { MS, SECOND } from "../market/clock.ts";
import type { Replay } from "../market/replay.ts";

export const bookCovariates = [
  "ask",
  "bid",
  "askVolume",
  "bidVolume",
  "bidModified",
  "askModified",
  "bidAge",
  "askAge",
  "spreads",
] as const;

// A state's fields: the covariates above, with mean times of birth for ages, then its time and the messages so far.
const [ASK, BID, ASK_VOLUME, BID_VOLUME, BID_MODIFIED, ASK_MODIFIED, BID_AGE, ASK_AGE, SPREAD] = bookCovariates.keys();
const [TIME, MESSAGES] = [9, 10];
const FIELDS = 11;
const FIRST_CAPACITY = 1024;

export class BookHistory {
  #states: Float64Array;
  #length: number;
  readonly #levels: number;
  readonly #reach: number;
  readonly #mostStates: number;

  /** `reach` is how far back, in ns, anything will be asked for. */
  constructor(levels: number, reach: number, mostStates: number, saved: Float64Array = new Float64Array(0)) {
    this.#levels = levels;
    this.#reach = reach;
    this.#mostStates = mostStates;
    this.#length = saved.length;
    this.#states = new Float64Array(saved.length + FIELDS * FIRST_CAPACITY);
    this.#states.set(saved);
  }

  get bytes(): number {
    return this.#states.byteLength;
  }

  record(replay: Replay, spread: number, messages: number): void {
    if (this.#length === this.#states.length) this.#makeRoom();
    const states = this.#states;
    const at = this.#length;
    const { asks, bids, orders } = replay;
    this.#length += FIELDS;
    states[at + TIME] = replay.time;
    states[at + MESSAGES] = messages;
    states[at + SPREAD] = Number.isFinite(spread) ? spread : Number.NaN;
    states[at + ASK_VOLUME] = volumeOf(asks, this.#levels);
    states[at + BID_VOLUME] = volumeOf(bids, this.#levels);
    if (orders) {
      this.#recordOrders(orders.asks, asks.count, at + ASK, at + ASK_MODIFIED, at + ASK_AGE);
      this.#recordOrders(orders.bids, bids.count, at + BID, at + BID_MODIFIED, at + BID_AGE);
    } else {
      states[at + ASK] = this.#shownOrders(asks);
      states[at + BID] = this.#shownOrders(bids);
    }
  }

  /** Adds `weight` times the covariates at `time`, after the messages stamped then, to `into` from `offset` on. */
  addState(time: number, weight: number, into: Float64Array, offset: number): void {
    const at = this.#find(time);
    for (let field = 0; field < bookCovariates.length; field++) {
      const value = at < 0 ? Number.NaN : this.#states[at + field];
      into[offset + field] += weight * (field === BID_AGE || field === ASK_AGE ? (time - value) / MS : value);
    }
  }

  /** The number of messages stamped before `time`. */
  messagesBefore(time: number): number {
    const at = this.#find(time - 1);
    return at < 0 ? 0 : this.#states[at + MESSAGES];
  }

  save(): Float64Array {
    return this.#states.slice(this.#oldestNeeded(), this.#length);
  }

  #recordOrders(queues: Ladder<Queue>, shown: number, countAt: number, modifiedAt: number, birthAt: number): void {
    let count = 0;
    let modified = 0;
    let births = 0;
    for (let rank = Math.min(this.#levels, shown) - 1; rank >= 0; rank--) {
      const queue = queues.at(rank);
      count += queue.orders;
      modified += queue.modified;
      births += queue.births;
      if (Number.isNaN(queue.unseenSince)) continue;
      count++;
      births += queue.unseenSince;
    }
    this.#states[countAt] = count;
    this.#states[modifiedAt] = modified;
    this.#states[birthAt] = births / count;
  }

  #shownOrders(side: Levels): number {
    let count = 0;
    for (let rank = Math.min(this.#levels, side.count) - 1; rank >= 0; rank--) count += side.at(rank).orders;
    return count;
  }

  /** Where the state in force at `time` begins; negative if there is none. */
  #find(time: number): number {
    const states = this.#states;
    if (this.#length === 0 || states[TIME] > time) return -FIELDS;
    let low = 0;
    // Halving by arithmetic, since a branch would be mispredicted at every other step.
    for (let count = this.#length / FIELDS; count > 1; count -= count >> 1) {
      low += (count >> 1) & -(states[(low + (count >> 1)) * FIELDS + TIME] <= time);
    }
    return low * FIELDS;
  }

  #oldestNeeded(): number {
    return this.#length === 0 ? 0 : Math.max(0, this.#find(this.#states[this.#length - FIELDS + TIME] - this.#reach));
  }

  #makeRoom(): void {
    const needed = this.#states.subarray(this.#oldestNeeded());
    const count = needed.length / FIELDS;
    if (count > this.#mostStates) {
      throw new LimitError(
        "size",
        `The book changes more than ${this.#mostStates} times within the ${Math.round(this.#reach / SECOND)} s that the ` +
          "covariates look back. Check timeUnit, lower lags or lagSeconds, or set covariates to false.",
        { field: "lags" },
      );
    }
    const wanted = FIELDS * Math.ceil(1.5 * count);
    if (wanted > this.#states.length) this.#states = new Float64Array(wanted);
    this.#states.set(needed);
    this.#length = needed.length;
  }
}
