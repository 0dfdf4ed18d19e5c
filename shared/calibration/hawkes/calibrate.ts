/** From order book events to Eq. 1 and the verdict on it. */

import { info, type Note, notesAmong, warning } from "../../notes.ts";
import { type Estimate, positive, withInterval } from "../../numerics/estimate.ts";
import { expandRange } from "../../numerics/range.ts";
import { significant } from "../../numerics/rounding.ts";
import { sum } from "../../numerics/sums.ts";
import type { EventSample, Events } from "../events/events.ts";
import { errorOf } from "../information.ts";
import type { CheckOptions } from "../spread-profile.ts";
import type { Verdict } from "../verdict.ts";
import { checkBytes, checkHawkes } from "./checks.ts";
import { fitBytes, fitHawkes, type HawkesFit, type HawkesOptions, priceTest } from "./fit.ts";
import {
  curveTable,
  drainOf,
  type MeanFactor,
  meanFactorOf,
  mechanicsTable,
  normTable,
  radiusOf,
  weightTable,
} from "./kernels.ts";
import { priceTerms } from "./layout.ts";
import { fitBinnedKernels } from "./nonparametric.ts";
import { passWork } from "./optimiser.ts";
import type { SimulationLimits } from "./simulate.ts";
import { mostBeta } from "./start.ts";

type Options = HawkesOptions & CheckOptions & { readonly lags?: readonly number[] };
export type HawkesLimits = SimulationLimits & { readonly fitWork: number };

const BINS = 8;

/** Beside the events. The fit's arrays are gone before those of the checks are made. */
export const hawkesBytes = (events: Events): number => Math.max(fitBytes(events), checkBytes(events));

/** A decay that was held has no error. */
const decayAt = ({ parameters, covariance }: HawkesFit, index: number): Estimate =>
  positive(Math.exp(parameters[index]), Math.exp(parameters[index]) * (errorOf(covariance, index) || Number.NaN));

const decaysOf = (fit: HawkesFit): Estimate[] =>
  Array.from({ length: fit.layout.decays }, (_, k) => decayAt(fit, fit.layout.firstDecay + k));

/** A power law's exponentials are a fixed grid, and no estimates. */
export const kernelShapeOf = (fit: HawkesFit) => ({
  decays: fit.powerLaw ? [] : decaysOf(fit),
  powerLaw: fit.powerLaw,
});

/** Bins that cover the fitted time scales, within a twentieth of the sample. */
function defaultLags({ duration }: Events, decays: readonly Estimate[]): number[] {
  const rates = decays.map(({ estimate }) => estimate);
  const to = Math.min(5 / Math.min(...rates), duration / 20);
  const from = Math.min(0.3 / Math.max(...rates), to / 16);
  return expandRange({ from, to, count: BINS, scale: "log" }).map((lag) => significant(lag, 2));
}

export function describeSample({ events, meanOrderSize }: EventSample) {
  const { duration, counts, moves, meanQueue, mergedTies } = events;
  return { seconds: duration, events: sum(counts), priceChanges: moves, mergedTies, meanOrderSize, meanQueue };
}

const isBetaAtLimit = (events: Events, { isBetaFitted, layout, parameters }: HawkesFit): boolean =>
  isBetaFitted && Math.exp(parameters[layout.betaIndex]) > 0.999 * mostBeta(events);

function priceOf(events: Events, mean: MeanFactor, fit: HawkesFit) {
  if (!fit.layout.hasPrice) return null;
  const each = priceTerms.map((term) => ({ term, ...priceTest(fit, [term]) }));
  const all = { term: "all" as const, ...priceTest(fit, priceTerms) };
  const found = decayAt(fit, fit.layout.betaIndex);
  const beta = isBetaAtLimit(events, fit) ? positive(found.estimate, Number.NaN) : found;
  return { beta, drain: drainOf(mean, fit), tests: [...each, all] };
}

function notesOn(events: Events, fit: HawkesFit, options: HawkesOptions, { outcome }: Verdict): Note[] {
  const absent = events.types.filter((_, type) => events.counts[type] === 0);
  const { hasPrice } = fit.layout;
  return notesAmong(
    outcome === "rejected" &&
      warning(
        "model-rejected",
        "The model does not fit the later events, so it gives no spectral radius, and its simulated spread is no forecast. " +
          "The errors allow for the misfit. Confirm any price feedback with the flux regressions.",
        "flux-calibration",
      ),
    absent.length > 0 &&
      warning("absent-types", `No event is of type ${absent.join(", ")}, so those kernels mean nothing.`),
    options.price &&
      !hasPrice &&
      info("no-price-changes", "price is null: the mid-price never changes, or the events have no midChange."),
    !options.decays &&
      kernelShapeOf(fit).decays.some(({ standardError }) => !(standardError > 0)) &&
      warning("decay-not-identified", "A decay with no standard error is barely identified, and was held."),
    (options.decays ?? options.beta) !== undefined &&
      info("decay-given", "A decay that was given has no standard error."),
    hasPrice &&
      options.beta === undefined &&
      !fit.isBetaFitted &&
      warning(
        "beta-not-identified",
        "The price terms show too little feedback to fit beta. It was held at a memory of ten price changes, and has no standard error.",
      ),
    isBetaAtLimit(events, fit) &&
      warning(
        "beta-at-limit",
        "beta ended at its limit, so it has no standard error, and drain measures a reflex to each move. For the drain " +
          "of a trend, give beta: 0.2, say, for a memory of five seconds.",
      ),
  );
}

export function* calibrateHawkes(sample: EventSample, options: Options, limits: HawkesLimits) {
  const { events, queueRates } = sample;
  const fit = yield* fitHawkes(events, options, limits.fitWork);
  const { verdict, converged, negativeShares, notes, ...checks } = yield* checkHawkes(events, fit, options, limits);
  yield passWork(events);
  const mean = meanFactorOf(events, fit);
  const lags = options.lags ?? defaultLags(events, decaysOf(fit));
  const binned = fitBinnedKernels(events, fit, [0, ...lags]);
  return {
    verdict,
    converged,
    spectralRadius: verdict.outcome === "not-rejected" ? radiusOf(mean, fit) : withInterval(Number.NaN, Number.NaN),
    ...kernelShapeOf(fit),
    price: priceOf(events, mean, fit),
    types: events.types.map((type, i) => ({
      type,
      events: events.counts[i],
      rate: events.counts[i] / events.duration,
      baseline: mean(i) * fit.parameters[fit.layout.weightOf(i, 0)],
      negativeShare: negativeShares[i],
    })),
    kernels: normTable(events, mean, fit, binned),
    weights: weightTable(events, fit),
    kernelCurves: curveTable(events, mean, fit, binned),
    mechanics: mechanicsTable(events, fit),
    queueRates,
    ...checks,
    sample: describeSample(sample),
    notes: [...sample.notes, ...notesOn(events, fit, options, verdict), ...notes],
    options: { ...options, exponentials: fit.powerLaw ? undefined : fit.layout.decays, lags },
  };
}
