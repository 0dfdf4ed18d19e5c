/**
 * Section 4.4. From α = 1 on, the count of openings soon follows its mean M(t) times a random factor that the first few
 * events fix. The factor is close to a gamma variable of mean 1.
 */
import { gammaLogTail } from "../../numerics/incomplete-gamma.ts";
import { integrate } from "../../numerics/quadrature.ts";
import { findRoot } from "../../numerics/roots.ts";
import { digamma } from "../../numerics/special.ts";
import { meanOpenings } from "../mean-spread.ts";
import type { SpreadParameters } from "../parameters.ts";
import type { Crossing, Passage } from "./passage.ts";

/** ln(1/p) for a chance p too small to count. */
const UNSEEN = 37;

const factorShape = ({ lambdaPlus, alpha, beta }: SpreadParameters): number =>
  (2 * lambdaPlus) / (beta * (2 * alpha - 1));

/** M(t) tends to this times e^((α − 1)βt). */
const amplitude = ({ lambdaPlus, alpha, beta }: SpreadParameters): number =>
  (lambdaPlus * alpha) / (beta * (alpha - 1) ** 2);

/** E[τ] for a barrier that exponential growth reaches. NaN for one that is reached before such growth sets in. */
export function explosiveCrisisTime(model: SpreadParameters, barrier: number): number {
  const [shape, rise] = [factorShape(model), barrier / amplitude(model)];
  const time = (Math.log(rise) + Math.log(shape) - digamma(shape)) / ((model.alpha - 1) * model.beta);
  const netOfClosings = Math.abs(model.lambdaMinus - model.lambdaPlus) * time;
  return model.alpha > 1 && rise >= 20 && netOfClosings < barrier ? time : Number.NaN;
}

/** The barrier is passed by time t when the factor exceeds (N + λ₀⁻t)/M(t). */
export function branchingPassage(model: SpreadParameters, { barrier, horizon }: Crossing): Passage {
  const shape = factorShape(model);
  const logNeeded = (t: number): number => {
    const growth = (model.alpha - 1) * model.beta * t;
    const logMean = growth > 50 ? Math.log(amplitude(model)) + growth : Math.log(meanOpenings(model, t));
    return Math.log(barrier + model.lambdaMinus * t) - logMean;
  };
  const logCrossed = (t: number): number => gammaLogTail(shape, logNeeded(t), "upper");
  const logWaiting = (t: number): number => gammaLogTail(shape, logNeeded(t), "lower");
  const probability = Math.exp(logCrossed(horizon));
  if (probability === 0) return { probability, meanTime: horizon, susceptibility: 0 };

  const end = logWaiting(horizon) < -UNSEEN ? findRoot((t) => logWaiting(t) + UNSEEN, 0, horizon) : horizon;
  const start = findRoot((t) => logCrossed(t) - Math.log(probability) + UNSEEN, 0, end);
  const meanTime = Math.min(end, start + integrate((t) => Math.exp(logWaiting(t)), start, end, 1e-10));
  const early = integrate((t) => (meanTime - t) * Math.exp(logCrossed(t)), start, meanTime, 1e-8);
  const late = integrate((t) => (t - meanTime) * Math.exp(logWaiting(t)), meanTime, end, 1e-8);
  return { probability, meanTime, susceptibility: 2 * (early + late) };
}
