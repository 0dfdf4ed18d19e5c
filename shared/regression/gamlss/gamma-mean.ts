/**
 * The gamma GLM with the log link. Its coefficients do not depend on σ and its likelihood is concave in them, so a
 * level gradient is the one maximum, and the expected information XᵀWX is known before the first step.
 */
import { cholesky, invertCholesky } from "../../numerics/cholesky.ts";
import { addScaled, dot } from "../../numerics/dense.ts";
import { maximise, type Objective } from "../../numerics/newton.ts";
import { LN_SQRT_2PI } from "../../numerics/normal.ts";
import { approach } from "../../numerics/quasi-newton.ts";
import { digamma, stirlingError, trigamma } from "../../numerics/special.ts";
import { BLOCK_ROWS, eachBlock } from "../../numerics/tall-matrix.ts";
import type { Summit } from "./climb.ts";
import { type Problem, project, totalWeight } from "./problem.ts";
import { gammaSigma, raise } from "./starts.ts";

/** Σ w·(1 + ln t − t) with t = τ/μ, which is minus half the residual deviance. */
function objectiveOf({ y, weights, predictors: [{ matrix, offset }] }: Problem): Objective {
  const [slope, bend] = [new Float64Array(BLOCK_ROWS), new Float64Array(BLOCK_ROWS)];
  const addRows = (first: number, count: number): number => {
    let sum = 0;
    for (let i = 0; i < count; i++) {
      const weight = weights ? weights[first + i] : 1;
      const logRatio = y[first + i] - slope[i] - (offset ? offset[first + i] : 0);
      const ratio = Math.exp(logRatio);
      sum += weight * (1 + logRatio - ratio);
      slope[i] = weight * (ratio - 1);
      bend[i] = -weight * ratio;
    }
    return sum;
  };
  return (beta, order) => {
    const [gradient, hessian] = [new Float64Array(beta.length), new Float64Array(order === 2 ? beta.length ** 2 : 0)];
    let value = 0;
    eachBlock([matrix], ([x], first, count) => {
      x.times(beta, slope);
      value += addRows(first, count);
      if (order > 0) x.addTransposeTimes(slope, gradient);
      if (order > 1) x.addCross(x, bend, hessian);
    });
    return { value, gradient, hessian };
  };
}

/** The θ = 1/σ² that solves ln θ − ψ(θ) = gap. The left side is nearly 1/θ, so scaling θ by its ratio converges. */
function mostLikelyShape(gap: number): number {
  let theta = gap > 1e-7 ? gammaSigma(gap) ** -2 : 0.5 / gap;
  for (let round = 0; round < 15 && gap > 1e-7; round++) theta *= (Math.log(theta) - digamma(theta)) / gap;
  return theta;
}

/** Least squares on ln τ, raised by the gap between the log of a mean and the mean of a log. */
function startOf({ y, weights, predictors: [mu] }: Problem): Float64Array {
  const beta = project(mu, mu.offset ? addScaled(y.slice(), -1, mu.offset) : y, weights);
  const eta = new Float64Array(BLOCK_ROWS);
  let [sum, total] = [0, 0];
  eachBlock([mu.matrix], ([x], first, count) => {
    x.times(beta, eta);
    for (let i = 0; i < count; i++) {
      const weight = weights ? weights[first + i] : 1;
      sum += weight * Math.exp(Math.min(y[first + i] - eta[i] - (mu.offset ? mu.offset[first + i] : 0), 600));
      total += weight;
    }
  });
  raise(mu, beta, Math.log(sum / total));
  return beta;
}

export type GammaMean = Pick<Summit, "x" | "logLikelihood" | "iterations" | "decrement" | "fault"> & {
  readonly logSigmaVariance: number;
};

export function fitGammaMean(problem: Problem): GammaMean {
  const {
    y,
    weights,
    predictors: [mu],
  } = problem;
  const total = totalWeight(problem);
  const objective = objectiveOf(problem);
  const start = startOf(problem);
  const factor = cholesky(mu.gram, start.length) as Float64Array;
  // The decrement is in units of the dispersion, which half the residual deviance per row stands for.
  const toleranceAt = (value: number): number => 1e-8 * Math.max(-value / y.length, 1e-16);
  const near = approach(objective, start, invertCholesky(factor), toleranceAt);
  const end =
    near.status === "converged"
      ? near
      : maximise(objective, near.x, { tolerance: toleranceAt(near.value), maxIterations: 200 });
  const theta = mostLikelyShape(-end.value / total);
  const sumOfY = weights ? dot(weights, y) : y.reduce((sum, value) => sum + value);
  const faults = { converged: undefined, stalled: "stalled", "not-finite": "not-finite" } as const;
  return {
    x: Float64Array.of(...end.x, -0.5 * Math.log(theta)),
    logLikelihood: total * (0.5 * Math.log(theta) - LN_SQRT_2PI - stirlingError(theta)) + theta * end.value - sumOfY,
    logSigmaVariance: 1 / (total * (theta > 1e6 ? 2 : 4 * theta * (theta * trigamma(theta) - 1))),
    iterations: near.iterations + (end === near ? 0 : end.iterations),
    decrement: theta * end.decrement,
    fault: !(theta > 0 && theta < 1e15)
      ? "scale"
      : end.status === "iteration-limit" || end.status === "abandoned"
        ? "iterations"
        : faults[end.status],
  };
}
