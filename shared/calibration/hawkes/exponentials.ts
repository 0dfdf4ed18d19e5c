/**
 * How many exponentials the kernels need, and where. An ascent only finds the nearest peak in the decays, so a scan of
 * every time scale looks for one that is missing, and one that adds nothing is dropped.
 */
import type { Steps } from "../../memory.ts";
import type { Interval } from "../../numerics/estimate.ts";
import { chiSquaredSurvival } from "../../numerics/test-distributions.ts";
import type { Events } from "../events/events.ts";
import { brakeOn } from "./climb.ts";
import { ParameterLayout } from "./layout.ts";
import { DECAY_GAP, type Optimiser, type Optimum, ROUGH_TOLERANCE, roughly } from "./optimiser.ts";
import type { HawkesModel } from "./process.ts";
import { quadraticOn } from "./quadratic-form.ts";
import { decaysAcross } from "./start.ts";

export const MOST_EXPONENTIALS = 6;
/** The p-value below which a time scale counts as shown. It is small because a search would find some by chance. */
export const EVIDENCE = 0.002;
/** The scanned decays are about this ratio apart, up to so many. */
const [SCAN_RATIO, MOST_SCANNED] = [6, 10];
/**
 * A fit gains more than the scan says, since the other decays move too. That is most so far beyond the fastest: a new
 * decay there draws near to it, and with weights of opposite sign the two mimic an exchange's latency.
 */
const [UNDERSTATEMENT, FAR_UNDERSTATEMENT] = [1.5, 4];
/** In the logarithm: decays that are this close press on the gap between them, and those this far apart do not compete. */
const [CLOSE, FAR] = [1.1 * DECAY_GAP, Math.log(10)];
/** Wald's statistic lets a close neighbour stand in for a decay, which it can do only for a small change. */
const CLOSE_UNDERSTATEMENT = 3;
/** That the kernels' memory holds. */
const MOST_DECAYS = 15;
const [MOST_CHANGES, MOST_FAILURES, MOST_ADDED] = [8, 2, 2];

export const decayRatesOf = ({ layout, parameters }: HawkesModel): number[] =>
  [...parameters.subarray(layout.firstDecay, layout.betaIndex)].map(Math.exp);

/**
 * The same model on other decays, and with price terms if there is a β. Each old decay's weights go to the nearest new
 * one, which keeps the norms.
 */
export function recast(model: HawkesModel, decays: readonly number[], beta?: number): HawkesModel {
  const { layout: old, parameters: from, background } = model;
  const layout = new ParameterLayout(old.types, decays.length, beta !== undefined, old.bookTerms > 0);
  const parameters = new Float64Array(layout.parameters);
  for (let type = 0; type < layout.systems; type++) parameters[layout.weightOf(type, 0)] = from[old.weightOf(type, 0)];
  decayRatesOf(model).forEach((rate, k) => {
    const distances = decays.map((other) => Math.abs(Math.log(other / rate)));
    const targets = layout.weightsAt(distances.indexOf(Math.min(...distances)));
    for (const [at, j] of old.weightsAt(k).entries()) parameters[targets[at]] += from[j];
  });
  parameters.set([...decays, ...(beta === undefined ? [] : [beta])].map(Math.log), layout.firstDecay);
  parameters.set(from.subarray(old.firstBookTerm), layout.firstBookTerm);
  return { layout, parameters, background };
}

const fastestFirst = (decays: readonly number[]): number[] => decays.toSorted((a, b) => b - a);

const isApart = (rate: number, others: readonly number[], gap: number): boolean =>
  others.every((other) => Math.abs(Math.log(rate / other)) > gap);

/** The decay whose weights are nearest to zero, by Wald's statistic, times `ifClose` for one with a close neighbour. */
function weakestOf(fit: Optimum, ifClose = 1): { decay: number; statistic: number } {
  const statistics = decayRatesOf(fit).map((rate, k, rates) => {
    const statistic = quadraticOn(fit.parameters, fit.covariance, fit.layout.weightsAt(k)) || 0;
    return isApart(rate, rates.toSpliced(k, 1), CLOSE) ? statistic : ifClose * statistic;
  });
  return { decay: statistics.indexOf(Math.min(...statistics)), statistic: Math.min(...statistics) };
}

/** Evenly in the room between each two decays, and beyond the fastest and the slowest. */
function candidatesBeside(decays: readonly number[], pace: Interval, longestMemory: number): number[] {
  const slowest = Math.max(pace.low / SCAN_RATIO ** 2, 1 / longestMemory);
  const fastest = Math.max(SCAN_RATIO * pace.high, Math.exp(CLOSE) * decays[0]);
  const ends = [fastest, ...decays, slowest];
  const spacing = Math.max(Math.log(SCAN_RATIO), Math.log(fastest / slowest) / MOST_SCANNED);
  const between = ends.slice(1).flatMap((low, k) => {
    const parts = Math.max(Math.round(Math.log(ends[k] / low) / spacing), k > 0 && k < decays.length ? 2 : 1);
    return decaysAcross({ low, high: ends[k] }, parts + 1).slice(1, -1);
  });
  return [fastest, slowest, ...between]
    .filter((rate) => isApart(rate, decays, DECAY_GAP / 1.5))
    .slice(0, Math.min(MOST_SCANNED, MOST_DECAYS - decays.length));
}

