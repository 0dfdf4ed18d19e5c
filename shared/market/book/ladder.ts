import type { ASK, BID } from "../tape/tape.ts";

export interface Level {
  /** In ticks. */
  readonly price: number;
  size: number;
  /** 0 where the feed does not count them. */
  orders: number;
}

/** One side of a book, as its readers see it. */
export interface Levels {
  /** The number of occupied levels. */
  readonly count: number;
  /** Rank 0 is the best. */
  at(rank: number): Readonly<Level>;
}

/** Sums of decimal sizes are rounded to nine places, so that equal depths compare equal however they came about. */
export const tidy = (size: number): number => (Math.floor(size) === size ? size : Math.round(size * 1e9) / 1e9);

/** One side's levels in price order. The best is kept last, since most changes fall near it. */
export class Ladder<Entry extends Level = Level> implements Levels {
  readonly side: typeof ASK | typeof BID;
  readonly levels: Entry[] = [];

  constructor(side: typeof ASK | typeof BID) {
    this.side = side;
  }

  get count(): number {
    return this.levels.length;
  }

  at(rank: number): Entry {
    return this.levels[this.levels.length - 1 - rank];
  }

  /** The number of levels with a better price, which is the rank that `price` has or would have. */
  rankOf(price: number): number {
    const { levels, side } = this;
    let high = levels.length;
    let low = Math.max(0, high - NEAR);
    while (high > low && side * (levels[high - 1].price - price) > 0) high--;
    low = high === low ? 0 : high;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (side * (levels[middle].price - price) > 0) high = middle;
      else low = middle + 1;
    }
    return levels.length - low;
  }

  holds(rank: number, price: number): boolean {
    return rank < this.levels.length && this.at(rank).price === price;
  }

  insert(rank: number, level: Entry): Entry {
    const { levels } = this;
    const index = levels.length - rank;
    if (rank > NEAR) levels.splice(index, 0, level);
    else for (let i = levels.push(level) - 1; i > index; i--) levels[i] = levels[i - 1];
    levels[index] = level;
    return level;
  }

  remove(rank: number): void {
    const { levels } = this;
    const index = levels.length - 1 - rank;
    if (rank > NEAR) return void levels.splice(index, 1);
    for (let i = index; i < levels.length - 1; i++) levels[i] = levels[i + 1];
    levels.pop();
  }
}

/** Up to this rank a plain loop beats bisection and `splice`. */
const NEAR = 16;

/** The size over the best `levels` levels. */
export function volumeOf(side: Levels, levels: number): number {
  let volume = 0;
  for (let rank = Math.min(levels, side.count) - 1; rank >= 0; rank--) volume += side.at(rank).size;
  return tidy(volume);
}
