/** Maximum likelihood for Eq. 1, over its weights and decays together. */
import { cholesky, solveLower } from "../../numerics/cholesky.ts";
import { dot, quadraticForm, submatrix } from "../../numerics/dense.ts";
import type { Objective } from "../../numerics/newton.ts";
import { chiSquaredSurvival } from "../../numerics/test-distributions.ts";
import { covarianceOn, errorOf } from "../estimate.ts";
import { type Events, excerptOf } from "../events/events.ts";
import { Climber } from "./climb.ts";
import { Layout, priceTerms } from "./layout.ts";
import { firstBeta, firstDecays, startOf } from "./start.ts";
import { fitUnivariate } from "./univariate.ts";

export interface HawkesOptions {
  /** The decays γ per second, or how many to fit. */
  readonly decays?: readonly number[];
  readonly exponentials?: number;
  readonly price: boolean;
  /** β of the price terms. It is fitted unless given. */
  readonly beta?: number;
}

export interface HawkesFit {
  readonly layout: Layout;
  readonly parameters: Float64Array;
  /** Zero in the rows of decays that were held. */
  readonly covariance: Float64Array;
  readonly converged: boolean;
  readonly isBetaFitted: boolean;
}

/** A long sample is fitted on ever more of its rows, which leaves few steps to take on the whole. */
const [ROUGH_ROWS, PILOT_ROWS] = [5000, 40_000];
/** A decay that the pilot leaves with this error in its logarithm is one too many. It is held, or the climb would crawl. */
const VAGUE = 0.25;
const MOST_PASSES = 250;
/** β means nothing without price feedback, and a search over it would find some. It is fitted once feedback is shown. */
const EVIDENCE = 0.002;
/** The scan's β, as multiples of the first guess. */
const BETA_FACTORS = [1 / 16, 1 / 4, 1, 4, 16, 64];

/** Wald's test that the named price terms are zero for every type. */
export function priceTest({ layout, parameters, covariance }: HawkesFit, terms: readonly string[]) {
  const features = priceTerms.flatMap((term, k) => (terms.includes(term) ? [layout.firstPrice + k] : []));
  const indices = features.flatMap((feature) =>
    Array.from({ length: layout.systems }, (_, type) => layout.weightOf(type, feature)),
  );
  const factor = cholesky(submatrix(covariance, indices), indices.length);
  const whitened =
    factor &&
    solveLower(
      factor,
      indices.map((index) => parameters[index]),
    );
  const statistic = whitened ? dot(whitened, whitened) : Number.NaN;
  return { statistic, degreesOfFreedom: indices.length, pValue: chiSquaredSurvival(statistic, indices.length) };
}

/** From a fit with no price terms: the ln β at which the score test finds most evidence of them, if it finds enough. */
function scanBeta(objective: Objective, layout: Layout, x: Float64Array): number | undefined {
  const last = layout.parameters - 1;
  const weights = [...x.keys()].slice(0, layout.firstDecay);
  const points = BETA_FACTORS.map((factor) => {
    const logBeta = x[last] + Math.log(factor);
    const { gradient, hessian } = objective(x.with(last, logBeta), 2);
    return { logBeta, statistic: quadraticForm(covarianceOn(hessian, weights) ?? hessian.fill(0), gradient) };
  });
  const best = points.reduce((a, b) => (b.statistic > a.statistic ? b : a));
  const pValue = points.length * chiSquaredSurvival(best.statistic, layout.systems * priceTerms.length);
  return pValue < EVIDENCE ? best.logBeta : undefined;
}

/** `work` counts the rows of all passes over the events. A fit that runs out of it has not converged. */
export function fitHawkes(events: Events, options: HawkesOptions, work: number): HawkesFit {
  const exponentials = options.decays?.length ?? options.exponentials ?? (events.types.length > 1 ? 3 : 1);
  const univariate = events.types.length * exponentials === 1 ? fitUnivariate(events, options.decays?.[0]) : undefined;
  const decays = options.decays ?? (univariate ? [Math.exp(univariate[2])] : firstDecays(events, exponentials));
  const layout = new Layout(events.types.length, decays.length, options.price && events.moves > 0);
  const start = startOf(events, layout, layout.hasPrice ? [...decays, options.beta ?? firstBeta(events)] : decays);
  const climber = new Climber(layout, start, Math.min(work, MOST_PASSES * events.times.length));
  const betaIndex = layout.firstDecay + decays.length;
  const isPrice = (j: number): boolean => j < layout.firstDecay && j % layout.features >= layout.firstPrice;
  const isOfEvents = (j: number): boolean => (j < layout.firstDecay ? !isPrice(j) : j < betaIndex && !options.decays);

  const climb = (sample: Events, from: Float64Array, isBetaFitted: boolean, held: number[] = []): HawkesFit => {
    const isFree = (j: number): boolean =>
      j === betaIndex ? isBetaFitted : (isOfEvents(j) || isPrice(j)) && !held.includes(j);
    const { x, hessian, status } = climber.climb(sample, from, isFree);
    const covariance = covarianceOn(hessian, [...x.keys()].filter(isFree)) ?? hessian.fill(Number.NaN);
    return { layout, parameters: x, covariance, converged: status === "converged", isBetaFitted };
  };

  if (univariate) return climb(events, univariate, false);
  const pilot = excerptOf(events, PILOT_ROWS);
  const seeksBeta = layout.hasPrice && options.beta === undefined;
  let from = climber.approach(excerptOf(events, ROUGH_ROWS), isOfEvents);
  if (seeksBeta) from = climber.climb(pilot, from, isOfEvents, 1).x;
  const logBeta = seeksBeta ? scanBeta(climber.objective(pilot), layout, from) : undefined;
  let fit = logBeta === undefined ? climb(pilot, from, false) : climb(pilot, from.with(betaIndex, logBeta), true);
  if (pilot === events) return fit;
  const { covariance } = fit;
  const vague = decays.map((_, k) => layout.firstDecay + k).filter((j) => errorOf(covariance, j) > VAGUE);
  fit = climb(events, fit.parameters, fit.isBetaFitted, vague);
  // Feedback too weak for the pilot to see may still show in the whole sample.
  const showsFeedback = seeksBeta && !fit.isBetaFitted && priceTest(fit, priceTerms).pValue < EVIDENCE;
  return showsFeedback ? climb(events, fit.parameters, true, vague) : fit;
}
