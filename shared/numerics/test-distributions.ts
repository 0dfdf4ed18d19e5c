/** The distributions behind p-values and intervals. */
import betainc from "@stdlib/math-base-special-betainc";
import betaincinv from "@stdlib/math-base-special-betaincinv";
import { gammaLogTail } from "./incomplete-gamma.ts";
import { normalCdf, normalQuantile } from "./normal.ts";

/** P(|T| > |t|) for Student's t, which is normal when `df` is infinite. */
export function twoSidedP(t: number, df = Infinity): number {
  if (df === Infinity) return 2 * normalCdf(-Math.abs(t));
  const square = t * t;
  return square > df
    ? betainc(df / (df + square), df / 2, 0.5)
    : betainc(square / (df + square), 0.5, df / 2, true, true);
}

/** The c with P(|T| ≤ c) = level: 1.96 for 0.95 when `df` is infinite. */
export function criticalValue(level: number, df = Infinity): number {
  if (df === Infinity) return -normalQuantile((1 - level) / 2);
  const share = betaincinv(level, 0.5, df / 2);
  return Math.sqrt((df * share) / (1 - share));
}

export const chiSquaredSurvival = (x: number, df: number): number =>
  Math.exp(gammaLogTail(df / 2, Math.log(Math.max(x, 0) / df), "upper"));

/** P(F > f) for Snedecor's F. */
export const fSurvival = (f: number, numeratorDf: number, denominatorDf: number): number =>
  betainc(denominatorDf / (denominatorDf + numeratorDf * f), denominatorDf / 2, numeratorDf / 2);
