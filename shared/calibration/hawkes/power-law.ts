/**
 * Kernels nᵢⱼ·(t + τ)^(−p), of one shape. As (t + τ)^(−p) ∝ ∫ γ^(p−1) e^(−γτ) e^(−γt) dγ, they are exponentials on a
 * geometric grid whose weights are tied: a share in proportion to γ^(p−1) e^(−γτ) of each norm. The grid's slow end cuts
 * the tail off, which keeps the norms finite for any p.
 */
import type { Steps } from "../../memory.ts";
import { dot, multiply } from "../../numerics/dense.ts";
import { type Estimate, type Interval, positive, withInterval } from "../../numerics/estimate.ts";
import { sum } from "../../numerics/sums.ts";
import type { Events } from "../events/events.ts";
import { errorOf } from "../information.ts";
import { climb } from "./climb.ts";
import { decayRatesOf } from "./exponentials.ts";
import type { Contest } from "./likelihood.ts";
import { finalAim, type Optimiser, type Optimum, type Selector } from "./optimiser.ts";
import type { HawkesModel } from "./process.ts";
import { decaysAcross } from "./start.ts";

export interface PowerLaw {
  readonly exponent: Estimate;
  /** τ, in seconds. */
  readonly onset: Estimate;
}

/** At this ratio the sum ripples about the law by a few percent. */
const [GRID_RATIO, MOST_DECAYS] = [4, 14];

export function powerLawGrid({ low, high }: Interval, longestMemory: number): number[] {
  const range = { low: Math.max(low / 100, 1 / longestMemory), high: 10 * high };
  return decaysAcross(
    range,
    Math.min(Math.ceil(Math.log(range.high / range.low) / Math.log(GRID_RATIO)) + 1, MOST_DECAYS),
  );
}

export const firstPowerLaw = ({ high }: Interval): PowerLaw => ({
  exponent: withInterval(1.2, 0),
  onset: positive(1 / high, 0),
});

/** Each decay's share of the norm, and its derivatives in p and ln τ. */
function sharesOf(decays: readonly number[], exponent: number, logOnset: number): number[][] {
  const slopes = [decays.map(Math.log), decays.map((rate) => -rate * Math.exp(logOnset))];
  const weights = decays.map((rate, k) => rate ** (exponent - 1) * Math.exp(slopes[1][k]));
  const shares = weights.map((weight) => weight / sum(weights));
  const derivativeOf = (slope: number[]): number[] => shares.map((share, k) => share * (slope[k] - dot(shares, slope)));
  return [shares, ...slopes.map(derivativeOf)];
}

/** A M Aᵀ, where A has these rows. */
function congruent(rows: readonly Float64Array[], matrix: Float64Array): Float64Array {
  const products = rows.map((row) => multiply(matrix, row));
  return Float64Array.from(products.flatMap((product) => rows.map((row) => dot(row, product))));
}

/** Optimises over the norms, p and ln τ, and whatever else is free. The answer is in the weights of the exponentials. */
export function* fitPowerLaw(
  optimiser: Optimiser,
  events: Events,
  model: HawkesModel & { readonly powerLaw: PowerLaw },
  isFree: Selector,
  aim = finalAim(events),
): Steps<Optimum & { powerLaw: PowerLaw }> {
  const { layout, parameters, background, powerLaw } = model;
  const decays = decayRatesOf(model);
  const byDecay = decays.map((_, k) => layout.weightsAt(k));
  const kernels = byDecay[0].map((_, at) => byDecay.map((weights) => weights[at]));
  const tied = new Set(byDecay.flat());
  const others = [...parameters.keys()].filter((j) => !tied.has(j) && isFree(j));

  /** y holds p, ln τ, the norms and the others. Gives the parameters, and their derivatives in each entry of y. */
  function expand(y: Float64Array): { x: Float64Array; columns: Float64Array[] } {
    const [shares, ...slopes] = sharesOf(decays, y[0], y[1]);
    const [x, columns] = [parameters.slice(), Array.from(y, () => new Float64Array(parameters.length))];
    kernels.forEach((weights, at) => {
      for (const [k, j] of weights.entries()) {
        x[j] = y[2 + at] * shares[k];
        columns[2 + at][j] = shares[k];
        for (const shape of [0, 1]) columns[shape][j] = y[2 + at] * slopes[shape][k];
      }
    });
    for (const [at, j] of others.entries())
      [x[j], columns[2 + kernels.length + at][j]] = [y[2 + kernels.length + at], 1];
    return { x, columns };
  }

  const plain = optimiser.objectiveOn(events, model);
  const objective: Contest = (y, order, rival) => {
    const { x, columns } = expand(y);
    const at = plain(x, order, rival);
    const gradient = Float64Array.from(columns, (column) => dot(column, at.gradient));
    return { ...at, gradient, hessian: order > 0 ? congruent(columns, at.hessian) : new Float64Array(y.length ** 2) };
  };
  const { lower, upper, grains } = optimiser.boundsOf(model, isFree);
  const norms = kernels.map((weights) => sum(weights.map((j) => parameters[j])));
  const pack = (exponent: number, onset: number, ofNorms: number[], all: Float64Array): Float64Array =>
    Float64Array.of(exponent, Math.log(onset), ...ofNorms, ...others.map((j) => all[j]));
  const from = pack(powerLaw.exponent.estimate, powerLaw.onset.estimate, norms, parameters);
  const bounds = {
    grains: pack(
      0,
      1,
      byDecay[0].map((j) => grains[j]),
      grains,
    ),
    lower: pack(
      0.2,
      0.3 / Math.max(...decays),
      norms.map(() => -Infinity),
      lower,
    ),
    upper: pack(
      4,
      1 / Math.min(...decays),
      norms.map(() => Infinity),
      upper,
    ),
  };
  const { parameters: y, covariance, ...fit } = yield* climb(objective, from, bounds, aim, optimiser.meter);
  const { x, columns } = expand(y);
  const rows = Array.from(x, (_, j) => Float64Array.from(columns, (column) => column[j]));
  const onset = positive(Math.exp(y[1]), Math.exp(y[1]) * errorOf(covariance, 1));
  return {
    ...fit,
    layout,
    background,
    parameters: x,
    covariance: congruent(rows, covariance),
    powerLaw: { exponent: withInterval(y[0], errorOf(covariance, 0)), onset },
  };
}
