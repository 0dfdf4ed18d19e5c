import { STRIDE, workspace } from "../../numerics/simd/workspace.ts";
import { type Complex, Matrix } from "./complex.ts";

/** The phases of one level, as a chain of their own. */
export interface Level {
  /** The generator, with no discount. */
  readonly moves: Matrix;
  /** The rates of leaving the level or being discounted, as a column. */
  readonly exits: Matrix;
  /** As in `Phases`. */
  readonly firstSummed: number;
}

/**
 * The mean discounted time spent in each phase (column) from each start (row), times each of `rates`. This solves with
 * s − moves. A pivot is summed from the rates out of its state, as Grassmann, Taksar and Heyman do, and not found by
 * subtraction. So an exit rate of 1e-30 beside moves at rate 1 keeps all its digits.
 */
export function sojourn({ moves, exits, firstSummed }: Level, s: Complex, ...rates: Matrix[]): Matrix[] {
  const size = moves.rows;
  const [exitsAt, ratesAt] = [moves.parts.length, moves.parts.length + exits.parts.length];
  const { heap, kernels } = workspace(Math.ceil((2 * ratesAt) / STRIDE));
  moves.copyTo(heap, 0);
  exits.copyTo(heap, exitsAt);
  for (let own = 0; own < exitsAt; own += 2 * size + 2) {
    heap[own] -= s.re;
    heap[own + 1] -= s.im;
  }
  kernels.removeStates(0, 8 * exitsAt, size, firstSummed);
  return rates.map((matrix) => {
    matrix.copyTo(heap, ratesAt);
    kernels.restoreStates(0, size, 8 * ratesAt, matrix.columns);
    return Matrix.copiedFrom(heap, ratesAt, size, matrix.columns);
  });
}
