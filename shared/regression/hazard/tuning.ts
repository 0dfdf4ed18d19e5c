/**
 * Chooses the penalties, and how fast old rows are forgotten, by forecasting each of the last stretches of the rows
 * from those before it. Each stretch's log-likelihood is taken as quadratic about one pilot fit, so a trial is one
 * linear solve, whatever the number of rows.
 */
import { cholesky, invertCholesky, solveCholesky } from "../../numerics/cholesky.ts";
import { addScaled, dot } from "../../numerics/dense.ts";
import type { Evaluation } from "../../numerics/newton.ts";
import { splineAt, type TimeBins } from "./bins.ts";
import { sizeOf } from "./likelihood.ts";
import { type Penalties, Penalty } from "./penalty.ts";

export const STRETCHES = 5;
/** The first stretch that is forecast. */
const FIRST_FORECAST = 2;

export interface Tuning extends Penalties {
  /** How many times a row's weight halves between the last row and the first. */
  readonly halvings: number;
}

/** The pilot's, and the centre of the search. A column of variance 1 then has effects of about 0.1. */
export const USUAL: Tuning = { ridge: 100, smoothness: 10, halvings: 0 };

/** Steps that the search may take each way, and how far below the best score it turns back. */
const [MOST_STEPS, HOPELESS] = [8, 3];
const STEP_FACTOR = 3;
/** A trial so many steps from the usual must gain half a nat more. That settles what the rows leave open. */
const PRIOR_STEPS = 1;
/** The degrees of freedom with which a column's penalty is held to the common one. */
const COMMON_FREEDOM = 0.5;
const REWEIGHTINGS = 3;
/** Weak columns are then held harder than all were together, as strong ones no longer pull the common penalty down. */
const WEAK_FACTOR = 2;
/** No more solves than this, an inverse counted as five. */
export const MOST_SOLVES = 3 * (2 * MOST_STEPS + 1) * (STRETCHES - FIRST_FORECAST) + 5 * REWEIGHTINGS;

/** Weights that average 1, for `count` rows or stretches in order. */
export function recencyWeights(count: number, halvings: number): Float64Array {
  const weights = Float64Array.from({ length: count }, (_, i) => 2 ** ((halvings * (i + 1 - count)) / count));
  const mean = weights.reduce((sum, weight) => sum + weight) / count;
  return weights.map((weight) => weight / mean);
}

/** The mean of the steps tried, each weighted by its likelihood: a noisy score makes its best step a poor choice. */
function likelyStep(scoreAt: (step: number) => number, directions: readonly number[]): number {
  const trials = [{ step: 0, score: scoreAt(0) }];
  const best = (): number => Math.max(...trials.map(({ score }) => score));
  for (const direction of directions) {
    for (let step = direction; Math.abs(step) <= MOST_STEPS; step += direction) {
      const score = scoreAt(step) - (step / PRIOR_STEPS) ** 2 / 2;
      trials.push({ step, score });
      if (!(score > best() - HOPELESS)) break;
    }
  }
  const weights = trials.map(({ score }) => Math.exp(score - best()));
  const steps = trials.map(({ step }) => step);
  return dot(weights, steps) / weights.reduce((sum, weight) => sum + weight) || 0;
}

/** A stretch's log-likelihood about the pilot. Its information is kept only at the places that can be other than 0. */
interface Stretch {
  readonly gradient: Float64Array;
  readonly information: Float64Array;
}

/** The places in the lower triangle: an effect meets those at its own knot and the last, and a bin those at its two. */
function placesOf(bins: TimeBins, p: number): { rows: Int32Array; columns: Int32Array } {
  const [rows, columns]: number[][] = [[], []];
  for (let i = 0; i < sizeOf(bins, p); i++) {
    const bin = i - bins.splines * p;
    const from = p * (bin < 0 ? Math.max(0, Math.floor(i / p) - 1) : splineAt(bins, bin)[0]);
    const met = Array.from({ length: bin < 0 ? i - from : 2 * p }, (_, j) => from + j);
    for (const j of [...met, ...(bin > 0 ? [i - 1] : []), i]) {
      rows.push(i);
      columns.push(j);
    }
  }
  return { rows: Int32Array.from(rows), columns: Int32Array.from(columns) };
}

export class Tuner {
  readonly #bins: TimeBins;
  readonly #pilot: Float64Array;
  readonly #places: ReturnType<typeof placesOf>;
  readonly #stretches: readonly Stretch[];
  readonly #equal: readonly number[];
  /** A solve's summed information, and its matrix and then its factor. */
  readonly #sum: Float64Array;
  readonly #scratch: Float64Array;

