/** The gamma function and its relatives. */
import lnGamma from "@stdlib/math-base-special-gammaln";
import { LN_SQRT_2PI } from "./normal.ts";

export { default as digamma } from "@stdlib/math-base-special-digamma";
export { default as trigamma } from "@stdlib/math-base-special-trigamma";
export { lnGamma };

/** c₀ + c₁x + c₂x² + … */
export function polynomial(coefficients: readonly number[], x: number): number {
  let sum = 0;
  for (let k = coefficients.length - 1; k >= 0; k--) sum = sum * x + coefficients[k];
  return sum;
}

/** Stirling's series: δ(a) = Σ cₖ / a^(2k + 1), good to 1e-15 from a = 10. */
export const STIRLING = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360];
export const STIRLING_FROM = 10;

/** δ(a), by which ln Γ(a) exceeds (a − ½) ln a − a + ½ ln 2π. It tends to 0 as a grows. */
export function stirlingError(a: number): number {
  if (a >= STIRLING_FROM) return polynomial(STIRLING, 1 / (a * a)) / a;
  return lnGamma(a) - (a - 0.5) * Math.log(a) + a - LN_SQRT_2PI;
}

/** (eᶻ − 1 − z)/z² = Σ zᵏ/(k + 2)!, good to 1e-16 while |z| is below `EXP_SERIES_BELOW`. */
export const EXP_SERIES = [2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800].map((factorial) => 1 / factorial);
export const EXP_SERIES_BELOW = 0.1;

/** (eᶻ − 1 − z)/z², without cancellation near 0. */
export const expRemainder = (z: number): number =>
  Math.abs(z) < EXP_SERIES_BELOW ? polynomial(EXP_SERIES, z) : (Math.exp(z) - 1 - z) / (z * z);

/** ln(1 − p) from ln p. */
export const logComplement = (logP: number): number =>
  logP > -Math.LN2 ? Math.log(-Math.expm1(logP)) : Math.log1p(-Math.exp(logP));
