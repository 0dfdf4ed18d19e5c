/** Maximum likelihood for Eq. 1, over its weights and decays together. */
import { cholesky, solveLower } from "../../numerics/cholesky.ts";
import { dot, submatrix } from "../../numerics/dense.ts";
import { maximise, type Objective } from "../../numerics/newton.ts";
import { chiSquaredSurvival } from "../../numerics/test-distributions.ts";
import { covarianceOn } from "../estimate.ts";
import { type Events, eventsBetween } from "../events/events.ts";
import { Layout, priceTerms } from "./layout.ts";
import { hawkesLikelihood } from "./likelihood.ts";
import { firstBeta, firstDecays, meanIntensity, type Start, startOf } from "./start.ts";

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

/** In deviance: the estimates end within a tenth of a standard error of the maximum. */
const TOLERANCE = 0.01;
/** A longer sample is first fitted on this many rows, which leaves few steps to take on the whole. */
const PILOT_ROWS = 40_000;
const FLOOR = 1e-3;
/** β means nothing without price feedback, and a search over it would find some. It is fitted once feedback is shown. */
const EVIDENCE = 0.005;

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

/** The likelihood under the ridge. */
function objectiveOf(events: Events, layout: Layout, { centres, widths }: Start, budget: { rows: number }): Objective {
  const floors = events.types.map((_, type) => FLOOR * meanIntensity(events, type));
  return (x, order) => {
    budget.rows -= events.times.length * (order > 0 ? 1 : 0.5) * (layout.features / 22);
    const { value, gradient, hessian } = hawkesLikelihood(events, layout, floors, x, order > 0);
    const distances = x.map((value, j) => (value - centres[j]) / widths[j]);
    for (let j = 0; j < x.length; j++) {
      gradient[j] -= distances[j] / widths[j];
      hessian[j * (x.length + 1)] -= 1 / widths[j] ** 2;
    }
    return { value: value - dot(distances, distances) / 2, gradient, hessian };
  };
}

/** `work` counts the rows of all passes over the events. A fit that runs out of it has not converged. */
export function fitHawkes(events: Events, options: HawkesOptions, work: number): HawkesFit {
  const decays = options.decays ?? firstDecays(events, options.exponentials ?? (events.types.length > 1 ? 3 : 1));
  const layout = new Layout(events.types.length, decays.length, options.price && events.moves > 0);
  const start = startOf(events, layout, layout.hasPrice ? [...decays, options.beta ?? firstBeta(events)] : decays);
  const budget = { rows: work };

  const climb = (sample: Events, from: Float64Array, isBetaFitted: boolean): HawkesFit => {
    const isHeld = (j: number): boolean =>
      j >= layout.firstDecay + decays.length ? !isBetaFitted : j >= layout.firstDecay && options.decays !== undefined;
    const reach = (j: number): number => (isHeld(j) ? 0 : j < layout.firstDecay ? Infinity : 12);
    const [lower, upper] = [-1, 1].map((side) => start.centres.map((centre, j) => centre + side * reach(j)));
    const abandon = (): boolean => budget.rows < 0;
    const ascent = maximise(objectiveOf(sample, layout, start, budget), from, {
      lower,
      upper,
      abandon,
      tolerance: TOLERANCE,
    });
    const covariance = covarianceOn(
      ascent.hessian,
      [...from.keys()].filter((j) => !isHeld(j)),
    );
    return {
      layout,
      parameters: ascent.x,
      covariance: covariance ?? ascent.hessian.fill(Number.NaN),
      converged: ascent.status === "converged",
      isBetaFitted,
    };
  };
  const refine = (sample: Events, from: Float64Array, isBetaFitted: boolean): HawkesFit => {
    const fit = climb(sample, from, isBetaFitted);
    const mayFitBeta = layout.hasPrice && options.beta === undefined && !isBetaFitted;
    return mayFitBeta && priceTest(fit, priceTerms).pValue < EVIDENCE ? climb(sample, fit.parameters, true) : fit;
  };

  const middle = Math.floor(events.times.length / 2);
  if (middle <= PILOT_ROWS) return refine(events, start.parameters, false);
  const pilot = refine(
    eventsBetween(events, middle - PILOT_ROWS / 2, middle + PILOT_ROWS / 2),
    start.parameters,
    false,
  );
  return refine(events, pilot.parameters, pilot.isBetaFitted);
}
