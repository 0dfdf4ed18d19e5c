import { integrate } from "../numerics/quadrature.ts";
import { overJumps } from "./jumps.ts";
import type { SpreadParameters } from "./parameters.ts";

/** Eq. 24: E[e^(−uX)] at equilibrium. The integrand falls as 1/v, so it is taken over ln(1 + βv). */
export function laplaceTransformOfX({ lambdaPlus, alpha, beta, jumps }: SpreadParameters, u: number): number {
  if (u === 0) return 1;
  const integrand = (logarithm: number): number => {
    const betaV = Math.expm1(logarithm);
    const rise = overJumps(jumps?.opening, (ticks) => -Math.expm1(-betaV * ticks));
    return ((lambdaPlus * rise) / (alpha * rise - betaV)) * ((1 + betaV) / beta);
  };
  return Math.exp(integrate(integrand, 0, Math.log1p(beta * u), 1e-11));
}
