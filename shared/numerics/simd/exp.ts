import { workspace } from "./workspace.ts";

/**
 * into ← exp(values), for up to a block of rows, several times as fast as `Math.exp`. Arguments are held within ±708.
 * It works in the workspace's first column, which holds nothing between products, so it may be used inside a pass.
 */
export function exponentials(values: Float64Array, into: Float64Array): void {
  const { heap, kernels } = workspace(1);
  heap.set(values);
  kernels.exp(0, 8 * values.length);
  into.set(heap.subarray(0, values.length));
}
