/** The tick as the coarsest decimal grid that holds the prices in the book. */
import { significant } from "../../numerics/rounding.ts";

const MOST_DECIMALS = 12;

/** The allowance covers the noise of prices that were summed in doubles, such as 156.57000000000002. */
export const isWhole = (steps: number): boolean => Math.abs(steps - Math.floor(steps + 0.5)) <= 1e-11 * Math.abs(steps);

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** The coarsest grid that holds both `price` and the grid `tick`, which is 0 before any price is seen. */
export function refineTick(tick: number, price: number): number {
  if (isWhole(price / tick)) return tick;
  let scale = 1;
  while (scale < 10 ** MOST_DECIMALS && !(isWhole(price * scale) && isWhole(tick * scale))) scale *= 10;
  return greatestDivisor(Math.round(Math.abs(price) * scale), Math.round(tick * scale)) / scale;
}

/** A file of fewer rows shows too few prices to be sure of their tick. */
export const FEW_ROWS = 30;

/** A few prices are often all even or all multiples of three by chance, so 0.06 gives 0.01. A tick such as 0.25 stays. */
export function likelyTick(grid: number): number {
  let scale = 10 ** -Math.floor(Math.log10(grid));
  while (scale < 10 ** MOST_DECIMALS && !isWhole(grid * scale)) scale *= 10;
  let fives = 1;
  while (isWhole((grid * scale) / (5 * fives))) fives *= 5;
  return significant(fives / scale, 12);
}

/** A price in ticks: whole, unless it lies off the grid, as a trade at the mid or a stub quote may. */
export const inTicks = (price: number, tick: number): number =>
  isWhole(price / tick) ? Math.round(price / tick) : price / tick;

/** The shortest decimal that single precision cannot tell from a price. */
export function fromFloat32(price: number): number {
  const single = Math.fround(price);
  for (let scale = 1; scale < 10 ** MOST_DECIMALS; scale *= 10) {
    const rounded = Math.round(price * scale) / scale;
    if (Math.fround(rounded) === single) return rounded;
  }
  return price;
}

const FLOAT32_EPSILON = 2 ** -23;

/** Whether prices keep to a far coarser grid once the noise of single precision is taken off them. */
export function wereFloat32(prices: readonly number[]): boolean {
  const [written, rounded] = [prices, prices.map(fromFloat32)].map((each) => each.reduce(refineTick, 0));
  return rounded > 4 * written && rounded > 1.2 * FLOAT32_EPSILON * Math.max(...prices.map(Math.abs));
}

/** The step of prices that lie evenly, but at no round distance: they were divided by something, and then rounded. */
export function unevenStepOf(prices: readonly number[]): number | undefined {
  const distinct = [...new Set(prices)].sort((a, b) => a - b);
  const grid = distinct.reduce(refineTick, 0);
  const gaps = distinct.slice(1).map((price, at) => Math.round((price - distinct[at]) / grid));
  const step = Math.min(...gaps);
  const isNearMultiple = (gap: number): boolean =>
    Math.abs(gap - step * Math.round(gap / step)) <= Math.min(step / 10, 1 + gap / step);
  const isRound = 2 * gaps.filter((gap) => gap % 5 === 0).length > gaps.length;
  return gaps.length >= 4 && step >= 20 && !isRound && gaps.every(isNearMultiple)
    ? significant(step * grid, 3)
    : undefined;
}

export interface Decade {
  readonly low: number;
  tick: number;
  count: number;
}

/** A power of ten that holds less than this share of the prices has no say in the tick. */
const STRAY_SHARE = 0.05;

/**
 * Finds the tick of a stream of prices. Each power of ten keeps its own grid, so that a stub bid of $0.0001, far from
 * the market and on a finer grid, does not set the tick of a $100 stock.
 */
export class PriceGrid {
  readonly #decades = new Map<number, Decade>();
  #last: Decade = { low: Number.NaN, tick: 0, count: 0 };

  get decades(): Decade[] {
    return [...this.#decades.values()];
  }

  /** Goes on from the `decades` of a day's earlier parts, so that a stub quote is weighed against all its prices. */
  resume(decades: readonly Decade[] = []): void {
    for (const decade of decades) this.#decades.set(decade.low, { ...decade });
  }

  add(price: number): void {
    const size = Math.abs(price);
    if (size === 0) return;
    if (!(size >= this.#last.low && size < 10 * this.#last.low)) {
      const low = 10 ** Math.floor(Math.log10(size));
      this.#last = this.#decades.get(low) ?? { low, tick: 0, count: 0 };
      this.#decades.set(low, this.#last);
    }
    this.#last.tick = refineTick(this.#last.tick, size);
    this.#last.count++;
  }

  addAll(prices: Float64Array): void {
    const count = prices.length;
    for (let k = 0; k < count; ) {
      this.add(prices[k++]);
      const { low, tick } = this.#last;
      const from = k;
      while (k < count && prices[k] >= low && prices[k] < 10 * low && isWhole(prices[k] / tick)) k++;
      this.#last.count += k - from;
    }
  }

  /** 0 before any price. */
  get tick(): number {
    const { decades } = this;
    const least = STRAY_SHARE * decades.reduce((sum, { count }) => sum + count, 0);
    return decades.reduce((grid, { tick, count }) => (count < least ? grid : refineTick(grid, tick)), 0);
  }
}
