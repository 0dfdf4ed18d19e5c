/** Newton's method, damped, for the maximum of any smooth function with a gradient and a Hessian. */
import { completed, type Steps } from "../memory.ts";
import type { WorkMeter } from "../work.ts";
import { cholesky, invertCholesky, solveCholesky } from "./cholesky.ts";
import { addScaled, dot, submatrix, weightedSum } from "./dense.ts";

export interface Evaluation {
  /** Not finite outside the function's domain, which makes the step shrink. */
  readonly value: number;
  readonly gradient: Float64Array;
  /** Square and symmetric. */
  readonly hessian: Float64Array;
}

/** Returns fresh arrays at each call. Derivatives beyond `order` are not read, so they need not be computed. */
export type Objective<At extends Evaluation = Evaluation> = (x: Float64Array, order: 0 | 1 | 2) => At;

export interface NewtonResult extends Evaluation {
  /** `converged` means that the Hessian is negative definite and that the decrement is within the tolerance. */
  readonly status: "converged" | "iteration-limit" | "stalled" | "not-finite" | "abandoned";
  readonly x: Float64Array;
  readonly iterations: number;
  /** The step that would come next. */
  readonly step: Float64Array;
  /** gradient · step. For a log-likelihood it is the deviance still to be gained, whatever the units of x. */
  readonly decrement: number;
  /** The coordinates that are not pressed against a bound. */
  readonly free: readonly number[];
}

export interface NewtonOptions<At extends Evaluation = Evaluation> {
  readonly maxIterations?: number;
  readonly tolerance?: number;
  /** The most that any coordinate moves in one iteration. */
  readonly maxStep?: number;
  readonly lower?: ArrayLike<number>;
  readonly upper?: ArrayLike<number>;
  /** Asked before each step. True ends the search as `abandoned`. */
  readonly abandon?: (at: At) => boolean;
  /** On which the objective counts its work. */
  readonly meter?: WorkMeter;
}

export const maximise = <At extends Evaluation>(
  objective: Objective<At>,
  start: Float64Array,
  options?: NewtonOptions<At>,
): NewtonResult & At => completed(ascend(objective, start, options));

/** The same, an evaluation at a time. */
export function* ascend<At extends Evaluation>(
  objective: Objective<At>,
  start: Float64Array,
  options: NewtonOptions<At> = {},
): Steps<NewtonResult & At> {
  const { maxIterations = 100, tolerance = 1e-9, abandon } = options;
  let x = start;
  let at = objective(x, 2);
  let [damping, length] = [0, 1];
  const scratch = new Float64Array(x.length ** 2);
  for (let iterations = 0; ; iterations++) {
    yield options.meter?.lap() ?? 0;
    const free = [...x.keys()].filter((j) => !isPressed(j, x[j], at.gradient[j], options));
    const direction = isUsable(at) ? dampedStep(at, free, damping / 10, scratch) : undefined;
    const step = direction?.step ?? new Float64Array(x.length);
    const decrement = direction ? dot(at.gradient, step) : Number.NaN;
    const end = (status: NewtonResult["status"]) => ({ ...at, status, x, iterations, step, decrement, free });
    if (!direction) return end("not-finite");
    damping = direction.damping;
    if (decrement <= tolerance) return end(damping === 0 ? "converged" : "stalled");
    if (iterations >= maxIterations) return end("iteration-limit");
    if (abandon?.(at)) return end("abandoned");

    // After a full step the next is likely to be full too, so its derivatives are computed with its value.
    const found = yield* searchLine(objective, { x, at, step }, length === 1 ? 2 : 0, options);
    if (!found) return end("stalled");
    ({ x, at, length } = found);
  }
}

const isPressed = (j: number, x: number, slope: number, { lower, upper }: NewtonOptions<never>): boolean =>
  (lower !== undefined && slope <= 0 && x <= lower[j] + 1e-12) ||
  (upper !== undefined && slope >= 0 && x >= upper[j] - 1e-12);

