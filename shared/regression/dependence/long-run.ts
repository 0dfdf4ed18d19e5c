/**
 * The variance of the sum of a dependent series, from its slowest cosines (Müller and Watson 2017, "Low-frequency
 * econometrics"). The weights Xⱼ of those cosines are nearly independent and normal, with variances that trace the
 * spectrum, and the sum is X₀. Taking the spectrum as flat, as Newey and West or batch sums do, misses what a long
 * memory adds at 0. So each of a range of shapes is carried on to 0, and weighted by how well it explains the Xⱼ.
 */
import { dot, multiply } from "../../numerics/dense.ts";
import { Z_95 } from "../../numerics/estimate.ts";
import { normalCdf, normalDensity } from "../../numerics/normal.ts";
import { lnGamma } from "../../numerics/special.ts";
import { criticalValue } from "../../numerics/test-distributions.ts";

const COSINES = 96;

interface Shape {
  readonly prior: number;
  /** The variance of Xⱼ, but for a common factor. */
  readonly variance: (j: number) => number;
}

/** A level that forgets at this rate over the whole series. */
const reverting = (rate: number) => (j: number) =>
  j === 0 ? 1 + Math.expm1(-rate) / rate : 1 / (1 + ((Math.PI * j) / rate) ** 2);

/** Fractional noise, whose correlations fall as the lag to the power 2d − 1. */
const fractional = (d: number) => (j: number) =>
  j === 0
    ? (Math.exp(lnGamma(1 - 2 * d)) * Math.sin(Math.PI * d)) / (Math.PI * d * (1 + 2 * d))
    : (Math.PI * j) ** (-2 * d);

/** Each beside white noise, which at the slowest cosine it exceeds by each of these factors. */
function overNoise(prior: number, slow: readonly Shape["variance"][]): Shape[] {
  const strengths = [2, 5, 12, 30, 100, 1000];
  return slow.flatMap((variance) =>
    strengths.map((strength) => ({
      prior: prior / (slow.length * strengths.length),
      variance: (j: number) => 1 + (strength * variance(j)) / variance(1),
    })),
  );
}

const shapesOf = (white: number, long: number, memories: readonly number[]): Shape[] => [
  { prior: white, variance: () => 1 },
  ...overNoise(1 - white - long, [12, 30, 75, 200].map(reverting)),
  ...overNoise(long, memories.map(fractional)),
];

/** A slope's score is the product of two series, and so forgets sooner than either: its d is d₁ + d₂ − ½. */
const SHAPES = { level: shapesOf(0.88, 0.07, [0.3, 0.38, 0.44]), slope: shapesOf(0.9, 0.04, [0.15, 0.3]) };
export type SeriesKind = keyof typeof SHAPES;

/**
 * The variance of the normal law that has the same 95% interval as this mixture of normals. The mixture's own variance
 * would be set by its wildest parts, however unlikely. The tail is convex, so Newton's method rises to the root.
 */
function matchingVariance(weights: readonly number[], deviations: readonly number[]): number {
  const total = weights.reduce((sum, weight) => sum + weight);
  let reach = Z_95 * Math.min(...deviations);
  for (let step = Infinity; step > 1e-3 * reach; reach += step) {
    let [excess, density] = [-normalCdf(-Z_95) * total, 0];
    for (const [s, weight] of weights.entries()) {
      if (weight < 1e-5) continue;
      excess += weight * normalCdf(-reach / deviations[s]);
      density += (weight * normalDensity(reach / deviations[s])) / deviations[s];
    }
    step = excess / density;
  }
  return (reach / Z_95) ** 2;
}

/** A row for each of `count` cosines, from the one with `first` half-periods on. */
const cosinesOf = (length: number, first: number, count: number): Float64Array =>
  Float64Array.from({ length: count * length }, (_, at) => {
    const [j, t] = [first + Math.floor(at / length), at % length];
    return Math.SQRT2 * Math.cos((Math.PI * j * (t + 0.5)) / length);
  });

function prepare(length: number, kind: SeriesKind): (series: Float64Array) => number {
  const count = Math.min(COSINES, length - 1);
  const cosines = cosinesOf(length, 1, count);
  const shapes = SHAPES[kind].map(({ prior, variance }) => {
    const precisions = Float64Array.from({ length: count }, (_, j) => 1 / variance(j + 1));
    const logWeight = precisions.reduce((sum, precision) => sum + Math.log(precision) / 2, Math.log(prior));
    return { precisions, logWeight, atZero: variance(0) };
  });
  return (series) => {
    const squares = multiply(cosines, series).map((weight) => weight * weight);
    const scales = shapes.map(({ precisions }) => dot(precisions, squares) / count);
    if (!(scales[0] > 0)) return 0;
    const logPosteriors = shapes.map(({ logWeight }, s) => logWeight - (count / 2) * Math.log(scales[s]));
    const highest = Math.max(...logPosteriors);
    const weights = logPosteriors.map((value) => Math.exp(value - highest));
    return matchingVariance(
      weights,
      shapes.map(({ atZero }, s) => Math.sqrt(atZero * scales[s])),
    );
  };
}

const prepared: { [Kind in SeriesKind]?: { length: number; estimate: (series: Float64Array) => number } } = {};

export function varianceOfSum(series: Float64Array, kind: SeriesKind = "level"): number {
  const { length } = series;
  if (prepared[kind]?.length !== length) prepared[kind] = { length, estimate: prepare(length, kind) };
  return prepared[kind].estimate(series);
}

/** The first two cosines hold a day's trend and its U shape, which come again each day. */
const [FIRST_RUN_COSINE, RUN_COSINES] = [3, 12];

/** What runs much shorter than the series give its sum: a flat spectrum, widened by Student's t for its few cosines. */
export function varianceFromRuns(series: Float64Array): number {
  if (series.length < FIRST_RUN_COSINE + RUN_COSINES) return 0;
  const weights = multiply(cosinesOf(series.length, FIRST_RUN_COSINE, RUN_COSINES), series);
  return (dot(weights, weights) / RUN_COSINES) * (criticalValue(0.95, RUN_COSINES) / Z_95) ** 2;
}
