import type { ASK, BID } from "../tape/tape.ts";

export interface Level {
  /** In ticks. */
  price: number;
  size: number;
  /** 0 where the feed does not count them. */
  orders: number;
}

export type LevelColumns = Readonly<Record<keyof Level, Float64Array>>;

export function columnsOf(levels: readonly Level[]): LevelColumns {
  const column = (name: keyof Level): Float64Array => new Float64Array(levels.map((level) => level[name]));
  return { price: column("price"), size: column("size"), orders: column("orders") };
}

/** One side of a book, as its readers see it. */
export interface Levels {
  /** The number of occupied levels. */
  readonly count: number;
  /** Rank 0 is the best. */
  at(rank: number): Readonly<Level>;
}

/** Sums of decimal sizes are rounded to nine places, so that equal depths compare equal however they came about. */
export const tidy = (size: number): number =>
  Math.floor(size) === size ? size + 0 : Math.floor(size * 1e9 + 0.5) / 1e9;

/** Up to this rank a plain loop beats bisection and `splice`. */
const NEAR = 16;
const LONGEST_RUN = 512;

/**
 * One side's levels in price order. The best is kept last, since most changes fall near it, and a deep book is cut
 * into runs, so that a change far from the best moves only its own run.
 */
export class Ladder<Entry extends Level = Level> implements Levels {
  readonly side: typeof ASK | typeof BID;
  count = 0;
  #best: Entry[] = [];
  /** Worst first, and ending with the best run, which alone may be empty. */
  #runs = [this.#best];
  /** Where `#locate` found its rank: the run, and the index in it. */
  #run = 0;
  #index = 0;

  constructor(side: typeof ASK | typeof BID) {
    this.side = side;
  }

  /** Worst first. */
  get levels(): Entry[] {
    return this.#runs.flat();
  }

  at(rank: number): Entry {
    const best = this.#best;
    return rank < best.length ? best[best.length - 1 - rank] : this.#locate(rank)[this.#index];
  }

  /** The number of levels with a better price, which is the rank that `price` has or would have. */
  rankOf(price: number): number {
    const { side } = this;
    let levels = this.#best;
    let better = 0;
    for (let run = this.#runs.length - 1; run > 0 && side * (levels[0].price - price) > 0; levels = this.#runs[--run]) {
      better += levels.length;
    }
    let high = levels.length;
    const near = Math.max(0, high - NEAR);
    while (high > near && side * (levels[high - 1].price - price) > 0) high--;
    for (let low = high === near ? 0 : high; low < high; ) {
      const middle = (low + high) >>> 1;
      if (side * (levels[middle].price - price) > 0) high = middle;
      else low = middle + 1;
    }
    return better + levels.length - high;
  }

  has(price: number): boolean {
    return this.find(this.rankOf(price), price) !== undefined;
  }

  /** The level at `rank`, if it has this price. */
  find(rank: number, price: number): Entry | undefined {
    if (rank >= this.count) return undefined;
    const level = this.at(rank);
    return level.price === price ? level : undefined;
  }

  insert(rank: number, level: Entry): Entry {
    const levels = this.#locate(rank);
    const index = this.#index + 1;
    if (levels.length - index > NEAR) levels.splice(index, 0, level);
    else for (let i = levels.push(level) - 1; i > index; i--) levels[i] = levels[i - 1];
    levels[index] = level;
    this.count++;
    if (levels.length > LONGEST_RUN) this.#runs.splice(this.#run, 0, levels.splice(0, LONGEST_RUN / 2));
    return level;
  }

  remove(rank: number): void {
    const levels = this.#locate(rank);
    if (levels.length - this.#index > NEAR) levels.splice(this.#index, 1);
    else {
      for (let i = this.#index; i < levels.length - 1; i++) levels[i] = levels[i + 1];
      levels.pop();
    }
    this.count--;
    if (this.#runs.length > 1 && levels.length < NEAR) this.#joinNeighbour();
  }

  clear(): void {
    this.#best.length = this.count = 0;
    this.#runs = [this.#best];
  }

  /** The run that holds the rank. One past the worst is at index -1 of the first run. */
  #locate(rank: number): Entry[] {
    let levels = this.#best;
    let run = this.#runs.length - 1;
    let left = rank;
    for (; run > 0 && left >= levels.length; levels = this.#runs[--run]) left -= levels.length;
    this.#run = run;
    this.#index = levels.length - 1 - left;
    return levels;
  }

  #joinNeighbour(): void {
    const worse = Math.max(0, this.#run - 1);
    const [levels] = this.#runs.splice(worse, 1);
    this.#runs[worse].unshift(...levels);
  }
}

/** The size over the best `levels` levels. */
export function volumeOf(side: Levels, levels: number): number {
  let volume = 0;
  for (let rank = Math.min(levels, side.count) - 1; rank >= 0; rank--) volume += side.at(rank).size;
  return tidy(volume);
}
