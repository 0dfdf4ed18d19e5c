/**
 * A book that is kept by price-level updates, each of which gives the new size at a price. It is known from a snapshot
 * until the updates' numbers show that one was lost, and again from the next snapshot.
 */
import { SECOND } from "../clock.ts";
import { ASK, BID } from "../tape/tape.ts";
import { Ladder, type Level } from "./ladder.ts";
import { LONGEST_TRUE_CROSSING } from "./lost-orders.ts";

export type BookSide = typeof ASK | typeof BID;

interface DatedLevel extends Level {
  /** When its size was last set. */
  time: number;
}

interface Progress {
  isKnown: boolean;
  wasEverKnown: boolean;
  /** Of the message at hand, and what is done with its levels. */
  time: number;
  message: "snapshot" | "update" | "ignored";
  /** The numbers of the last message, and of the state from which the updates have run unbroken. NaN if not given. */
  sequence: number;
  since: number;
  /** An update has followed the snapshot. */
  isJoined: boolean;
  /** A snapshot was ignored as old, though its low number may mean that the count has begun again. */
  isInDoubt: boolean;
  crossedSince: number;
  gaps: number;
  evictions: number;
}

/** The last size and number at each price. */
type Backlog = Record<BookSide, Map<number, readonly [size: number, sequence: number]>>;

/** Plain data, maps and typed arrays. */
export interface LevelBookState {
  readonly progress: Progress;
  /** Side, price, size and time of each level. */
  readonly levels: Float64Array;
  readonly backlog: Backlog;
}

/** The same book on a clock that reads `shift` more. */
export function shiftedBook({ progress, levels, backlog }: LevelBookState, shift: number): LevelBookState {
  return {
    progress: { ...progress, time: progress.time + shift, crossedSince: progress.crossedSince + shift },
    levels: levels.map((value, at) => (at % 4 === 3 ? value + shift : value)),
    backlog,
  };
}

/** A snapshot that skips numbers this long after the last update follows a broken connection. */
const LONGEST_FETCH = SECOND;
/** Where a count begins again, it does so at 0 or 1. */
const FIRST_NUMBER = 1;

/** Begin each message, `set` its levels, and `settle` before the book is read. It may be saved between any two calls. */
export class LevelBook {
  readonly asks = new Ladder<DatedLevel>(ASK);
  readonly bids = new Ladder<DatedLevel>(BID);
  readonly #progress: Progress;
  /** A snapshot that is fetched beside a stream arrives after updates that are newer than it. They wait here. */
  readonly #backlog: Backlog;

