/** Unlike d3-array's, these keep a NaN, so that a missing value cannot pass for 0. */
export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export const mean = (values: ArrayLike<number> & Iterable<number>): number => sum(values) / values.length;
