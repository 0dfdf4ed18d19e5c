/** How well a fitted distribution describes the rows that it was fitted to. */

import { type Note, warning } from "../notes.ts";
import { weightedSum } from "../numerics/dense.ts";
import { type Interval, Z_95 } from "../numerics/estimate.ts";
import { kaplanMeier } from "../numerics/kaplan-meier.ts";
import { normalCdf } from "../numerics/normal.ts";
import { significant } from "../numerics/rounding.ts";
import { countBelow } from "../numerics/select.ts";
import { type Distribution, meanOf } from "./distribution.ts";
import { logGamma } from "./families/log-gamma.ts";
import { cumulativeHazards } from "./ties.ts";

export interface Observed {
  /** As given, and so not its logarithm. */
  readonly response: Float64Array;
  /** 1 where the duration is only known to be at least the response. */
  readonly censored?: Float64Array;
  /** How many rows each row counts for. */
  readonly weights?: Float64Array;
}

/** Its interval is the range in which `observed` lies 95 times in 100 if the model is right. */
export interface Coverage extends Interval {
  readonly quantile: number;
  /** The share of rows at or below their fitted quantile, with a part of those that tie there. NaN where censoring hides it. */
  readonly observed: number;
}

export interface Means {
  readonly observedMean: number;
  readonly fittedMean: number;
}

export interface Checks extends Means {
  readonly coverage: readonly Coverage[];
  /** Normal quantile residuals (Dunn and Smyth, 1996) against theory; a worm plot shows `sample − theoretical`. */
  readonly residuals: readonly { theoretical: number; sample: number; low: number; high: number }[];
  readonly warnings: readonly Note[];
}

const COVERED = [0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99];
const QQ_STEP = 0.1;

/** Each is a value for every row or one for all. */
type Predictors = readonly (Float64Array | number)[];

/** The observed and fitted means, in one pass that calls `visit` while the distribution is at each row. */
export function meansOf(
  distribution: Distribution,
  predictors: Predictors,
  { response, weights }: Observed,
  visit?: (row: number) => void,
): Means {
  const eta = Float64Array.from(predictors, (values) => (typeof values === "number" ? values : 0));
  let [total, observedSum, fittedSum] = [0, 0, 0];
  for (let i = 0; i < response.length; i++) {
    for (let k = 0; k < predictors.length; k++) {
      const values = predictors[k];
      if (typeof values !== "number") eta[k] = values[i];
    }
    const weight = weights ? weights[i] : 1;
    total += weight;
    observedSum += weight * response[i];
    fittedSum += weight * meanOf(distribution.at(eta)).value;
    visit?.(i);
  }
  return { observedMean: observedSum / total, fittedMean: fittedSum / total };
}

export function checkFit(
  distribution: Distribution,
  predictors: Predictors,
  observed: Observed,
  visit?: (row: number) => void,
): Checks {
  const { response, censored } = observed;
  const hazards = new Float64Array(response.length);
  const hazardAtEnd = cumulativeHazards(response);
  const means = meansOf(distribution, predictors, observed, (row) => {
    const time = response[row];
    hazards[row] = censored?.[row] ? 0 - distribution.logSurvival(time) : hazardAtEnd(distribution, time);
    visit?.(row);
  });
  const curve = curveOf(hazards, observed);
  const coverage = COVERED.map((level) => coverageAt(curve, level));
  const censoredShare = censored ? weightedSum(censored) / censored.length : 0;
  const warnings = [
    ...(distribution.isSigned ? [] : meanWarnings(means, censoredShare)),
    ...coverageWarnings(coverage),
  ];
  return { ...means, coverage, residuals: qqPoints(curve), warnings };
}

/** The distribution of the rows' cumulative hazards −ln S(τ), which is exponential if the model is right. */
interface Curve {
  readonly hazards: Float64Array;
  /** The share of rows at or below each hazard. */
  readonly shares: Float64Array;
  /** The number of uncensored rows that would estimate each share as well. */
  readonly sizes: Float64Array;
}

