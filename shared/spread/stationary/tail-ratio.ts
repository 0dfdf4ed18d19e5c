/** The limit r of P[S = n + 1]/P[S = n]. It is 1/z for the least z at which E[z^S] diverges. */
import { findRoot } from "../../numerics/roots.ts";
import type { SpreadRates } from "../parameters.ts";

/** In the linear model r does not depend on β. */
export function linearTailRatio({ lambdaPlus, lambdaMinus, alpha }: SpreadRates): number {
  if (alpha === 0) return lambdaPlus / lambdaMinus;
  const logRatio = (y: number): number => alpha * y - Math.log1p(y);
  const balance = (y: number): number =>
    lambdaMinus * (y === 0 ? 1 - alpha : -Math.expm1(logRatio(y)) / y) - lambdaPlus;
  const highest = Math.min(1 / alpha - 1, lambdaMinus / lambdaPlus);
  return Math.exp(logRatio(balance(highest) < 0 ? findRoot(balance, 0, highest) : highest));
}

const STEPS = 2000;

/**
 * In Eq. 13 each opened tick lasts an exponential time. Let w(t) be E[z^ticks] over those left at time t by one pending
 * opening, and q = (z − 1)e^(−λ₀⁻t). Then w′ = β[(1 + q)e^(α(w − 1)) − w] from w = 1. At the least z that makes w
 * diverge, it ends on the unstable root of w = e^(α(w − 1)). That path is followed backwards, from q = 0 to w = 1.
 */
export function stabilizedTailRatio({ lambdaMinus, alpha, beta }: SpreadRates): number {
  // r is less than about α, and its root would overflow.
  if (alpha < 1e-100) return 0;
  const logRoot = findRoot((x) => (alpha * Math.expm1(x)) / x - 1, -Math.log(alpha) / 2, -2 * Math.log(alpha) + 1);
  const startOfPath = (steps: number): number => {
    const step = Math.expm1(logRoot) / steps;
    let q = 0;
    for (let i = steps - 1; i >= 0; i--) {
      // An implicit Euler step in w, as the equation is stiff for large β. It is a quadratic in the new q.
      const push = (step * lambdaMinus * Math.exp(-alpha * i * step)) / beta;
      const balance = Math.expm1(Math.log1p(i * step) - alpha * i * step);
      q = (q + balance + push + Math.sqrt((q - balance) ** 2 + push * (2 * (q + balance) + push))) / 2;
    }
    return q;
  };
  return 1 / (1 + 2 * startOfPath(2 * STEPS) - startOfPath(STEPS));
}
