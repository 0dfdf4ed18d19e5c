/**
 * The likelihood's Hessian leaves out second derivatives in the decays, which average zero only if the model is right.
 * On a real market Newton's steps then zigzag. What is missing is learnt from how the gradient changes between steps,
 * by symmetric rank-one updates (Nocedal and Wright, sections 6.2 and 10.3).
 */
import { cholesky } from "../../numerics/cholesky.ts";
import { addScaled, dot, multiply, rowOf } from "../../numerics/dense.ts";
import type { Evaluation } from "../../numerics/newton.ts";
import type { Contest, Likelihood } from "./likelihood.ts";
import { informationOn } from "./quadratic-form.ts";

interface Corrected {
  /** The Hessian as the likelihood gave it, from which the standard errors come. */
  readonly plainHessian: Float64Array;
}

/** A step that gains more log-likelihood than this is too long to measure a curvature by. */
const LONGEST_STEP = 15;
/** The share of a step's curvature that must be missing for an update, and that a correction must leave. */
const MARGIN = 0.05;

type Visit = Evaluation & { readonly x: Float64Array };

function learn(missing: Float64Array, from: Visit, to: Visit): void {
  const step = addScaled(to.x.slice(), -1, from.x);
  const curvature = addScaled(addScaled(missing.slice(), 0.5, from.hessian), 0.5, to.hessian);
  const expected = multiply(curvature, step);
  const surprise = expected.map((change, j) => to.gradient[j] - from.gradient[j] - change);
  const along = dot(surprise, step);
  if (!(Math.abs(along) > MARGIN * Math.abs(dot(expected, step)))) return;
  for (let j = 0; j < step.length; j++) addScaled(rowOf(missing, step.length, j), surprise[j] / along, surprise);
}

/** For one ascent, in the `free` parameters. */
export function withSecants(
  objective: Contest,
  size: number,
  free: readonly number[],
): Contest<Likelihood & Corrected> {
  const missing = new Float64Array(size * size);
  let last: Visit | undefined;
  return (x, order, rival) => {
    const at = objective(x, order, rival);
    const plain = { ...at, plainHessian: at.hessian };
    if (order === 0 || at.hasLost || (last && !(at.value >= last.value))) return plain;
    if (last && at.value - last.value < LONGEST_STEP) learn(missing, last, { ...at, x });
    last = { ...at, x };
    const isConcave = cholesky(informationOn(addScaled(missing.slice(), 1 - MARGIN, at.hessian), free), free.length);
    if (!isConcave) missing.fill(0);
    return { ...plain, hessian: addScaled(missing.slice(), 1, at.hessian) };
  };
}
