/**
 * Orders whose messages are numbered one by one, with snapshots that were fetched apart. A snapshot may be recorded
 * before messages that it already holds, or after some that it lacks. From a gap until the next, the book is unobserved.
 */
import { Kind } from "../tape/tape.ts";
import type { OrderMessage, OrdersCarry } from "./carry.ts";
import type { Reading } from "./feed.ts";

/** Some seconds of the busiest book, which is longer than a snapshot takes to come. */
const LONGEST_BACKLOG = 5000;

export class OrderSequence {
  gaps?: number;
  readonly #reading: Reading;
  readonly #state: OrdersCarry;
  #time: number;

  constructor(reading: Reading) {
    reading.carry.orders ??= { sequence: Number.NaN, isWhole: false, backlog: [], since: Number.NaN };
    this.gaps = reading.before?.gaps;
    this.#reading = reading;
    this.#state = reading.carry.orders;
    this.#time = reading.before?.last ?? Infinity;
  }

  /** Says whether a snapshot's row is to be applied. Its first clears the book. */
  takesSnapshot(time: number, sequence: number, isFirst: boolean): boolean {
    const state = this.#state;
    if (isFirst) {
      this.#endSnapshot();
      const isOfUse = sequence > state.sequence || (!state.isWhole && !(sequence < state.since));
      if (isOfUse) state.snapshot = sequence;
      if (isOfUse && this.#reading.carry.isInGap) this.#write(time, [Kind.Resume, 0, 0, 0, 0]);
    }
    if (state.snapshot !== undefined) this.#time = time;
    return state.snapshot !== undefined;
  }

  /** Says whether a message is to be applied. */
  takes(time: number, sequence: number): boolean {
    const state = this.#state;
    this.#endSnapshot();
    if (sequence <= state.sequence) return false;
    if (sequence > state.sequence + 1 && !this.#reading.carry.isInGap) {
      // What was lost may have come at any time since the last message that arrived.
      this.#write(Math.min(this.#time + 1, time), [Kind.Halt, 0, 0, 0, 0]);
      this.#reading.carry.isInGap = true;
      this.gaps = (this.gaps ?? 0) + 1;
    }
    if (sequence !== state.sequence + 1) Object.assign(state, { isWhole: false, backlog: [], since: sequence - 1 });
    state.sequence = sequence;
    this.#time = time;
    return true;
  }

  /** Keeps what the last message did, for a snapshot that turns out to be older. */
  remember(message: OrderMessage): void {
    const state = this.#state;
    if (state.isWhole || state.snapshot !== undefined) return;
    if (state.backlog.push([state.sequence, message]) > 2 * LONGEST_BACKLOG)
      state.since = state.backlog.splice(0, LONGEST_BACKLOG)[LONGEST_BACKLOG - 1][0];
  }

  #endSnapshot(): void {
    const state = this.#state;
    const { snapshot, backlog } = state;
    if (snapshot === undefined) return;
    for (const [sequence, message] of backlog) if (sequence > snapshot) this.#write(this.#time, message);
    if (!(state.sequence > snapshot)) state.sequence = snapshot;
    Object.assign(state, { snapshot: undefined, isWhole: true, backlog: [] });
    this.#reading.carry.isInGap = false;
  }

  #write(time: number, message: OrderMessage): void {
    this.#reading.writer.messages.write(time, ...message);
  }
}
