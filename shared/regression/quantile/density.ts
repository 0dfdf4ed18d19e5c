/** How dense the response is at each row's fitted quantile, which is what a quantile's standard error depends on. */
import { cholesky, invertCholesky, solveCholesky } from "../../numerics/cholesky.ts";
import { addScaled, dot } from "../../numerics/dense.ts";
import { normalDensity, normalQuantile } from "../../numerics/normal.ts";
import { median, select, spacedSample } from "../../numerics/select.ts";
import type { Design } from "../design/design.ts";
import type { Frame } from "../design/frame.ts";
import { type Problem, type QuantileSolver, type Solution, tooUneven } from "./solver.ts";

/** Hall and Sheather's (1988), for 95% intervals, halved until both neighbouring levels exist. */
function bandwidth(level: number, rowCount: number): number {
  const z = normalQuantile(level);
  let h = Math.cbrt((1.5 * (normalQuantile(0.975) * normalDensity(z)) ** 2) / (2 * z * z + 1) / rowCount);
  while (h >= Math.min(level, 1 - level)) h /= 2;
  return h;
}

/** The gap in each row between the fits at two neighbouring levels, which are moved apart while they are the same fit. */
function gapsOf(solver: QuantileSolver, { level, weights }: Problem, { coefficients }: Solution) {
  const first = bandwidth(level, weights.length);
  const rounding = 1e-13 * Math.sqrt(dot(coefficients, coefficients));
  for (let h = first; h < 4; h *= 4) {
    const [low, high] = [Math.max(level - h, (level - first) / 2), Math.min(level + h, (1 + level + first) / 2)];
    const [below, above] = [low, high].map((level) => solver.solve({ level, weights, start: coefficients }).residuals);
    const gaps = addScaled(below, -1, above);
    const open = spacedSample(gaps).filter((gap) => gap > rounding);
    if (open.length > 0) return { gaps, usualGap: median(open), width: high - low };
  }
  return undefined;
}

/** Each row's spread as a share of the usual one, at most 1: by a regression of |r|, unless its own |r| says more. */
function narrownessOf({ matrix, factor }: Design, { residuals }: Solution, weights?: Float64Array): Float64Array {
  const sample = spacedSample(residuals).map(Math.abs);
  const cap = select(sample, Math.floor(0.9 * sample.length));
  const spreads = new Float64Array(residuals.length);
  for (let i = 0; i < spreads.length; i++)
    spreads[i] = Math.min(Math.abs(residuals[i]), cap) * (weights ? weights[i] : 1);
  matrix.times(solveCholesky(factor, matrix.transposeTimes(spreads)), spreads);
  const usual = median(spacedSample(spreads));
  if (!(usual > 0)) return spreads.fill(1);
  for (let i = 0; i < spreads.length; i++) {
    spreads[i] = Math.min(1, Math.max(spreads[i] / usual, Math.abs(residuals[i]) / usual, 0.02));
  }
  return spreads;
}

/**
 * (Σ w f z zᵀ)⁻¹, the inverse curvature of the expected loss, which is the bread of the coefficients' sandwich. It is 0
 * where the response has no spread about the fit.
 *
 * The density f is the difference in level over the gap between neighbouring fits (Hendricks and Koenker, 1992). Near
 * a crossing of those fits that ratio explodes by chance, and one such row would make an error far too small. So below
 * the gap that chance could close, f falls with the gap, to a tenth.
 */
export function inverseCurvature(
  frame: Frame<string>,
  solver: QuantileSolver,
  problem: Problem,
  solution: Solution,
): Float64Array {
  const { rowCount, columnCount } = frame.designs.mu.matrix;
  const neighbours = gapsOf(solver, problem, solution);
  if (!neighbours) return new Float64Array(columnCount ** 2);
  const { gaps, usualGap, width } = neighbours;
  const byChance = usualGap * Math.min(0.5, Math.sqrt((8 * columnCount) / (rowCount * width)));
  const narrowness = narrownessOf(frame.designs.mu, solution, frame.weights);
  for (let i = 0; i < rowCount; i++) {
    const least = byChance * narrowness[i];
    gaps[i] = (problem.weights[i] * width * Math.max(gaps[i], least / 10)) / Math.max(gaps[i], least) ** 2;
  }
  const factor = cholesky(frame.designs.mu.matrix.gram(gaps), columnCount);
  if (factor) return invertCholesky(factor);
  throw tooUneven();
}
