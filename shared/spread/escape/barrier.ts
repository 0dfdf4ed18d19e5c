/** Escape over a high barrier: Eqs. 17 and 18, and the like for the jump process. Times are natural logarithms. */
import { integrate } from "../../numerics/quadrature.ts";
import { findRoot } from "../../numerics/roots.ts";
import type { QuadraticRates } from "../parameters.ts";
import { discriminant, type FixedPoints, intensity } from "./potential.ts";

/** β times the momentum of the likeliest escape, as a function of x/λ − 1. */
type Momentum = (restoring: number) => number;

/** In the diffusion of Eq. 15 it is β·𝒱′/D. */
export const diffusionMomentum: Momentum = (restoring) => 2 * restoring;

/** In the jump process it is the w of (e^w − 1)/w = x/λ, which is always less. */
export const jumpMomentum: Momentum = (restoring) => {
  const target = Math.log1p(restoring);
  if (target < 1e-3) return target * (2 - target / 3 + target ** 2 / 9);
  return findRoot((w) => w + Math.log(-Math.expm1(-w) / w) - target, target, 2 * target);
};

/** The exponent of Eq. 17, gathered between two points of the climb. X* can be 1e15 times X_eq, so it runs over ln x. */
export function action(
  rates: QuadraticRates,
  { xEquilibrium, xBarrier }: FixedPoints,
  momentum: Momentum,
  [from, to] = [xEquilibrium, xBarrier],
): number {
  const integrand = (logRatio: number): number => {
    const x = from * Math.exp(logRatio);
    return x * momentum((rates.epsilon * (x - xEquilibrium) * (xBarrier - x)) / intensity(rates, x));
  };
  return integrate(integrand, 0, Math.log(to / from), 1e-10) / rates.beta;
}

/** The prefactor of Eq. 17, with D(X*)/D(X_eq) for the printed product. */
export const logPrefactor = (rates: QuadraticRates, { xEquilibrium, xBarrier }: FixedPoints): number =>
  Math.log((2 * Math.PI * Math.sqrt(xBarrier / xEquilibrium / discriminant(rates))) / rates.beta);

/** Eq. 18, with two signs repaired for α > 0. */
export function asymptoticLogTime({ lambdaPlus, alpha, beta, epsilon }: QuadraticRates): number {
  if (alpha === 0) return (Math.log(1 / (epsilon * lambdaPlus)) - 2) / (beta * epsilon);
  const logInverse = Math.log(1 / epsilon);
  return (
    (2 / beta) * ((alpha - 1 - Math.log(alpha)) / epsilon - (lambdaPlus * logInverse) / alpha ** 2) + logInverse / 2
  );
}