/** The decays that are missing, with Rao's score statistic, from the most promising. One pass at zero weight tests them all. */
function missingFrom(optimiser: Optimiser, events: Events, fit: Optimum, pace: Interval) {
  const present = decayRatesOf(fit);
  const scanned = candidatesBeside(fastestFirst(present), pace, fit.background.shape.longestMemory);
  const wider = recast(fit, [...present, ...scanned]);
  const { layout, parameters } = wider;
  const { gradient, hessian } = optimiser.objectiveOn(events, wider)(parameters, 1);
  const added = scanned.map((_, k) => layout.weightsAt(present.length + k));
  const held = new Set([...added.flat(), ...scanned.map((_, k) => layout.firstDecay + present.length + k)]);
  const fitted = [...parameters.keys()].filter((j) => !held.has(j));
  const information = hessian.map((entry) => -entry);
  const left = quadraticOn(gradient, information, fitted);
  // A weight that would fall may have no events to give it a curvature, and would promise far more than it gives.
  const { grains } = optimiser.boundsOf(wider, () => true);
  for (const j of added.flat())
    if (gradient[j] < 0) information[j * (parameters.length + 1)] += brakeOn(gradient[j], grains[j], 1);
  return scanned
    .map((rate, k) => {
      const statistic = quadraticOn(gradient, information, [...fitted, ...added[k]]) - left || 0;
      const isFar = rate > 5 * Math.max(...present);
      return { rate, statistic, promise: (isFar ? FAR_UNDERSTATEMENT : UNDERSTATEMENT) * statistic };
    })
    .sort((a, b) => b.promise - a.promise);
}

/**
 * From a model with no price terms. Once there is no room, or if the number of decays `isGiven`, one that is added must
 * replace the weakest.
 */
export function* chooseDecays(
  optimiser: Optimiser,
  events: Events,
  from: HawkesModel,
  pace: Interval,
  isGiven: boolean,
) {
  const freedom = from.layout.weightsAt(0).length;
  const isShown = (statistic: number): boolean => MOST_SCANNED * chiSquaredSurvival(statistic, freedom) < EVIDENCE;
  const refit = (model: HawkesModel, decays: number[]): Steps<Optimum> =>
    optimiser.optimise(
      events,
      recast(model, fastestFirst(decays)),
      () => true,
      roughly(Math.min(freedom, ROUGH_TOLERANCE)),
    );
  const without = (fit: Optimum, decay: number): Steps<Optimum> => refit(fit, decayRatesOf(fit).toSpliced(decay, 1));
  const tried: number[] = [];

  function* improved(fit: Optimum): Steps<Optimum | undefined> {
    const room = isGiven ? 0 : Math.min(MOST_EXPONENTIALS - fit.layout.decays, MOST_ADDED);
    const cost = room > 0 ? 0 : weakestOf(fit, CLOSE_UNDERSTATEMENT).statistic;
    const missing = missingFrom(optimiser, events, fit, pace)
      .filter(({ statistic, promise }) => isShown(UNDERSTATEMENT * statistic) && promise > cost)
      .map(({ rate }) => rate);
    for (const rate of missing) {
      if (tried.length === MOST_FAILURES) break;
      if (!isApart(rate, tried, FAR)) continue;
      const second = room > 1 && missing.find((other) => isApart(other, [rate, ...tried], FAR));
      const decays = fastestFirst([...decayRatesOf(fit), rate, ...(second ? [second] : [])]);
      const more = yield* refit(fit, decays);
      const gain = 2 * (more.value - fit.value);
      if (room > 0 && isShown(gain)) return more;
      const weakest = weakestOf(more, CLOSE_UNDERSTATEMENT);
      const mayReplace = room === 0 && weakest.statistic < gain && decays[weakest.decay] !== rate;
      const next = mayReplace && (yield* without(more, weakest.decay));
      if (next && 2 * (next.value - fit.value) > ROUGH_TOLERANCE) return next;
      tried.push(rate);
    }
  }

  let fit = yield* refit(from, decayRatesOf(from));
  for (let change = 0; change < MOST_CHANGES && !optimiser.meter.isSpent; change++) {
    const { decay, statistic } = weakestOf(fit);
    const fewer = !isGiven && fit.layout.decays > 1 && !isShown(statistic) && (yield* without(fit, decay));
    const next = fewer && !isShown(Math.max(2 * (fit.value - fewer.value), 0)) ? fewer : yield* improved(fit);
    if (!next) break;
    fit = next;
  }
  return { fit, hasMemory: fit.layout.decays > 1 || isShown(weakestOf(fit).statistic) };
}