  constructor(saved?: LevelBookState) {
    this.#progress = saved?.progress ?? {
      isKnown: false,
      wasEverKnown: false,
      time: -Infinity,
      message: "ignored",
      sequence: Number.NaN,
      since: Number.NaN,
      isJoined: false,
      isInDoubt: false,
      crossedSince: Infinity,
      gaps: 0,
      evictions: 0,
    };
    this.#backlog = saved?.backlog ?? { [ASK]: new Map(), [BID]: new Map() };
    const levels = saved?.levels ?? [];
    for (let at = 0; at < levels.length; at += 4)
      this.#put(levels[at] as BookSide, levels[at + 1], levels[at + 2], levels[at + 3]);
  }

  /** Each of the `gaps` began just after the last message before it. `evictions` counts levels whose deletion was lost. */
  get progress(): Readonly<Pick<Progress, "isKnown" | "wasEverKnown" | "gaps" | "evictions">> {
    return this.#progress;
  }

  /** The prices that it holds in memory. */
  get prices(): number {
    return this.asks.count + this.bids.count + this.#backlog[ASK].size + this.#backlog[BID].size;
  }

  /** The levels that follow are the whole book. */
  beginSnapshot(time: number, sequence = Number.NaN): void {
    const progress = this.#progress;
    const isOvertaken = sequence < progress.sequence && !(sequence < progress.since) && sequence > FIRST_NUMBER;
    if (isOvertaken && progress.isKnown) {
      progress.message = "ignored";
      progress.isInDoubt = true;
      return;
    }
    const skipsNumbers = sequence > progress.sequence + 1 || sequence < progress.sequence;
    if (progress.isKnown && progress.isJoined && skipsNumbers && time - progress.time > LONGEST_FETCH) progress.gaps++;
    progress.time = time;
    progress.message = "snapshot";
    progress.isKnown = progress.wasEverKnown = true;
    progress.isJoined = isOvertaken;
    progress.isInDoubt = false;
    progress.since = sequence;
    if (!isOvertaken) progress.sequence = sequence;
    for (const side of [ASK, BID] as const) {
      this.clear(side);
      for (const [price, [size, number]] of this.#backlog[side]) {
        if (isOvertaken && number > sequence) this.#put(side, price, size, time);
        else this.#backlog[side].delete(price);
      }
    }
  }

  /** A snapshot whose rows are numbered one by one stands at the number of its last. */
  renumber(sequence: number): void {
    if (this.#progress.message === "snapshot" && sequence > this.#progress.sequence) this.#progress.sequence = sequence;
  }

  /** `previous` is the number at which the book must stand, or beyond, for no update to have been lost. */
  beginUpdate(time: number, sequence = Number.NaN, previous = Number.NaN): void {
    const progress = this.#progress;
    const isOld = sequence <= progress.sequence && previous !== progress.sequence;
    if (isOld && (!progress.isJoined || (sequence > progress.since && !progress.isInDoubt))) {
      progress.message = "ignored";
      return;
    }
    const isBroken = isOld || previous > progress.sequence;
    if (progress.isKnown || isBroken) this.#forgetBacklog();
    if (isBroken || Number.isNaN(progress.sequence) || sequence < progress.since) progress.since = previous;
    if (isBroken && progress.isKnown) {
      progress.gaps++;
      progress.isKnown = false;
    }
    progress.time = time;
    progress.message = "update";
    progress.sequence = sequence;
    progress.isJoined = true;
    progress.isInDoubt = false;
  }

  /** A size of 0 deletes the level, which need not be on the book. */
  set(side: BookSide, price: number, size: number): void {
    const { message, isKnown, sequence, time } = this.#progress;
    if (message === "ignored" || (message === "snapshot" && this.#backlog[side].has(price))) return;
    if (isKnown) this.#put(side, price, size, time);
    else if (!Number.isNaN(sequence)) this.#backlog[side].set(price, [size, sequence]);
  }

  clear(side: BookSide): void {
    this.levelsOf(side).clear();
  }

  levelsOf(side: BookSide): Ladder<DatedLevel> {
    return side === ASK ? this.asks : this.bids;
  }

  /** Ends a timestamp. Of two levels that have stayed crossed, the older is gone, and the feed lost its deletion. */
  settle(time: number): void {
    const { asks, bids } = this;
    const progress = this.#progress;
    const isOverdue = time - progress.crossedSince > LONGEST_TRUE_CROSSING;
    while (isOverdue && this.isCrossed && asks.at(0).time !== bids.at(0).time) {
      (asks.at(0).time < bids.at(0).time ? asks : bids).remove(0);
      progress.evictions++;
    }
    progress.crossedSince = this.isCrossed ? Math.min(progress.crossedSince, time) : Infinity;
  }

  /** It shares parts with the book, so store it at once. */
  save(): LevelBookState {
    const levels = [this.asks, this.bids].flatMap(({ side, levels }) =>
      levels.flatMap(({ price, size, time }) => [side, price, size, time]),
    );
    return { progress: this.#progress, levels: Float64Array.from(levels), backlog: this.#backlog };
  }

  get isCrossed(): boolean {
    const { asks, bids } = this;
    return this.#progress.isKnown && asks.count > 0 && bids.count > 0 && asks.at(0).price <= bids.at(0).price;
  }

  #forgetBacklog(): void {
    if (this.#backlog[ASK].size > 0) this.#backlog[ASK].clear();
    if (this.#backlog[BID].size > 0) this.#backlog[BID].clear();
  }

  #put(side: BookSide, price: number, size: number, time: number): void {
    const ladder = this.levelsOf(side);
    const rank = ladder.rankOf(price);
    const level = ladder.find(rank, price);
    if (!level) {
      if (size > 0) ladder.insert(rank, { price, size, orders: 0, time });
    } else if (size > 0) {
      level.size = size;
      level.time = time;
    } else ladder.remove(rank);
  }
}
