/** A piecewise-exponential hazard regression on a plain matrix, with its tuning. */
import { borrowing, paced, type Reserve, type Steps } from "../../memory.ts";
import { weightedSum } from "../../numerics/dense.ts";
import { ascend, type Evaluation } from "../../numerics/newton.ts";
import { countBelow } from "../../numerics/select.ts";
import type { WorkMeter } from "../../work.ts";
import { requireWork } from "../admission.ts";
import { binsOf, type TimeBins } from "./bins.ts";
import { HazardLikelihood, type HazardRows, passWork, type Shape, sizeOf, sliceOf, solveWork } from "./likelihood.ts";
import { informationFactor, Penalty } from "./penalty.ts";
import { MOST_SOLVES, recencyWeights, STRETCHES, Tuner, type Tuning, USUAL } from "./tuning.ts";

export interface HazardOptions {
  /** By default those of `binsOf`. */
  readonly bins?: TimeBins;
  /** By default chosen on later rows, with a penalty for each column. */
  readonly tuning?: Tuning;
  /** The rows are known to be in order of time, so that recent ones may be given more weight. */
  readonly mayForget?: boolean;
}

export interface HazardFit {
  readonly bins: TimeBins;
  /** θ₁ … θ_K, each with an entry for every column, then b. */
  readonly coefficients: Float64Array;
  readonly tuning: Tuning;
  readonly penalty: Penalty;
  /** Cholesky's, of the information plus P. Null where no maximum was found. */
  readonly factor: Float64Array | null;
  /** With the weights that were fitted. */
  readonly rows: HazardRows;
  readonly iterations: number;
  readonly decrement: number;
}

/** Passes over the rows that a fit needs, its pilot and its scores included. */
const USUAL_PASSES = 12;
/** The Hessians of the tuning and of Newton's method, with their factors. */
const MATRICES = 8;
/** Of the deviance. A pilot need only be near enough to expand about. */
const [PILOT_TOLERANCE, TOLERANCE] = [2, 1e-4];

/** Each bin's rate with no covariates, as if half a duration more had ended in it. */
export function startOf({ matrix, durations, censored, weights, offset }: HazardRows, bins: TimeBins): Float64Array {
  const { edges } = bins;
  const [ended, left, exposure] = [0.5, 0, 0].map((value) => new Float64Array(edges.length + 1).fill(value));
  for (let i = 0; i < durations.length; i++) {
    const [bin, weight] = [countBelow(edges, durations[i]), weights ? weights[i] : 1];
    const exposed = offset ? weight * Math.exp(offset[i]) : weight;
    const start = bin > 0 ? edges[bin - 1] : 0;
    if (!censored?.[i]) ended[bin] += weight;
    left[bin] += exposed;
    exposure[bin] += exposed * (bin < edges.length ? (edges[bin] - start) / 2 : durations[i] - start);
  }
  const start = new Float64Array(sizeOf(bins, matrix.columnCount));
  for (let bin = edges.length, outlived = 0; bin >= 0; outlived += left[bin--]) {
    const passed = bin < edges.length ? outlived * (edges[bin] - (edges[bin - 1] ?? 0)) : 0;
    start[bins.splines * matrix.columnCount + bin] = Math.log(ended[bin] / (exposure[bin] + passed));
  }
  return start;
}

function* climb(rows: HazardRows, bins: TimeBins, penalty: Penalty, meter: WorkMeter, from?: Float64Array) {
  const likelihood = new HazardLikelihood(bins, rows.matrix.columnCount);
  const objective = (x: Float64Array, order: 0 | 1 | 2) => {
    meter.spend(passWork(bins, rows.matrix) * (rows.lacking ? 2 : 1) * (order === 2 ? 1 : 0.5));
    return penalty.subtractFrom(likelihood.evaluate(rows, x, order), x);
  };
  const tolerance = from ? TOLERANCE : PILOT_TOLERANCE;
  const abandon = (): boolean => meter.isSpent;
  return yield* ascend(objective, from ?? startOf(rows, bins), { tolerance, maxStep: 5, abandon, meter });
}

const equalStrengths = ({ matrix }: HazardRows): number[] => matrix.columns.map(() => 1);

/** A rough fit at the usual penalties. Its `value` tells which of two sets of as many columns suits the rows. */
export const pilotFit = (
  rows: HazardRows,
  bins: TimeBins,
  meter: WorkMeter,
): Steps<{ x: Float64Array; value: number }> =>
  climb(rows, bins, new Penalty(bins, USUAL, equalStrengths(rows)), meter);

export function checkWork(bins: TimeBins, shape: Shape, meter: WorkMeter): void {
  const work = USUAL_PASSES * passWork(bins, shape) + MOST_SOLVES * solveWork(bins, shape.columnCount);
  requireWork(work, meter.left, "rows or terms");
}

function* tune(rows: HazardRows, bins: TimeBins, options: HazardOptions, meter: WorkMeter) {
  const { rowCount, columnCount } = rows.matrix;
  const { x: pilot } = yield* pilotFit(rows, bins, meter);
  if (options.tuning) return { tuning: options.tuning, strengths: equalStrengths(rows), start: pilot };
  const likelihood = new HazardLikelihood(bins, columnCount);
  const edge = (stretch: number): number => Math.floor((stretch * rowCount) / STRETCHES);
  const evaluate = (s: number): Evaluation => likelihood.evaluate(sliceOf(rows, edge(s), edge(s + 1)), pilot, 2);
  meter.spend(passWork(bins, rows.matrix) + (MOST_SOLVES / 2) * solveWork(bins, columnCount));
  const tuner = new Tuner(bins, columnCount, pilot, evaluate);
  yield passWork(bins, rows.matrix);
  const tuning = tuner.choose(options.mayForget ?? false);
  return { tuning, ...tuner.strengths(tuning) };
}

/** A weight counts rows. Weights that average less than 1 can only be shares, and are scaled to average 1. */
function weightsOf({ weights, durations }: HazardRows, halvings = 0): Float64Array | undefined {
  const recent = halvings > 0 ? recencyWeights(durations.length, halvings) : undefined;
  if (!weights) return recent;
  const scale = Math.max(1, weights.length / weightedSum(weights));
  return weights.map((weight, i) => scale * weight * (recent ? recent[i] : 1));
}

/** Later rows are taken to follow earlier ones, so the rows must not be sorted by their duration. */
export async function fitHazard(
  given: HazardRows,
  options: HazardOptions,
  { meter, reserve }: { readonly meter: WorkMeter; readonly reserve: Reserve },
): Promise<HazardFit> {
  const { rowCount, columnCount } = given.matrix;
  await reserve(16 * rowCount);
  const counted = { ...given, weights: weightsOf(given) };
  const bins = options.bins ?? binsOf(counted, columnCount);
  checkWork(bins, given.matrix, meter);
  const matrixBytes = 8 * sizeOf(bins, columnCount) ** 2;
  await reserve(matrixBytes);
  return borrowing(reserve, async (borrow) => {
    await borrow(MATRICES * matrixBytes);
    const { tuning, strengths, start } = await paced(tune(counted, bins, options, meter), borrow);
    const rows = { ...given, weights: weightsOf(given, tuning.halvings) };
    const penalty = new Penalty(bins, tuning, strengths);
    const { x, hessian, status, iterations, decrement } = await paced(climb(rows, bins, penalty, meter, start), borrow);
    const factor = status === "converged" ? informationFactor(hessian) : null;
    return { bins, coefficients: x, tuning, penalty, factor, rows, iterations, decrement };
  });
}
