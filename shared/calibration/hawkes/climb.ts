/**
 * Levenberg and Marquardt's ascent, for a likelihood whose curvature comes from its events. Where one type seldom follows
 * another it has next to none, and Newton's step drives that weight far below zero. A line search would cut every move
 * short for it. Damping the weights that fall, each in proportion to its size, spares the rest.
 */
import type { Steps } from "../../memory.ts";
import { cholesky, solveCholesky } from "../../numerics/cholesky.ts";
import { dot, gather } from "../../numerics/dense.ts";
import type { Evaluation } from "../../numerics/newton.ts";
import type { WorkMeter } from "../../work.ts";
import { covarianceOn } from "../information.ts";
import type { Contest, Likelihood, Rival } from "./likelihood.ts";
import { informationOn } from "./quadratic-form.ts";
import { withSecants } from "./secant.ts";

export interface Region {
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** For a weight, a size that is small beside any that matters. For any other parameter, 0. */
  readonly grains: Float64Array;
}

export interface Aim {
  /** The deviance that a last step may promise. */
  readonly tolerance: number;
  /** If not, the peak serves only as a start or for a comparison, and its covariance may be rough. */
  readonly isFinal: boolean;
}

export interface Peak {
  readonly parameters: Float64Array;
  readonly value: number;
  /** Zero in the rows of parameters that were held. */
  readonly covariance: Float64Array;
  readonly scores: Likelihood["scores"];
  readonly converged: boolean;
}

const [LEAST_DAMPING, MOST_FAILURES] = [0.01, 30];
/** What a good step divides the damping by. It is least after a failure, or the next step would fail as that did. */
const [LEAST_RELIEF, MOST_RELIEF] = [3, 8];
/** What a failure multiplies it by. */
const [LEAST_RISE, MOST_RISE] = [6, 40];
/** Damping spares the weights that rise, and cannot mend a step that a bound has bent. So each failure shortens it. */
const SHORTENING = 0.5;
/** A move of this size in a parameter that is no weight costs as much as the loss of a whole weight. */
const USUAL_MOVE = 0.5;
/** The likelihood is no parabola over a longer move in such a parameter, unless the step promises next to no deviance. */
const [LAST_MOVE, SETTLED] = [0.2, 1];
/** A step that has lost this much log-likelihood, and twice what it promised to gain, will not recover in the later rows. */
const HOPELESS = 200;

/** The curvature to add for a weight of this size that falls. Its slope cannot last once it has cancelled the intensity. */
export const brakeOn = (slope: number, size: number, damping: number): number =>
  damping / size ** 2 + Math.max(-slope, 0) / size;

function stepFrom(
  x: Float64Array,
  { gradient, hessian }: Evaluation,
  { lower, upper, grains }: Region,
  damping: number,
  length: number,
) {
  const free = [...x.keys()].filter((j) => (gradient[j] > 0 ? x[j] < upper[j] : x[j] > lower[j]));
  const information = informationOn(hessian, free);
  const isDamped = free.map(() => false);
  let moves: Float64Array = new Float64Array(free.length);
  // Holding some weights back makes others fall, so the step is solved again until none is left undamped.
  for (let isSettled = false; !isSettled; ) {
    const factor = cholesky(information, free.length);
    if (!factor) return undefined;
    moves = solveCholesky(factor, gather(gradient, free));
    isSettled = true;
    for (const [k, j] of free.entries()) {
      const size = grains[j] > 0 ? Math.abs(x[j]) + grains[j] : USUAL_MOVE;
      if (damping === 0 || isDamped[k] || (grains[j] > 0 && moves[k] > -size / (2 + damping))) continue;
      information[k * (free.length + 1)] += brakeOn(grains[j] > 0 ? gradient[j] : 0, size, damping);
      [isDamped[k], isSettled] = [true, false];
    }
  }
  const next = x.slice();
  for (const [k, j] of free.entries()) next[j] = Math.min(Math.max(x[j] + length * moves[k], lower[j]), upper[j]);
  return { next, decrement: length * (2 - length) * dot(gather(gradient, free), moves) };
}

/** A trial is followed only while the size of its loss can still change the next damping. */
function rivalOf({ progress }: Likelihood, decrement: number, damping: number): Rival {
  const telling = MOST_RISE * damping > 1 ? (MOST_RISE - LEAST_RISE) ** 2 : 1;
  return { progress, lost: decrement + HOPELESS, givenUp: telling * decrement + HOPELESS };
}

/**
 * Ends once a step promises less deviance than `tolerance`. That last step costs only a value, and is taken only if the
 * value is higher. One that fails shows the promise to be false, and the ascent goes on with more damping. A final ascent
 * starts near its peak, so undamped, and takes its last step from a whole Hessian.
 */
export function* climb(
  plain: Contest,
  from: Float64Array,
  region: Region,
  { tolerance, isFinal }: Aim,
  meter: WorkMeter,
): Steps<Peak> {
  const fitted = [...from.keys()].filter((j) => region.lower[j] < region.upper[j]);
  const objective = withSecants(plain, from.length, fitted);
  let [x, at, damping, failures] = [from, objective(from, 1), isFinal ? 0 : 1, 0];
  const peak = (parameters: Float64Array, value: number, converged: boolean): Peak => {
    if (converged && isFinal && at.isRough) at = objective(parameters, 2);
    const covariance = covarianceOn(at.plainHessian, fitted) ?? at.hessian.map(() => Number.NaN);
    return { parameters, value, covariance, scores: at.scores, converged };
  };
  while (!meter.isSpent && failures < MOST_FAILURES) {
    yield meter.lap();
    const step = stepFrom(x, at, region, damping, SHORTENING ** failures);
    // Damping understates what is left to gain, so a damped step must promise less.
    const isSmall = step !== undefined && failures < 2 && step.decrement * Math.min(1 + damping, 5) <= tolerance;
    const isLast =
      isSmall &&
      (step.decrement <= SETTLED ||
        step.next.every((to, j) => region.grains[j] > 0 || Math.abs(to - x[j]) < LAST_MOVE));
    const order = !isLast ? 1 : isFinal && at.isRough ? 2 : 0;
    const trial = step && objective(step.next, order, rivalOf(at, step.decrement, damping));
    if (step && trial && !trial.hasLost && trial.value > at.value) {
      const share = (2 * (trial.value - at.value)) / step.decrement;
      // A step that misses its promise shows that the likelihood is no parabola there, and that more may be left to gain.
      const surprise = Math.abs(1 - share) * step.decrement;
      if (order === 0 && surprise <= (isFinal ? SETTLED / 2 : tolerance / 2)) return peak(step.next, trial.value, true);
      const relief = failures > 0 ? LEAST_RELIEF : MOST_RELIEF;
      damping =
        share < 0.3 ? Math.max(3 * damping, 1) : share < 0.6 ? damping : damping > LEAST_DAMPING ? damping / relief : 0;
      failures = 0;
      [x, at] = [step.next, order > 0 ? trial : objective(step.next, isFinal ? 2 : 1)];
    } else if (step && step.decrement <= tolerance / 10) return peak(x, at.value, true);
    else {
      failures++;
      const overshoot = step && trial ? Math.sqrt((at.value - trial.value) / step.decrement) : 0;
      damping = Math.max(Math.min(LEAST_RISE + (overshoot || 0), MOST_RISE) * damping, 1);
    }
  }
  return peak(x, at.value, false);
}
