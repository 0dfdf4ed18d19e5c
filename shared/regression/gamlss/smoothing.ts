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

/** A term with less freedom than this has gone: a straight line, or groups that do not differ. */
const GONE = 1e-3;
const MAX_ROUNDS = 40;

/**
 * A spline of σ or ν starts with about two degrees of freedom. A looser one can close in on a lone extreme row, where
 * a tiny σ buys a high likelihood.
 */
export function firstLambdas({ smooths, predictors, problem }: Likelihood, stiffness: number): number[] {
  return smooths.map(({ lambda, basis, start }) => {
    const isOfSpread = basis.kind === "pb" && start >= predictors[0].end;
    return lambda ?? stiffness * (isOfSpread ? Math.max(totalWeight(problem), 10) : 10);
  });
}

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

/** The most likely σ² falls short by the share of the rows that a term of μ uses up, which would flatter that term. */
function unusedShare({ predictors, problem }: Likelihood, smooth: Smooth, freedom: number): number {
  const used = smooth.start < predictors[0].end ? freedom + smooth.constraints.length : 0;
  return Math.max(0.1, 1 - used / totalWeight(problem));
}

/** For each term that is a random intercept, the variance between its groups. */
export function groupVariances(likelihood: Likelihood, summit: Summit): (number | undefined)[] {
  return likelihood.smooths.map((smooth, s) => {
    const lambda = summit.lambdas[s];
    if (smooth.basis.kind !== "random") return undefined;
    if (smooth.lambda !== undefined || summit.fault) return 1 / lambda;
    return 1 / (lambda * unusedShare(likelihood, smooth, ownFreedom(smooth, lambda, summit)));
  });
}

function trialOf(
  likelihood: Likelihood,
  smooth: Smooth,
  lambda: number,
  summit: Summit,
  covariance: Float64Array,
): Trial {
  const freedom = smooth.df === undefined ? ownFreedom(smooth, lambda, summit) : freedomOf(smooth, lambda, covariance);
  const share = unusedShare(likelihood, smooth, freedom);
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

/** Refits with new λs until they settle, or until the next would leave the fit without a maximum. */
export function tuneSmoothness(
  likelihood: Likelihood,
  first: Summit,
  refit: (x: Float64Array, lambdas: readonly number[]) => Summit,
): { best: Summit; isRestrained: boolean } {
  let best = first;
  let before: Trial[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { x, lambdas, covariance, iterations } = best;
    if (!covariance) return { best, isRestrained: false };
    const trials = likelihood.smooths.map((smooth, s) => trialOf(likelihood, smooth, lambdas[s], best, covariance));
    if (trials.every(({ gap }) => Math.abs(gap) < 1e-4)) return { best, isRestrained: false };
    const stepBy = (share: number): Summit =>
      refit(
        x,
        trials.map((trial, s) => lambdas[s] * Math.exp(share * nextStep(trial, before[s]))),
      );
    let next = stepBy(1);
    if (next.fault) next = stepBy(1 / 3);
    if (next.fault && next.fault !== "work") return { best, isRestrained: true };
    best = { ...next, iterations: iterations + next.iterations };
    before = trials;
  }
  return { best: { ...best, fault: best.fault ?? "smoothing", covariance: undefined }, isRestrained: false };
}
