import { STRIDE, workspace } from "./workspace.ts";

const inverseFactorial = (k: number): number => (k < 2 ? 1 : inverseFactorial(k - 1) / k);
/** Adding 1.5 · 2⁵² rounds to a whole number, and leaves it in the lowest bits. 1023 is the exponent's bias. */
const ROUNDER = 1.5 * 2 ** 52 + 1023;
/** ln 2 in two parts, the first short enough for its product with a whole number to be exact. */
const [LN2_HIGH, LN2_LOW] = [0.6931471803691238, 1.9082149292705877e-10];

/** What the kernel reads: the series, the bounds on its argument, and the constants that reduce it. */
export const TAYLOR = Float64Array.of(
  ...Array.from({ length: 14 }, (_, k) => inverseFactorial(k)),
  ...[-708, 708, ROUNDER, Math.LOG2E, -LN2_HIGH, -LN2_LOW],
);

/**
 * into ← exp(values), for up to a block of rows, several times as fast as `Math.exp`. Arguments are held within ±708.
 * It works in the workspace's first two columns, which hold nothing between products, so it may be used inside a pass.
 */
export function exponentials(values: Float64Array, into: Float64Array): void {
  const { heap, kernels } = workspace(2);
  heap.set(values);
  heap.set(TAYLOR, STRIDE);
  kernels.exp(0, 8 * values.length, 8 * STRIDE);
  into.set(heap.subarray(0, values.length));
}
