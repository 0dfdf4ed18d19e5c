/** The first passage of a chain whose levels all differ, by removing them one at a time from the lowest. */
import { STRIDE, workspace } from "../../numerics/simd/workspace.ts";
import { type Complex, complex, Matrix } from "./complex.ts";
import type { Phases } from "./phases.ts";

/** φ(s) = E[e^(−sτ)] is e^logScale · `phi`, and `lost` is 1 − φ(s) with all its digits. */
export interface Transform {
  readonly phi: Complex;
  readonly logScale: number;
  readonly lost: Complex;
}

/** What the spreads that are removed leave to the next. */
interface Foothold extends Omit<Transform, "phi"> {
  readonly removed: number;
  /** Times e^logScale, the chance of first reaching it in each phase. */
  readonly arrivals: Matrix;
  /** After it closes in each phase, the chances of coming back in each, and of being discounted first. */
  readonly returns: Matrix;
  readonly toLoss: Matrix;
}

/** Removes the spreads up to `last`. All stays in the kernels' memory, as copies would cost more than the sums. */
function removeSpreads(from: Foothold, last: number, phases: Phases, lambdaMinus: number, s: Complex): Foothold {
  const { size, firstSummed } = phases;
  const [square, line] = [2 * size * size, 2 * size];
  const [moves, returns, losses, openings] = [0, 1, 2, 3].map((i) => i * square);
  const [exits, toLoss, opening, arrivals, next, scalar] = [0, 1, 2, 3, 4, 5].map((i) => 4 * square + i * line);
  const { heap, kernels } = workspace(Math.ceil((scalar + 2) / STRIDE));
  const addProduct = (out: number, row: number, inner: number, matrix: number, columns: number): void =>
    kernels.addComplexProduct(8 * out, 8 * row, 1, inner, 8 * matrix, columns);
  phases.losses.copyTo(heap, losses);
  phases.openings.copyTo(heap, openings);
  phases.openings.rowSums(firstSummed).copyTo(heap, opening);
  from.arrivals.copyTo(heap, arrivals);
  from.returns.copyTo(heap, returns);
  from.toLoss.copyTo(heap, toLoss);
  let { logScale, lost } = from;
  for (let removed = from.removed; removed < last; removed++) {
    const closing = lambdaMinus * removed;
    heap.copyWithin(moves, losses, losses + square).set([closing, 0], scalar);
    addProduct(moves, scalar, 1, returns, size * size);
    for (let i = 0; i < line; i++) {
      const discount = i % 2 === 0 ? s.re : s.im;
      heap[moves + (i >> 1) * line + i] -= i % 2 === 0 ? discount + closing : discount;
      heap[toLoss + i] = closing * heap[toLoss + i] + (i >= 2 * firstSummed ? discount : 0);
      heap[exits + i] = heap[toLoss + i] + heap[opening + i];
    }
    kernels.removeStates(8 * moves, 8 * exits, size, firstSummed);
    heap.copyWithin(returns, openings, openings + square).fill(0, next, scalar + 2);
    kernels.restoreStates(8 * moves, size, 8 * returns, size);
    kernels.restoreStates(8 * moves, size, 8 * toLoss, 1);

    addProduct(scalar, arrivals, size, toLoss, 1);
    lost = complex(lost.re + Math.exp(logScale) * heap[scalar], lost.im + Math.exp(logScale) * heap[scalar + 1]);
    addProduct(next, arrivals, size, returns, size);
    let largest = 0;
    for (let i = 0; i < line; i++) largest = Math.max(largest, Math.abs(heap[next + i]));
    for (let i = 0; i < line; i++) heap[arrivals + i] = heap[next + i] / largest;
    logScale += Math.log(largest);
  }
  return {
    removed: last,
    logScale,
    lost,
    arrivals: Matrix.copiedFrom(heap, arrivals, 1, size),
    returns: Matrix.copiedFrom(heap, returns, size, size),
    toLoss: Matrix.copiedFrom(heap, toLoss, size, 1),
  };
}

const bandsFrom = ({ above }: Phases): number => 1 + (above ? bandsFrom(above.phases) : 0);

/** For the stabilized model. The bands of `lowest` share the spreads evenly. */
export function climb(lowest: Phases, lambdaMinus: number, barrier: number, s: Complex): Transform {
  const { size, start, firstSummed } = lowest;
  const [returns, toLoss] = [new Matrix(size, size), new Matrix(size, 1)];
  let foothold: Foothold = { removed: 0, logScale: 0, lost: complex(0), arrivals: start, returns, toLoss };
  for (let phases = lowest; ; phases = phases.above.phases) {
    const last = foothold.removed + Math.ceil((barrier - foothold.removed) / bandsFrom(phases));
    const { arrivals, returns, toLoss, ...rest } = removeSpreads(foothold, last, phases, lambdaMinus, s);
    if (!phases.above) return { ...rest, phi: arrivals.rowSums(firstSummed).value };
    const { up, down } = phases.above;
    foothold = {
      ...rest,
      arrivals: arrivals.times(up),
      returns: down.times(returns).times(up),
      toLoss: down.times(toLoss),
    };
  }
}
