/** The gamma function and its relatives, with arguments in the order that texts give them. */
import gammainc from "@stdlib/math-base-special-gammainc";
import gammaincinv from "@stdlib/math-base-special-gammaincinv";

export { default as digamma } from "@stdlib/math-base-special-digamma";
export { default as lnGamma } from "@stdlib/math-base-special-gammaln";
export { default as trigamma } from "@stdlib/math-base-special-trigamma";

/** P(G ≤ x) for G gamma with this shape and scale 1. */
export const gammaCdf = (shape: number, x: number): number => (x === Infinity ? 1 : gammainc(x, shape));

/** P(G > x), to full relative accuracy in the tail. */
export const gammaSurvival = (shape: number, x: number): number =>
  x === Infinity ? 0 : gammainc(x, shape, true, true);

/** The x with P(G ≤ x) = p, or with P(G > x) = p for the upper tail. */
export const gammaQuantile = (shape: number, p: number, tail: "lower" | "upper" = "lower"): number =>
  gammaincinv(p, shape, tail === "upper");
