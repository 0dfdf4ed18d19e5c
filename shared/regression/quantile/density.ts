/** How dense the response is at each row's fitted quantile, which is what a quantile's standard error depends on. */
import { InputError } from "../../errors.ts";
import { cholesky, invertCholesky } from "../../numerics/cholesky.ts";
import { dot } from "../../numerics/dense.ts";
import { normalDensity, normalQuantile } from "../../numerics/normal.ts";
import { median } from "../../numerics/select.ts";
import type { TallMatrix } from "../../numerics/tall-matrix.ts";
import type { Problem, QuantileSolver, Solution } from "./solver.ts";

/** Hall and Sheather's (1988), for 95% intervals, halved until both neighbouring levels exist. */
function bandwidth(level: number, rowCount: number): number {
  const z = normalQuantile(level);
  let h = Math.cbrt((1.5 * (normalQuantile(0.975) * normalDensity(z)) ** 2) / (2 * z * z + 1) / rowCount);
  while (h >= Math.min(level, 1 - level)) h /= 2;
  return h;
}

/** Where the neighbouring fits cross or nearly meet, a row is given this share of the median gap between them. */
const LEAST_GAP = 0.25;

/**
 * The difference in level over the gap between two neighbouring fits (Hendricks and Koenker, 1992). If few rows or many
 * ties make those fits the same, they are moved apart. Undefined means that the response has no spread about the fit.
 */
function densitiesOf(
  solver: QuantileSolver,
  { level, weights }: Problem,
  { coefficients }: Solution,
): Float64Array | undefined {
  const first = bandwidth(level, weights.length);
  const rounding = 1e-12 * Math.sqrt(dot(coefficients, coefficients));
  for (let h = first; h < 4; h *= 4) {
    const [low, high] = [Math.max(level - h, (level - first) / 2), Math.min(level + h, (1 + level + first) / 2)];
    const [below, above] = [low, high].map((level) => solver.solve({ level, weights, start: coefficients }).residuals);
    let count = 0;
    for (let i = 0; i < below.length; i++) {
      below[i] -= above[i];
      if (below[i] > rounding) above[count++] = below[i];
    }
    if (count === 0) continue;
    const least = LEAST_GAP * median(above.subarray(0, count));
    for (let i = 0; i < below.length; i++) below[i] = (high - low) / Math.max(below[i], least);
    return below;
  }
  return undefined;
}

/** (Σ w f z zᵀ)⁻¹, the inverse curvature of the expected loss: the bread of the coefficients' sandwich. */
export function inverseCurvature(
  matrix: TallMatrix,
  solver: QuantileSolver,
  problem: Problem,
  solution: Solution,
): Float64Array {
  const densities = densitiesOf(solver, problem, solution);
  for (let i = 0; densities && i < densities.length; i++) densities[i] *= problem.weights[i];
  const factor = densities && cholesky(matrix.gram(densities), matrix.columnCount);
  if (densities && !factor)
    throw new InputError("The response's spread varies too much between rows for standard errors. Fit its logarithm.", {
      field: "formula",
    });
  return factor ? invertCholesky(factor) : new Float64Array(matrix.columnCount ** 2);
}