/** Censored rows count here without random numbers. */
function curveOf(hazards: Float64Array, observed: Observed): Curve {
  const { times, survival, atRisk } = kaplanMeier(hazards, observed);
  const petoSize = (weight: number, step: number): number => {
    const before = step > 0 ? survival[step - 1] : 1;
    return before > 0 ? (weight / before) * (times.length / atRisk[0]) : 0;
  };
  return { hazards: times, shares: survival.map((share) => 1 - share), sizes: atRisk.map(petoSize) };
}

/** The observed share at a level, with the range that chance allows among `size` independent rows. */
export function coverageOf(quantile: number, observed: number, size: number): Coverage {
  const reach = Z_95 * Math.sqrt((quantile * (1 - quantile)) / size) + 0.5 / size;
  return { quantile, observed, low: Math.max(0, quantile - reach), high: Math.min(1, quantile + reach) };
}

function coverageAt({ hazards, shares, sizes }: Curve, level: number): Coverage {
  const below = countBelow(hazards, -Math.log1p(-level), true);
  const share = below > 0 ? shares[below - 1] : 0;
  const hidden = below === hazards.length && share < 1 - 1e-9;
  return coverageOf(level, hidden ? Number.NaN : share, sizes[Math.min(below, sizes.length - 1)]);
}

/** At evenly spaced normal scores, as far out as the rows reach. */
function qqPoints({ hazards, shares, sizes }: Curve): Checks["residuals"] {
  const score = (logSurvival: number): number => logGamma.inverseLogSurvival(logSurvival, 0);
  const steps = Math.floor(-score(Math.log1p(-0.5 / hazards.length)) / QQ_STEP);
  return Array.from({ length: 2 * steps + 1 }, (_, k) => Number(((k - steps) * QQ_STEP).toFixed(1))).flatMap((z) => {
    const level = normalCdf(z);
    const at = countBelow(shares, level, true);
    if (at === hazards.length) return [];
    const reach = Z_95 * Math.sqrt((2 * Math.PI * level * (1 - level)) / sizes[at]) * Math.exp(0.5 * z * z);
    return [{ theoretical: z, sample: score(-hazards[at]), low: z - reach, high: z + reach }];
  });
}

const rounded = (value: number): number => significant(value, 3);

export const isOfMean = ({ code }: Note): boolean => code === "infinite-mean" || code === "mean-mismatch";

function meanWarnings({ observedMean, fittedMean }: Means, censored: number): Note[] {
  const advice = "Do not rely on this fit's means or variances, and compare other families.";
  if (!(fittedMean < Infinity)) {
    const fault = `The fitted mean is infinite for some rows, and the observed mean is ${rounded(observedMean)}.`;
    return [warning("infinite-mean", `${fault} ${advice}`)];
  }
  // Censoring lowers the observed mean, so with much of it only a fitted mean that is too low can be told.
  const ratio = fittedMean / observedMean;
  if (ratio > 2 / 3 && (ratio < 3 / 2 || censored > 0.02)) return [];
  const fault = `The fitted means average ${rounded(fittedMean)}, which is ${rounded(ratio)} times the observed mean of`;
  return [warning("mean-mismatch", `${fault} ${rounded(observedMean)}. ${advice}`)];
}

/** Names the worst level, if chance cannot explain it and its smaller tail is out by a quarter or more. */
export function coverageWarnings(coverage: readonly Coverage[]): Note[] {
  const miss = ({ quantile, observed }: Coverage): number =>
    Math.abs(observed - quantile) / Math.min(quantile, 1 - quantile);
  const isBeyondChance = ({ quantile, observed, low, high }: Coverage): boolean =>
    Math.abs(observed - quantile) > 1.5 * Math.max(high - quantile, quantile - low);
  const [worst] = coverage.filter((row) => isBeyondChance(row) && miss(row) >= 0.25).sort((a, b) => miss(b) - miss(a));
  if (!worst) return [];
  const [claimed, covered] = [worst.quantile, worst.observed].map((share) => rounded(100 * share));
  return [warning("poor-coverage", `The fitted ${claimed}% quantile covers ${covered}% of the rows.`)];
}
