/** A bound on the chance of a crisis, for one that is too rare to solve or to simulate. */
import type { SpreadParameters } from "../parameters.ts";
import { chernoffBound } from "../simulation/chernoff.ts";
import type { Crossing } from "./passage.ts";

/** The share of Chernoff's exponent that is counted. Its coarse steps in time err by a few hundredths. */
const TRUSTED = 0.85;

/**
 * ln of a bound on P[τ ≤ T]. The linear spread is at most what has opened. The stabilized one is ever likelier to be past
 * the barrier, and stays there for a mean time of at least 1/(λ₀⁻N) once it has passed.
 */
export function logMostChance(model: SpreadParameters, { barrier, horizon }: Crossing): number {
  if (model.type !== "stabilized") return TRUSTED * chernoffBound({ ...model, lambdaMinus: 0, barrier }, horizon);
  const stay = Math.min(1 / (model.lambdaMinus * barrier), 0.01 * horizon);
  return TRUSTED * chernoffBound({ ...model, barrier }, horizon + stay) + Math.log((2 * (horizon + stay)) / stay);
}
