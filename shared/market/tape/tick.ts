/** The tick as the coarsest decimal grid that holds every price in the book. */

const MOST_DECIMALS = 12;

/** The allowance covers the noise of prices that were summed in doubles, such as 156.57000000000002. */
export const isWhole = (steps: number): boolean => Math.abs(steps - Math.round(steps)) <= 1e-11 * Math.abs(steps);

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** The coarsest grid that holds both `price` and the grid `tick`, which is 0 before any price is seen. */
export function refineTick(tick: number, price: number): number {
  if (isWhole(price / tick)) return tick;
  let scale = 1;
  while (scale < 10 ** MOST_DECIMALS && !(isWhole(price * scale) && isWhole(tick * scale))) scale *= 10;
  return greatestDivisor(Math.round(Math.abs(price) * scale), Math.round(tick * scale)) / scale;
}