const isUsable = ({ value, gradient, hessian }: Evaluation): boolean =>
  Number.isFinite(value + dot(gradient, gradient) + weightedSum(hessian) ** 2);

/** Newton's step, or where the function is not concave Marquardt's, with about the least damping that makes it so. */
function dampedStep(
  { gradient, hessian }: Evaluation,
  free: readonly number[],
  leastDamping: number,
  scratch: Float64Array,
) {
  const factorAt = (damping: number): Float64Array | null => {
    const matrix = submatrix(hessian, free, scratch.subarray(0, free.length ** 2));
    for (let j = 0; j < matrix.length; j++) matrix[j] = -matrix[j];
    for (let j = 0; j < matrix.length; j += free.length + 1) matrix[j] += damping * (Math.abs(matrix[j]) || 1);
    return cholesky(matrix, free.length, matrix);
  };
  for (let damping = 0; damping < 1e20; damping = damping === 0 ? Math.max(leastDamping, 1e-8) : 4 * damping) {
    let factor = factorAt(damping);
    // At the least damping itself the matrix is all but singular, and the step far too long.
    if (factor && damping > 0) factor = factorAt(2 * damping);
    if (!factor) continue;
    const slopes = free.map((j) => gradient[j]);
    const moves = solveCholesky(factor, slopes);
    const step = new Float64Array(gradient.length);
    for (const [k, j] of free.entries()) step[j] = moves[k];
    return { step, damping };
  }
}

/** Backtracks until the gain is a fair share of what was promised, and goes on past a step that gave more. */
function* searchLine<At extends Evaluation>(
  objective: Objective<At>,
  from: { x: Float64Array; at: Evaluation; step: Float64Array },
  order: 0 | 2,
  { lower, upper, maxStep = Infinity, meter }: NewtonOptions<At>,
): Steps<{ x: Float64Array; at: At; length: number } | undefined> {
  const slope = dot(from.at.gradient, from.step);
  const rounding = 1e-13 * Math.abs(from.at.value);
  const longest = Math.min(1024, maxStep / Math.max(...from.step.map(Math.abs)));
  const tryAt = (length: number, order: 0 | 2) => {
    const x = addScaled(from.x.slice(), length, from.step).map((value, j) =>
      Math.min(Math.max(value, lower?.[j] ?? -Infinity), upper?.[j] ?? Infinity),
    );
    const at = objective(x, order);
    return { x, at, length, order, gain: at.value < Infinity ? at.value - from.at.value : Number.NaN };
  };
  let best = tryAt(Math.min(1, longest), order);
  while (!(best.gain >= 1e-4 * best.length * slope - rounding)) {
    if (best.length < 1e-30) return undefined;
    yield meter?.lap() ?? 0;
    best = tryAt(best.length * (best.gain > -10 * best.length * slope ? 0.5 : 0.2), 0);
  }
  // A parabola gives half the slope. An exponential wall gives more, and Newton's steps would only creep away from it.
  const creeping = best.length === 1 && best.gain > 0.6 * slope + rounding;
  while (creeping && 2 * best.length <= longest) {
    const next = tryAt(2 * best.length, 0);
    if (!(next.gain > best.gain + rounding)) break;
    best = next;
  }
  return best.order === 2 ? best : { ...best, at: objective(best.x, 2) };
}

/** The covariance at a log-likelihood's maximum. `ridge` is the share of the largest entry that the diagonal gains. */
export function inverseInformation(hessian: Float64Array, ridge = 0): Float64Array | undefined {
  const size = Math.sqrt(hessian.length);
  const information = hessian.map((entry) => -entry);
  const largest = information.reduce((a, b) => Math.max(a, b), 0);
  for (let j = 0; j < size; j++) information[j * size + j] += ridge * largest;
  const factor = cholesky(information, size, information);
  return factor ? invertCholesky(factor) : undefined;
}
