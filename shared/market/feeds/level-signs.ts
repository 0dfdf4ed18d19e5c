/** What tells levels from best quotes, and changes of a book from the whole of it. */
import type { LevelsColumn } from "../../table/typed-columns.ts";
import { outnumbers } from "./venue-signs.ts";

export const RANK_NAMES = "level position rank";

/** Of best quotes, a far smaller share has a size of 0 beside a price. */
export const MANY_DELETIONS = 0.1;
/** A list of three levels has two steps down the book for each step up. */
const STEPS_DOWN = 1.7;

/** A best quote improves about as often as it worsens. The rows of a list go on down the book. */
export function descendsBook(sides: readonly number[], prices: readonly number[]): boolean {
  const last = new Map<number, number>();
  let down = 0;
  for (const [row, side] of sides.entries()) {
    if (side * ((last.get(side) ?? Number.NaN) - prices[row]) > 0) down++;
    last.set(side, prices[row]);
  }
  return outnumbers(down, STEPS_DOWN * (sides.length - down));
}

/** Of each row, 1 if it has bids alone and −1 if asks alone. A book seldom goes from one to the other in a step. */
export const flipsOf = (loneSides: readonly number[]): number =>
  loneSides.filter((side, row) => side * loneSides[row - 1] < 0).length;

const isRanked = (values: readonly number[]): boolean =>
  [1, -1].some((way) => values.slice(1).every((value, above) => way * (value - values[above]) >= 0));

/** A list is in the order of its prices, so those are the second of each pair if only they keep an order. */
export function putsSizesFirst({ starts, prices, sizes }: LevelsColumn, rows: readonly number[]): boolean {
  const ranked = (values: readonly number[]): number =>
    rows.filter((row) => isRanked(values.slice(starts[row], starts[row + 1]))).length;
  return ranked(sizes) === rows.length && outnumbers(rows.length - ranked(prices), 0) && new Set(sizes).size > 2;
}
