import { addScaled, dot, multiply } from "./dense.ts";
import type { Objective } from "./newton.ts";

/**
 * Closes in on a maximum by gradients alone, given a fair guess at the inverse of minus the Hessian, which BFGS updates
 * improve. On many rows a gradient costs a fraction of a Hessian. It gives up at the first step that loses.
 */
export function approach(
  objective: Objective,
  start: Float64Array,
  guess: Float64Array,
  toleranceAt: (value: number) => number,
) {
  const inverse = guess.slice();
  let x = start;
  let at = objective(x, 1);
  for (let iterations = 0; ; iterations++) {
    const step = multiply(inverse, at.gradient);
    const decrement = dot(at.gradient, step);
    const status = decrement <= toleranceAt(at.value) ? ("converged" as const) : ("stalled" as const);
    const end = { status, x, value: at.value, iterations, decrement };
    if (status === "converged" || iterations === 25) return end;
    const nextX = addScaled(x.slice(), 1, step);
    const next = objective(nextX, 1);
    if (!(next.value >= at.value - 1e-13 * Math.abs(at.value))) return end;
    update(inverse, step, addScaled(at.gradient, -1, next.gradient));
    [x, at] = [nextX, next];
  }
}

function update(inverse: Float64Array, step: Float64Array, fall: Float64Array): void {
  const curvature = dot(step, fall);
  if (!(curvature > 0)) return;
  const image = multiply(inverse, fall);
  const stretch = 1 + dot(fall, image) / curvature;
  for (let j = 0; j < step.length; j++) {
    for (let k = 0; k < step.length; k++) {
      inverse[j * step.length + k] +=
        (stretch * step[j] * step[k] - image[j] * step[k] - step[j] * image[k]) / curvature;
    }
  }
}
