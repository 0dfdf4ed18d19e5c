import { criticalValue, twoSidedP } from "../numerics/test-distributions.ts";

export interface Estimate {
  readonly estimate: number;
  readonly standardError: number;
  readonly statistic: number;
  readonly pValue: number;
  readonly low: number;
  readonly high: number;
}

export type Coefficient = Estimate & { readonly term: string };

/** Tests against zero and intervals at `level`, by Student's t or with no `df` by the normal law. */
export function coefficientRows(
  terms: readonly string[],
  { estimates, covariance }: { estimates: ArrayLike<number>; covariance: ArrayLike<number> },
  level: number,
  df?: number,
): Coefficient[] {
  const reach = criticalValue(level, df);
  return terms.map((term, j) => {
    const [estimate, standardError] = [estimates[j], Math.sqrt(covariance[j * terms.length + j])];
    const statistic = estimate / standardError;
    const [low, high] = [estimate - reach * standardError, estimate + reach * standardError];
    return { term, estimate, standardError, statistic, pValue: twoSidedP(statistic, df), low, high };
  });
}
