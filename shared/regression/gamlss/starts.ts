/** Where the ascents begin. */
import { addScaled, weightedSum } from "../../numerics/dense.ts";
import { extent } from "../../numerics/select.ts";
import { lnGamma } from "../../numerics/special.ts";
import type { FamilyName } from "../families/index.ts";
import type { Likelihood } from "./likelihood.ts";
import { type Predictor, project, type Rows, totalWeight } from "./problem.ts";
import { predictorValues } from "./terms.ts";

/** Adds a constant to a predictor, or the nearest thing to one where it has no intercept. */
function raise(predictor: Predictor, x: Float64Array, amount: number): void {
  const { intercept, matrix, start } = predictor;
  const unit = intercept ? [1] : project(predictor, new Float64Array(matrix.rowCount).fill(1));
  addScaled(x.subarray(start), amount, unit);
}

function meanOf(values: Float64Array, rows: Rows, transform: (value: number) => number): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += transform(values[i]) * (rows.weights ? rows.weights[i] : 1);
  return sum / totalWeight(rows);
}

/** The shift of μ's predictor and the predictor of σ that suit these residuals of y. */
function matchMoments(family: FamilyName, residuals: Float64Array, rows: Rows): { shift: number; sigma: number } {
  const mean = weightedSum(residuals, rows.weights) / totalWeight(rows);
  const deviation = Math.sqrt(meanOf(residuals, rows, (r) => (r - mean) ** 2)) || 1e-20;
  if (family !== "gamma" && family !== "weibull") return { shift: mean, sigma: Math.log(deviation) };
  const scale = family === "gamma" ? 1 : (deviation * Math.sqrt(6)) / Math.PI;
  const top = extent(residuals)[1];
  const location = top + scale * Math.log(meanOf(residuals, rows, (r) => Math.exp((r - top) / scale)));
  if (family === "weibull") return { shift: location + lnGamma(1 + scale), sigma: -Math.log(scale) };
  return { shift: location, sigma: Math.log(deviation < 1e-4 ? deviation : gammaSigma(location - mean)) };
}

/** Within 1% of the most likely σ of a gamma sample whose log mean exceeds its mean log by `gap`. */
export const gammaSigma = (gap: number): number =>
  Math.sqrt((12 * gap) / (3 - gap + Math.sqrt((gap - 3) ** 2 + 24 * gap)));

/** For a family of two parameters: μ by least squares on y, or the same for every row, and σ by moments. */
export function momentStart(likelihood: Likelihood, family: FamilyName, slopes: "fitted" | "flat"): Float64Array {
  const { problem, predictors, size } = likelihood;
  const [mu, sigma] = predictors;
  const x = new Float64Array(size);
  const residuals = mu.offset ? addScaled(problem.y.slice(), -1, mu.offset) : problem.y.slice();
  if (slopes === "fitted") {
    x.set(project(mu, residuals, problem.weights));
    addScaled(residuals, -1, mu.matrix.times(x));
  }
  const moments = matchMoments(family, residuals, problem);
  raise(mu, x, moments.shift);
  raise(
    sigma,
    x,
    moments.sigma - (sigma.offset ? weightedSum(sigma.offset, problem.weights) / totalWeight(problem) : 0),
  );
  return x;
}

/** For a GLM whose link is not the scale of y: μ at the mean response, which is valid in every row where any start is. */
export function meanStart(likelihood: Likelihood, family: FamilyName): Float64Array {
  const { problem, predictors, size } = likelihood;
  const [mu, sigma] = predictors;
  const x = new Float64Array(size);
  const moments = matchMoments(family, problem.y, problem);
  const offset = mu.offset ?? Float64Array.of(0);
  if (likelihood.family.link === "identity") {
    raise(mu, x, Math.exp(moments.shift) - extent(offset)[0]);
  } else {
    const size = meanOf(problem.y, problem, Math.abs);
    raise(mu, x, Math.log(size) - extent(offset)[1]);
  }
  raise(sigma, x, moments.sigma);
  return x;
}

/**
 * A contained family's coefficients as the generalized gamma's. The Weibull is ν = its σ and σ = 1/its σ, which is
 * exact where its σ is constant, and near enough to start from where it is not.
 */
export function embed(into: Likelihood, family: FamilyName, coefficients: Float64Array): Float64Array {
  const [mu, sigma, nu] = into.predictors;
  const x = new Float64Array(into.size);
  x.set(coefficients);
  if (family === "gamma") raise(nu, x, 1);
  if (family !== "weibull") return x;
  const shape = Math.exp(sigma.intercept ? x[sigma.start] : 0);
  for (let j = sigma.start; j < sigma.end; j++) x[j] = -x[j];
  raise(mu, x, -lnGamma(1 + 1 / shape));
  raise(nu, x, shape);
  return x;
}

/** The mean and standard deviation of w at σν = −1, where its law is Gumbel's. */
const GUMBEL = { mean: 0.5772, deviation: Math.PI / Math.sqrt(6) };

/** The generalized gamma with σν = −1 that has a lognormal's mean and spread. No family that it contains has ν < 0. */
export function negativeStart(into: Likelihood, lognormal: Float64Array): Float64Array {
  const [mu, sigma, nu] = into.predictors;
  const x = embed(into, "lognormal", lognormal);
  raise(sigma, x, -Math.log(GUMBEL.deviation));
  const scale = Math.exp(sigma.intercept ? x[sigma.start] : 0);
  raise(mu, x, -GUMBEL.mean * scale);
  raise(nu, x, -1 / scale);
  return x;
}

/**
 * A generalized gamma with constant σ and ν, made five times as skewed. σ²ν, the power of its long tail, is kept, and
 * μ moves to the furthest row on the short side, where the limit has its end.
 */
export function sharpStart({ problem, predictors: [mu, sigma, nu] }: Likelihood, from: Float64Array): Float64Array {
  const x = from.slice();
  const [fitted] = predictorValues([mu], x);
  const [lowest, highest] = extent(addScaled(problem.y.slice(), -1, fitted));
  raise(mu, x, x[nu.start] > 0 ? highest : lowest);
  x[sigma.start] -= Math.log(5);
  x[nu.start] *= 25;
  return x;
}
