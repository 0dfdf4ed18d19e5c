/**
 * The branching ratio: the share of openings that earlier openings bring about. Hazards that multiply have no such
 * number, so it is that of the nearest model in which causes add,
 *
 *   λ⁺ = μ s(t) + Σₘ nₘ Aₘ(t),   nₘ ≥ 0,
 *
 * where s is the time of day, and Aₘ jumps by 1/τₘ at each opening, whatever its size, and decays with the memory τₘ.
 * The ratio is Σ nₘ. The likelihood is concave, and no memory is longer than the time of day leaves room for.
 */
import type { Steps } from "../../memory.ts";
import { flushedDecay } from "../../numerics/decay.ts";
import { addScaled, dot, quadraticForm } from "../../numerics/dense.ts";
import { type Estimate, nonNegative, positive } from "../../numerics/estimate.ts";
import { maximise } from "../../numerics/newton.ts";
import { normalCdf } from "../../numerics/normal.ts";
import { TallMatrix } from "../../numerics/tall-matrix.ts";
import { NANOSECOND } from "../../work.ts";
import { covarianceOn, errorOf } from "../information.ts";
import { decayRangeOf } from "../spread/decay-scan.ts";
import { levelCorrection } from "../spread/level-bias.ts";
import { SumOfLogs } from "../spread/likelihood.ts";
import { type Openings, UNSEEN } from "../spread/series.ts";

const MEMORY_RATIO = 3;
const MOST_MEMORIES = 20;
/** Past this many marks the likelihood is that of evenly spaced runs of them, of this length. */
const [MOST_MARKS, RUN] = [50_000, 250];
/** A memory is sure if its weight is this many standard errors. Chance weighs most on the long ones. */
const LEAST_ERRORS = 2.5;
const TERM_WORK = 20 * NANOSECOND;

export const branchingBytes = (marks: number): number => 8 * (MOST_MEMORIES + 3) * Math.min(marks, MOST_MARKS + RUN);

export interface Branching {
  /** μ, as a mean over the day. */
  readonly quietRate: Estimate;
  readonly ratio: Estimate;
  /** Of a ratio of 0. */
  readonly test: { readonly statistic: number; readonly pValue: number };
  /** Each memory's part of the ratio. */
  readonly memories: { readonly seconds: number; readonly branchingRatio: number }[];
}

/** s and each Aₘ just before each opening, and their integrals over the observed time. */
function termsOf({ gaps, sizes, levels }: Openings, memories: readonly number[]) {
  const every = Math.ceil(gaps.length / MOST_MARKS);
  const columns = [0, ...memories].map(() => new Float64Array(Math.min(gaps.length, MOST_MARKS + RUN)));
  const [areas, averages] = [new Float64Array(columns.length), new Float64Array(memories.length)];
  let count = 0;
  for (let mark = 0; mark < gaps.length; mark++) {
    const isSeen = sizes[mark] !== UNSEEN && Math.floor(mark / RUN) % every === 0;
    const opens = sizes[mark] > 0;
    if (isSeen) areas[0] += levels[mark] * gaps[mark];
    if (isSeen && opens) columns[0][count] = levels[mark];
    for (let m = 0; m < memories.length; m++) {
      const left = averages[m] * flushedDecay(gaps[mark] / memories[m]);
      if (isSeen) areas[1 + m] += (averages[m] - left) * memories[m];
      if (isSeen && opens) columns[1 + m][count] = left;
      averages[m] = opens ? left + 1 / memories[m] : left;
    }
    if (isSeen && opens) count++;
  }
  return { columns: columns.map((column) => column.subarray(0, count)), areas };
}

/** Σ ln λ⁺ − ∫λ⁺ dt, over the first terms: as many as `start` has. */
function fitTerms({ columns, areas }: ReturnType<typeof termsOf>, start: Float64Array) {
  const matrix = new TallMatrix(columns[0].length, columns.slice(0, start.length));
  const totals = areas.subarray(0, start.length);
  const rates = new Float64Array(matrix.rowCount);
  const objective = (weights: Float64Array) => {
    matrix.times(weights, rates);
    const logs = new SumOfLogs();
    for (let i = 0; i < rates.length; i++) {
      logs.add(rates[i]);
      rates[i] = 1 / rates[i];
    }
    const gradient = addScaled(matrix.transposeTimes(rates), -1, totals);
    for (let i = 0; i < rates.length; i++) rates[i] *= -rates[i];
    return { value: logs.total - dot(weights, totals), gradient, hessian: matrix.gram(rates) };
  };
  const lower = start.map((_, j) => (j === 0 ? (1e-9 * (matrix.rowCount + 1)) / areas[0] : 0));
  const { x, hessian } = maximise(objective, start, { lower, tolerance: 1e-4 });
  // The error of the sum is mostly that of the longest memory, so that one counts even where its weight is 0.
  const fitted = [...x.keys()].filter((j) => x[j] > 0 || j === x.length - 1);
  return { x, covariance: covarianceOn(hessian, fitted) ?? hessian.fill(Number.NaN) };
}

export function* fitBranching(openings: Openings): Steps<Branching> {
  const { count, duration, gaps } = openings;
  const { low, high } = decayRangeOf(openings);
  const length = Math.min(Math.ceil(Math.log(high / low) / Math.log(MEMORY_RATIO)), MOST_MEMORIES);
  const memories = Array.from({ length }, (_, m) => MEMORY_RATIO ** (m + 1 - length) / low);
  const terms = termsOf(openings, memories);
  yield TERM_WORK * length * gaps.length;

  const start = Float64Array.of(count / duration / 2, ...memories.map(() => 0.5 / length));
  let fit = fitTerms(terms, start);
  let longer = fit;
  const isSure = (m: number): boolean => fit.x[m] > LEAST_ERRORS * errorOf(fit.covariance, m);
  let last = length;
  for (; last > 1 && memories[last - 2] > duration / count && !isSure(last); last--) {
    [longer, fit] = [fit, fitTerms(terms, fit.x.slice(0, last))];
    yield 10 * TERM_WORK * last * terms.columns[0].length;
  }
  // A true memory lies between two of the grid's. Without the longer, the ratio would be too low and too certain.
  const { x, covariance } = isSure(last) ? longer : fit;
  const summed = x.map((_, j) => Math.sign(j));
  const ratio = nonNegative(dot(summed, x), Math.sqrt(quadraticForm(covariance, summed)));
  const errors = ratio.estimate / ratio.standardError || 0;
  // The bounds at 0 bias the estimate upwards. Only a sure, slow memory loses more than that to the day's levels.
  const taken = Math.max(dot(summed, levelCorrection(x, covariance, openings.shape)), 0);
  const restored = isSure(last) ? 1 + taken / ratio.estimate || 1 : 1;
  return {
    quietRate: positive(x[0], errorOf(covariance, 0)),
    ratio: { ...ratio, estimate: restored * ratio.estimate, high: ratio.high + taken },
    test: { statistic: errors ** 2, pValue: 2 * normalCdf(-errors) },
    memories: [...x.subarray(1)].map((part, m) => ({ seconds: memories[m], branchingRatio: restored * part })),
  };
}
