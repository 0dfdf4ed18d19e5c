/**
 * The tails of G, a gamma variable with shape a and scale 1, as logarithms and in terms of z = ln(x/a). The generalized
 * gamma needs shapes from 1e-6 to infinity, where x itself underflows or rounds to a. (@stdlib's gammainc 0.3 is also
 * wrong in the third decimal for large shapes: it gives 0.496 at the median of shape 10,000.)
 */
import { LN_SQRT_2PI, normalLogSurvival } from "./normal.ts";
import { expRemainder, lnGamma, logComplement, polynomial, stirlingError } from "./special.ts";

export type Tail = "lower" | "upper";

/** The log density of ln(G/a) at z. */
const logDensity = (a: number, z: number): number =>
  0.5 * Math.log(a) - LN_SQRT_2PI - stirlingError(a) - a * z * z * expRemainder(z);

/** ln P(G ≤ a·eᶻ), or ln P(G > a·eᶻ) for the upper tail. */
export function gammaLogTail(a: number, z: number, tail: Tail): number {
  if (a > 1000 && Math.abs(z) < 0.2) return uniformExpansion(a, z, tail);
  const x = a * Math.exp(z);
  if (x === Infinity || z === -Infinity) return (tail === "upper") === z > 0 ? -Infinity : 0;
  const direct: Tail = x < Math.max(a + 1, 3) ? "lower" : "upper";
  const logTail = Math.min(0, logDensity(a, z) + Math.log(direct === "lower" ? series(a, x) : continuedFraction(a, x)));
  return direct === tail ? logTail : logComplement(logTail);
}

/** DLMF 8.7.1. */
function series(a: number, x: number): number {
  let term = 1 / a;
  let sum = term;
  for (let k = 1; term > 1e-16 * sum; k++) {
    term *= x / (a + k);
    sum += term;
  }
  return sum;
}

/** Legendre's fraction (DLMF 8.9.2), by Lentz's method. */
function continuedFraction(a: number, x: number): number {
  let b = x + 1 - a;
  let c = Infinity;
  let d = 1 / b;
  let value = d;
  for (let k = 1, factor = 0; Math.abs(factor - 1) > 1e-15; k++) {
    b += 2;
    d = 1 / (b + k * (a - k) * d);
    c = b + (k * (a - k)) / c;
    factor = c * d;
    value *= factor;
  }
  return value;
}

// biome-ignore format: a row for each power of 1/a
const TEMME = [
  [-1 / 3, 1 / 12, -2 / 135, 1 / 864, 1 / 2835, -139 / 777600, 1 / 25515, -571 / 261273600, -281 / 151559100],
  [-1 / 540, -1 / 288, 1 / 378, -77 / 77760, 1 / 4860, -1 / 2488320, -2743 / 151559100],
  [25 / 6048, -139 / 51840, 1 / 1296, 1 / 497664],
];

/** Temme's correction to the normal tail (DLMF 8.12). */
function uniformExpansion(a: number, z: number, tail: Tail): number {
  const sign = tail === "upper" ? 1 : -1;
  const eta = z * Math.sqrt(2 * expRemainder(z));
  const root = sign * eta * Math.sqrt(a);
  const sum = polynomial(TEMME[0], eta) + (polynomial(TEMME[1], eta) + polynomial(TEMME[2], eta) / a) / a;
  const normal = normalLogSurvival(root);
  const hazard = root > 1e4 ? root : Math.exp(-0.5 * root * root - LN_SQRT_2PI - normal);
  return normal + Math.log1p((sign * hazard * sum) / Math.sqrt(a));
}

/** The z at which `gammaLogTail` is `logP`. The log tail is concave, so Newton's method from beyond z never overshoots. */
export function gammaLogTailInverse(a: number, logP: number, tail: Tail): number {
  if (logP > -Math.LN2) return gammaLogTailInverse(a, logComplement(logP), tail === "upper" ? "lower" : "upper");
  const sign = tail === "upper" ? 1 : -1;
  if (logP === -Infinity) return sign * Infinity;
  // Chernoff's bounds, and P(G ≤ x) ≤ xᵃ/Γ(a + 1).
  const reach = Math.sqrt((-2 * logP) / a);
  let z = Math.log1p(tail === "upper" ? reach - logP / a : -Math.min(reach, 1));
  if (tail === "lower" && reach > 0.5) z = Math.max(z, (logP + lnGamma(a + 1)) / a - Math.log(a));
  for (let iteration = 0; iteration < 100; iteration++) {
    const logTail = gammaLogTail(a, z, tail);
    z += sign * (logTail - logP) * Math.exp(logTail - logDensity(a, z));
    if (!(Math.abs(logTail - logP) > -1e-8 * logP)) break;
  }
  return z;
}
