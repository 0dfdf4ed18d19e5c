/** The standard normal distribution. */
import erfc from "@stdlib/math-base-special-erfc";
import erfcinv from "@stdlib/math-base-special-erfcinv";
import erfcx from "@stdlib/math-base-special-erfcx";

export const LN_SQRT_2PI = 0.5 * Math.log(2 * Math.PI);

export const normalDensity = (z: number): number => Math.exp(-0.5 * z * z - LN_SQRT_2PI);

/** Φ(z), to full relative accuracy in the lower tail. For the upper tail take `normalCdf(-z)`. */
export const normalCdf = (z: number): number => 0.5 * erfc(-z * Math.SQRT1_2);

export const normalQuantile = (p: number): number => -Math.SQRT2 * erfcinv(2 * p);

/** ln(1 − Φ(z)), finite long after the probability itself underflows. */
export const normalLogSurvival = (z: number): number =>
  z < 0 ? Math.log1p(-normalCdf(z)) : Math.log(0.5 * erfcx(z * Math.SQRT1_2)) - 0.5 * z * z;
