/** Section 4.2: what a GLM needs of a family beyond its density. Each is an exponential family once its σ is known. */
import { lnGamma } from "../../numerics/special.ts";
import type { Link } from "./family.ts";

export const glmFamilies = ["gamma", "weibull", "gaussian"] as const;
export type GlmFamily = (typeof glmFamilies)[number];

export interface ExponentialForm {
  /** The root of the variance function, V(μ). */
  deviation(mean: number): number;
  /** One row's deviance, as in R's `glm`. */
  devianceAt(sigma: number): (observed: number, mean: number) => number;
  /** The variance over V(μ). */
  dispersionAt(sigma: number): number;
  /** The σ that has a dispersion, where predictions are to use Pearson's. */
  sigmaAt?(dispersion: number): number;
  /** The mean is orthogonal to σ, and the deviance free of it. */
  readonly isOrthogonal: boolean;
  /** With this link every row has the same expected information, so Fisher's scoring needs one XᵀWX. */
  readonly scoringLink?: Link;
}

const gammaDeviance = (logRatio: number): number => 2 * (Math.expm1(logRatio) - logRatio);

export const exponentialForms: Readonly<Record<GlmFamily, ExponentialForm>> = {
  gamma: {
    deviation: (mean) => mean,
    devianceAt: () => (observed, mean) => gammaDeviance(Math.log(observed / mean)),
    dispersionAt: (sigma) => sigma ** 2,
    isOrthogonal: true,
    scoringLink: "log",
  },
  weibull: {
    deviation: (mean) => mean,
    // (τ/β)^σ is exponential under Eq. 6, so the deviance is the gamma's in that variable.
    devianceAt(sigma) {
      const shift = lnGamma(1 + 1 / sigma);
      return (observed, mean) => gammaDeviance(sigma * (Math.log(observed / mean) + shift));
    },
    dispersionAt: (sigma) => Math.expm1(lnGamma(1 + 2 / sigma) - 2 * lnGamma(1 + 1 / sigma)),
    isOrthogonal: false,
  },
  gaussian: {
    deviation: () => 1,
    devianceAt: () => (observed, mean) => (observed - mean) ** 2,
    dispersionAt: (sigma) => sigma ** 2,
    sigmaAt: Math.sqrt,
    isOrthogonal: true,
  },
};
