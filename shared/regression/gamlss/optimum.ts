/** The maximisation of a likelihood from one start, and the verdict on where it ended. */

import type { Steps } from "../../memory.ts";
import { addScaled, quadraticForm, rowOf } from "../../numerics/dense.ts";
import { ascend, inverseInformation, type NewtonOptions, type NewtonResult } from "../../numerics/newton.ts";
import { extent } from "../../numerics/select.ts";
import type { WorkMeter } from "../../work.ts";
import { isConstant, type Predictor, totalWeight } from "./data.ts";
import type { Curvature, Fitness, Likelihood } from "./likelihood.ts";
import { evaluationWork, inverseWork } from "./work.ts";

/** Why a fit did not end at a maximum. The first three mean that there is none to reach that way. */
export type Fault = "shape" | "scale" | "flat" | "iterations" | "stalled" | "not-finite" | "work" | "smoothing";

export interface Optimum extends Fitness, Pick<NewtonResult, "x" | "iterations" | "decrement"> {
  readonly lambdas: readonly number[];
  /** Absent at a verified maximum. */
  readonly fault?: Fault;
  /** The inverse of minus the Hessian, at a maximum. */
  readonly covariance?: Float64Array;
  /** Along which the likelihood is flat. */
  readonly direction?: Float64Array;
}

const MAX_ITERATIONS = 120;
/** A maximum with |σν| beyond this is often only a local one, on the way to a sharp end. */
export const SKEWED = 3;
/** At |σν| = 20 the generalized gamma is all but its limit, a power law cut off at a sharp end. */
const SUSPECT_SHAPE = 20;
/** Where ν has covariates, an outlying row may have a far larger shape than the rest, even at a true maximum. */
const hopelessShape = (nu?: Predictor): number => (nu && isConstant(nu) ? 150 : 1000);
/** A scale this small beside y is rounding error: the rows are fitted exactly. */
const VANISHED_SCALE = 1e-11;
/** Log-likelihoods this close, a standard error apart, mean a plateau. */
const LEVEL = 1e-3;

/** Fisher's scoring is quick far from the optimum, and on a long table near it too. Newton's method does what it leaves. */
const SCORING_ITERATIONS = 4;

export interface Method {
  /** This predictor's slopes and smooths stay as they start. */
  readonly held?: Predictor;
  /** The covariance may then be of the expected information. */
  readonly scoring?: boolean;
  /** Where other starts ended. One that comes onto the same peak is not followed to its top again. */
  readonly known?: readonly Optimum[];
}

/** Within two standard errors of a verified maximum, and as far below it as its curvature says. */
function isOnPeak(x: Float64Array, value: number, peak: Optimum): boolean {
  if (!peak.covariance) return false;
  const drop = -quadraticForm(peak.hessian, addScaled(x.slice(), -1, peak.x)) / 2;
  return drop < 2 && Math.abs(peak.value - value - drop) <= 0.2 * drop;
}

export function* optimise(
  likelihood: Likelihood,
  meter: WorkMeter,
  start: Float64Array,
  lambdas: readonly number[],
  { held, scoring, known = [] }: Method = {},
): Steps<Optimum> {
  const { data } = likelihood;
  const isHeld = (j: number): boolean => held !== undefined && j > held.start && j < held.end;
  const vanished = VANISHED_SCALE * (1 + Math.max(...extent(data.y).map(Math.abs)));
  let joined: Optimum | undefined;
  const objective = (x: Float64Array, order: 0 | 1 | 2, curvature?: Curvature): Fitness => {
    meter.spend(evaluationWork(likelihood, order));
    const at = likelihood.evaluate(x, lambdas, order, curvature);
    if (order === 2) joined = known.find((optimum) => isOnPeak(x, at.value, optimum));
    return at;
  };
  const options: NewtonOptions<Fitness> = {
    meter,
    maxIterations: MAX_ITERATIONS,
    tolerance: held ? 1e-2 : 1e-9 * Math.min(1, totalWeight(data) / data.y.length),
    lower: held && start.map((value, j) => (isHeld(j) ? value : -Infinity)),
    upper: held && start.map((value, j) => (isHeld(j) ? value : Infinity)),
    abandon: (at) =>
      at.largestShape > hopelessShape(likelihood.predictors[2]) ||
      at.smallestScale < vanished ||
      meter.isSpent ||
      joined !== undefined,
  };
  const expected = (x: Float64Array, order: 0 | 1 | 2): Fitness => objective(x, order, "expected");
  const scored = scoring
    ? yield* ascend(expected, start, { ...options, maxIterations: SCORING_ITERATIONS })
    : undefined;
  const end = scored?.status === "converged" ? scored : yield* ascend(objective, scored?.x ?? start, options);
  if (joined && end.status === "abandoned") return joined;
  const { status, x, decrement, ...at } = end;
  const iterations = end.iterations + (scored && scored !== end ? scored.iterations : 0);
  const optimum = { ...at, x, iterations, decrement, lambdas };
  if (held) return optimum;
  if (at.smallestScale < vanished) return { ...optimum, fault: "scale" };
  if (status === "not-finite")
    return { ...optimum, value: Number.isFinite(at.value) ? at.value : -Infinity, fault: status };
  // Censoring can hide the sharp end, and the fit then creeps along a plateau long before the shape is large.
  const isCreeping = status === "iteration-limit" && decrement < LEVEL && at.largestShape > SKEWED;
  const hasRunAway = isCreeping || (status !== "converged" && at.largestShape > SUSPECT_SHAPE);
  if (hasRunAway && likelihood.family.parameters.length > 2) return { ...optimum, fault: "shape" };
  if (status === "abandoned") return { ...optimum, fault: "work" };

  meter.spend(inverseWork(likelihood));
  const covariance = inverseInformation(at.hessian, status === "converged" ? 0 : 1e-11);
  const probe = covariance && probeWeakest(x, covariance, (x) => objective(x, 0).value);
  if (probe && probe.value > at.value + LEVEL && iterations > 0 && status === "converged") {
    return yield* optimise(likelihood, meter, probe.x, lambdas);
  }
  if (probe && Math.abs(probe.value - at.value) <= LEVEL)
    return { ...optimum, fault: "flat", direction: probe.direction };
  if (status === "converged") return { ...optimum, covariance };
  return { ...optimum, fault: status === "stalled" ? "stalled" : "iterations" };
}

/**
 * A likelihood that rises for ever towards a ceiling also has a tiny decrement, as when a whole group is censored. So
 * the least certain coefficient is moved a standard error each way, and at a true maximum both moves cost about ½.
 * This gives the higher side, unless the coefficient is too well settled to need it.
 */
function probeWeakest(x: Float64Array, covariance: Float64Array, valueAt: (x: Float64Array) => number) {
  const variances = x.map((_, j) => covariance[j * x.length + j]);
  const weakest = variances.indexOf(Math.max(...variances));
  if (!(variances[weakest] > 10)) return undefined;
  const direction = rowOf(covariance, x.length, weakest).map((entry) => entry / Math.sqrt(variances[weakest]));
  const [ahead, behind] = [1, -1].map((sign) => {
    const moved = addScaled(x.slice(), sign, direction);
    return { x: moved, value: valueAt(moved), direction };
  });
  return behind.value > ahead.value || Number.isNaN(ahead.value) ? behind : ahead;
}