  /** `evaluate` gives the log-likelihood of a stretch of the rows at `pilot`. */
  constructor(bins: TimeBins, columns: number, pilot: Float64Array, evaluate: (stretch: number) => Evaluation) {
    const places = placesOf(bins, columns);
    this.#bins = bins;
    this.#pilot = pilot;
    this.#places = places;
    this.#stretches = Array.from({ length: STRETCHES }, (_, stretch) => {
      const { gradient, hessian } = evaluate(stretch);
      const information = new Float64Array(places.rows.length);
      for (let at = 0; at < information.length; at++)
        information[at] = -hessian[places.rows[at] * pilot.length + places.columns[at]];
      return { gradient, information };
    });
    this.#equal = new Array<number>(columns).fill(1);
    this.#sum = new Float64Array(places.rows.length);
    this.#scratch = new Float64Array(pilot.length ** 2);
  }

  /** One setting after another. */
  choose(mayForget: boolean): Tuning {
    let tuning = USUAL;
    const search = (moved: (step: number) => Tuning, directions: readonly number[]): void => {
      tuning = moved(likelyStep((step) => this.#score(moved(step)), directions));
    };
    const scaled = (ridge: number, smoothness: number): Tuning => ({
      ...tuning,
      ridge: tuning.ridge * STEP_FACTOR ** ridge,
      smoothness: tuning.smoothness * STEP_FACTOR ** smoothness,
    });
    search((step) => scaled(step, step), [1, -1]);
    search((step) => scaled(0, step), [1, -1]);
    if (mayForget) search((step) => ({ ...tuning, halvings: step }), [1]);
    return tuning;
  }

  /**
   * A factor for each column's penalties, so that a strong effect is not held as hard as the many weak ones, and the
   * coefficients to start from. These are the updates of Fellner and Schall, with a gamma prior.
   */
  strengths(tuning: Tuning): { strengths: readonly number[]; start: Float64Array } {
    let [strengths, start] = [this.#equal, this.#pilot];
    for (let round = 0; round < REWEIGHTINGS; round++) {
      const penalty = new Penalty(this.#bins, tuning, strengths);
      const solved = this.#solve(this.#stretches.length, tuning, penalty);
      if (!solved) break;
      start = addScaled(solved.step, 1, this.#pilot);
      const freedoms = strengths.map(() => this.#bins.splines + COMMON_FREEDOM);
      const squares = strengths.map(() => COMMON_FREEDOM / WEAK_FACTOR);
      for (const { column, square, taken } of penalty.shares(start, invertCholesky(solved.factor))) {
        if (column === undefined) continue;
        freedoms[column] -= taken;
        squares[column] += square / strengths[column];
      }
      strengths = freedoms.map((freedom, column) => freedom / squares[column]);
    }
    return { strengths, start };
  }

  /** The step from the pilot to the fit of the first `count` stretches, and a factor that lasts until the next solve. */
  #solve(count: number, { halvings }: Tuning, penalty: Penalty) {
    const [{ rows, columns }, size, scratch] = [this.#places, this.#pilot.length, this.#scratch.fill(0)];
    const [gradient, sum] = [new Float64Array(size), this.#sum.fill(0)];
    for (const [s, weight] of recencyWeights(count, (halvings * count) / STRETCHES).entries()) {
      const { information } = this.#stretches[s];
      addScaled(gradient, weight, this.#stretches[s].gradient);
      for (let at = 0; at < sum.length; at++) sum[at] += weight * information[at];
    }
    for (let at = 0; at < sum.length; at++) scratch[rows[at] * size + columns[at]] = sum[at];
    penalty.addCurvature(scratch, 1);
    penalty.subtractFrom({ value: 0, gradient, hessian: new Float64Array(0) }, this.#pilot);
    const factor = cholesky(scratch, size, scratch);
    return factor && { factor, step: solveCholesky(factor, gradient) };
  }

  /** The log-likelihood of the forecasts, but for a constant. */
  #score(tuning: Tuning): number {
    const penalty = new Penalty(this.#bins, tuning, this.#equal);
    let score = 0;
    for (let next = FIRST_FORECAST; next < STRETCHES; next++) {
      const step = this.#solve(next, tuning, penalty)?.step;
      if (!step) return -Infinity;
      const [{ gradient, information }, { rows, columns }] = [this.#stretches[next], this.#places];
      score += dot(gradient, step);
      for (let at = 0; at < rows.length; at++)
        score -= (rows[at] === columns[at] ? 0.5 : 1) * information[at] * step[rows[at]] * step[columns[at]];
    }
    return score;
  }
}
