import { MOST_LEVELS, type Side } from "../tape/tape.ts";
import { columnsOf, type Level, type LevelColumns, type Levels } from "./ladder.ts";

/** One side of the book as a feed of levels shows it, best first. Its few levels are used again and again. */
export class ShownLevels implements Levels {
  count = 0;
  readonly #side: Side;
  /** A row's new levels come in before its old ones have all gone. */
  readonly #levels: Level[] = Array.from({ length: 2 * MOST_LEVELS }, () => ({
    price: Number.NaN,
    size: Number.NaN,
    orders: Number.NaN,
  }));

  constructor(side: Side) {
    this.#side = side;
  }

  at(rank: number): Level {
    return this.#levels[rank];
  }

  /** Sets the levels of the columns' rows `from` to `to`, which run from best to worst. A size of 0 removes one. */
  update({ price, size, orders }: LevelColumns, from: number, to: number): void {
    const levels = this.#levels;
    const side = this.#side;
    let { count } = this;
    for (let change = from, rank = 0; change < to; change++) {
      while (rank < count && side * (levels[rank].price - price[change]) > 0) rank++;
      const isShown = rank < count && levels[rank].price === price[change];
      const level = levels[isShown ? rank : count];
      if (size[change] > 0) {
        if (!isShown) for (let i = count++; i > rank; i--) levels[i] = levels[i - 1];
        levels[rank] = level;
        level.price = price[change];
        level.size = size[change];
        level.orders = orders[change];
      } else if (isShown) {
        count--;
        for (let i = rank; i < count; i++) levels[i] = levels[i + 1];
        levels[count] = level;
      }
    }
    this.count = count;
  }

  /** The side has this row's one level, or none. Says whether the level differs from the last. */
  quote({ price, size, orders }: LevelColumns, row: number, isShown: boolean): boolean {
    const best = this.#levels[0];
    this.count = isShown ? 1 : 0;
    if (best.size === size[row] && best.price === price[row] && best.orders === orders[row]) return false;
    best.price = price[row];
    best.size = size[row];
    best.orders = orders[row];
    return true;
  }

  save(): LevelColumns {
    return columnsOf(this.#levels.slice(0, this.count));
  }
}
