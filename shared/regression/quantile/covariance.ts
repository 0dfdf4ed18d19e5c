/** The covariance of a quantile regression's working coefficients. */
import { addScaled, rowOf, sandwich } from "../../numerics/dense.ts";
import { openStream } from "../../numerics/random.ts";
import { exponential } from "../../numerics/samplers.ts";
import type { Frame } from "../design/frame.ts";
import { inverseCurvature } from "./density.ts";
import type { Problem, QuantileSolver, Solution } from "./solver.ts";

/** u (1 − u) H⁻¹ (Σ w² z zᵀ) H⁻¹ */
export function sandwichCovariance(
  frame: Frame,
  solver: QuantileSolver,
  problem: Problem,
  solution: Solution,
): Float64Array {
  const { matrix, gram } = frame.designs.mu;
  const meat = frame.weights ? matrix.gram(frame.weights.map((weight) => weight * weight)) : gram;
  return sandwich(inverseCurvature(frame, solver, problem, solution), meat).map(
    (entry) => entry * problem.level * (1 - problem.level),
  );
}

/** Rows are given random exponential weights and not drawn, so that no resample loses a rare level of a factor. */
export function bootstrapCovariance(
  solver: QuantileSolver,
  { level, weights }: Problem,
  { coefficients: start }: Solution,
  { resamples, seed }: { resamples: number; seed: number },
): Float64Array {
  const covariance = new Float64Array(start.length ** 2);
  const drawn = new Float64Array(weights.length);
  for (let resample = 0; resample < resamples; resample++) {
    const random = openStream(seed, resample);
    for (let i = 0; i < drawn.length; i++) drawn[i] = weights[i] * exponential(random);
    const shift = addScaled(solver.solve({ level, weights: drawn, start }).coefficients, -1, start);
    for (const [j, value] of shift.entries()) addScaled(rowOf(covariance, shift.length, j), value / resamples, shift);
  }
  return covariance;
}
