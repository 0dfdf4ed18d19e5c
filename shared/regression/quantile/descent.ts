/** A trial fit that moves downhill. It comes near the least check loss in a few passes, but never quite reaches it. */

import { solveCholesky } from "../../numerics/cholesky.ts";
import { addScaled, dot, weightedSum } from "../../numerics/dense.ts";
import type { TallMatrix } from "../../numerics/tall-matrix.ts";
import { MULTIPLY_ADD } from "../../work.ts";
import { type LineSearch, pullsOf, type Standing, takeSides } from "./line-search.ts";

/** A design, and vectors over its rows that one fit after another may use. */
export interface Ground {
  readonly matrix: TallMatrix;
  /** Of ZᵀWZ. */
  readonly factor: Float64Array;
  readonly intercept: boolean;
  readonly search: LineSearch;
  readonly scratch: Float64Array;
  readonly spend: (work: number) => void;
}

export interface Trial extends Standing {
  readonly level: number;
  readonly coefficients: Float64Array;
}

const MAX_DESCENTS = 20;
/** So many steps that do not halve the pull mean that the fit is caught among ties, where it would only creep. */
const PATIENCE = 4;

export const passWork = ({ rowCount, columnCount }: TallMatrix): number => MULTIPLY_ADD * rowCount * (columnCount + 12);

/** Σ w (u − 1{r < 0}) z, with each row's side taken afresh from its residual. */
export function pullOf({ matrix, scratch, spend }: Ground, trial: Trial): Float64Array {
  spend(passWork(matrix));
  return matrix.transposeTimes(pullsOf(takeSides(trial), trial.level, scratch));
}

/** Moves to the lowest point along `direction`, whose fitted values are in `scratch`. Gives the rows passed. */
function slide(
  { search, scratch }: Ground,
  trial: Trial,
  direction: Float64Array,
  fall: number,
): Int32Array | undefined {
  const passed = fall > 0 ? search.find(trial, scratch, fall, 0) : -1;
  if (passed < 0) return undefined;
  addScaled(trial.coefficients, search.step, direction);
  addScaled(trial.residuals, -search.step, scratch);
  return search.rows.subarray(0, passed);
}

/** The longest move is usually the intercept's, and it needs no pass over the design. */
function shiftIntercept(ground: Ground, trial: Trial): void {
  const pull = weightedSum(pullsOf(takeSides(trial), trial.level, ground.scratch));
  ground.scratch.fill(Math.sign(pull));
  slide(ground, trial, Float64Array.of(Math.sign(pull)), Math.abs(pull));
}

/** The pull once the given rows have changed sides. A few rows are read one by one, and many in a pass. */
function pullAfter(ground: Ground, trial: Trial, pull: Float64Array, passed: Int32Array): Float64Array {
  const { matrix } = ground;
  const { sides, weights } = trial;
  if (passed.length * matrix.columnCount > matrix.rowCount) return pullOf(ground, trial);
  const changes = new Float64Array(passed.length);
  for (let k = 0; k < passed.length; k++) {
    sides[passed[k]] *= -1;
    changes[k] = weights[passed[k]] * sides[passed[k]];
  }
  return addScaled(matrix.take(passed).transposeTimes(changes), 1, pull);
}

/** Conjugate gradients with ZᵀWZ for the curvature, until pullᵀ (ZᵀWZ)⁻¹ pull is under `tolerance`. Gives the pull. */
export function descend(ground: Ground, trial: Trial, tolerance: number): Float64Array {
  const { matrix, factor, scratch, spend } = ground;
  if (ground.intercept) shiftIntercept(ground, trial);
  let pull = pullOf(ground, trial);
  let before: { pull: Float64Array; size: number; direction: Float64Array } | undefined;
  let [halved, halvedAt] = [Infinity, 0];
  for (let descent = 0; descent < MAX_DESCENTS; descent++) {
    const direction = solveCholesky(factor, pull);
    const size = dot(pull, direction);
    if (size <= halved / 2) [halved, halvedAt] = [size, descent];
    if (size <= tolerance || descent - halvedAt >= PATIENCE) break;
    if (before) addScaled(direction, Math.max(0, (size - dot(before.pull, direction)) / before.size), before.direction);
    spend(2 * passWork(matrix));
    matrix.times(direction, scratch);
    const passed = slide(ground, trial, direction, dot(pull, direction));
    if (!passed) break;
    before = { pull, size, direction };
    pull = pullAfter(ground, trial, pull, passed);
  }
  return pull;
}
