/** The stabilized model's R differs from level to level, and is found from the top down. */
import { STRIDE, workspace } from "../../numerics/simd/workspace.ts";
import type { Chain } from "../chain/chain.ts";

/** One after another from the R that leads to S = 2. All stays in the kernels' memory, as copies would cost more than the sums. */
export function levelRatios(chain: Chain, top: number): Float64Array {
  const { size, firstSummed } = chain.phases;
  const square = 2 * size * size;
  const [moves, ratio, times, losses, openings, exits] = [0, 1, 2, 3, 4, 5].map((i) => i * square);
  const { heap, kernels } = workspace(Math.ceil((exits + 2 * size) / STRIDE));
  chain.phases.losses.copyTo(heap, losses);
  chain.phases.openings.copyTo(heap, openings);
  // At the top, an opening leaves the spread as it is.
  for (let i = 0; i < square; i++) heap[moves + i] = heap[losses + i] + heap[openings + i];
  const ratios = new Float64Array((top - 1) * size * size);
  for (let spread = top; spread > 1; spread--) {
    const closing = chain.closingRate(spread);
    heap.fill(0, ratio, losses).fill(0, exits, exits + 2 * size);
    for (let phase = 0; phase < size; phase++) {
      heap[moves + 2 * phase * (size + 1)] -= closing;
      heap[times + 2 * phase * (size + 1)] = 1;
      if (phase >= firstSummed) heap[exits + 2 * phase] = closing;
    }
    kernels.removeStates(8 * moves, 8 * exits, size, firstSummed);
    kernels.restoreStates(8 * moves, size, 8 * times, size);
    kernels.addComplexProduct(8 * ratio, 8 * openings, size, size, 8 * times, size);
    for (let i = 0, at = (spread - 2) * size * size; i < square; i += 2, at++) {
      ratios[at] = heap[ratio + i];
      heap[moves + i] = heap[losses + i] + closing * heap[ratio + i];
    }
  }
  return ratios;
}
