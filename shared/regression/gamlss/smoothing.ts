/**
 * The smoothness of each penalised term. λ = edf / γᵀSγ is where the Laplace approximation to the marginal likelihood
 * is level (Schall, 1991): for a random intercept it says that 1/λ is the variance of the groups' effects.
 */
import { cholesky, invertCholesky } from "../../numerics/cholesky.ts";
import { basisSize } from "./basis.ts";
import type { Summit } from "./climb.ts";
import type { Likelihood } from "./likelihood.ts";
import { totalWeight } from "./problem.ts";
import { freedomOf, roughnessOf, type Smooth } from "./smooth.ts";

export const FIRST_LAMBDA = 10;
/** A term with less freedom than this has gone: a straight line, or groups that do not differ. */
const GONE = 1e-3;
const MAX_ROUNDS = 40;

interface Trial {
  readonly logLambda: number;
  /** The change in ln λ that the plain update would make. */
  readonly gap: number;
}

/** A term's degrees of freedom with the other coefficients held still, which is what its marginal likelihood counts. */
function ownFreedom(smooth: Smooth, lambda: number, { x, hessian }: Summit): number {
  const size = basisSize(smooth.basis);
  const information = (j: number, k: number): number => -hessian[(smooth.start + j) * x.length + smooth.start + k];
  if (smooth.basis.kind === "random") {
    return smooth.roughness.reduce((sum, { first }) => sum + 1 - lambda / information(first, first), 0);
  }
  const block = Float64Array.from({ length: size * size }, (_, at) => information(Math.floor(at / size), at % size));
  const factor = cholesky(block, size);
  return factor ? freedomOf({ ...smooth, start: 0 }, lambda, invertCholesky(factor)) : 0;
}

function trialOf(
  likelihood: Likelihood,
  smooth: Smooth,
  lambda: number,
  summit: Summit,
  covariance: Float64Array,
): Trial {
  const freedom = smooth.df === undefined ? ownFreedom(smooth, lambda, summit) : freedomOf(smooth, lambda, covariance);
  // The most likely σ² falls short by the share of the rows that a term of μ uses up, which would flatter that term.
  const used = smooth.start < likelihood.predictors[0].end ? freedom + smooth.constraints.length : 0;
  const share = Math.max(0.1, 1 - used / totalWeight(likelihood.problem));
  const gap = Math.log(Math.max(freedom, 1e-12) / (smooth.df ?? share * lambda * roughnessOf(smooth, summit.x)));
  const isSettled = smooth.lambda !== undefined || (freedom < GONE && gap > 0) || (lambda < 1e-8 && gap < 0);
  return { logLambda: Math.log(lambda), gap: isSettled || Number.isNaN(gap) ? 0 : gap };
}

/** The plain update creeps where the likelihood is flat in λ, so it is stretched by the secant method. */
function nextStep({ logLambda, gap }: Trial, before?: Trial): number {
  const moved = before ? logLambda - before.logLambda : 0;
  if (!before || moved === 0 || gap === 0) return Math.max(-2, Math.min(gap, 2));
  const slope = (before.gap - gap) / moved;
  const reach = Math.min(3, Math.max(Math.abs(gap), 3 * Math.abs(moved)));
  return Math.sign(gap) * Math.min(reach, slope > 0 ? Math.abs(gap) / slope : Infinity);
}

/** Refits with new λs until they settle. A λ at which the fit has no maximum ends the search with that fault. */
export function tuneSmoothness(
  likelihood: Likelihood,
  first: Summit,
  refit: (x: Float64Array, lambdas: readonly number[]) => Summit,
): Summit {
  let summit = first;
  let before: Trial[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { x, lambdas, covariance, iterations } = summit;
    if (!covariance) return summit;
    const trials = likelihood.smooths.map((smooth, s) => trialOf(likelihood, smooth, lambdas[s], summit, covariance));
    if (trials.every(({ gap }) => Math.abs(gap) < 1e-4)) return summit;
    const next = refit(
      x,
      trials.map((trial, s) => lambdas[s] * Math.exp(nextStep(trial, before[s]))),
    );
    summit = { ...next, iterations: iterations + next.iterations };
    before = trials;
  }
  return { ...summit, fault: summit.fault ?? "smoothing", covariance: undefined };
}
