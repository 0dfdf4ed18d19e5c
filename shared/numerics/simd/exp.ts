import { STRIDE, workspace } from "./workspace.ts";

/** 1/k! */
export const TAYLOR = new Float64Array(14).fill(1);
for (let k = 2; k < TAYLOR.length; k++) TAYLOR[k] = TAYLOR[k - 1] / k;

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
