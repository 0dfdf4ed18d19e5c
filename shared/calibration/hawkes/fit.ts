/** Maximum likelihood for Eq. 1, over its weights, its decays and the book's mechanics together. */

import type { Steps } from "../../memory.ts";
import { multiply } from "../../numerics/dense.ts";
import { chiSquaredSurvival } from "../../numerics/test-distributions.ts";
import { WorkMeter } from "../../work.ts";
import { type Events, excerptOf, headOf, ROW_BYTES } from "../events/events.ts";
import { errorOf } from "../information.ts";
import { TRAINING_SHARE } from "../verdict.ts";
import { type BackgroundOptions, backgroundOf } from "./background.ts";
import type { Aim } from "./climb.ts";
import { chooseDecays, decayRatesOf, EVIDENCE, recast } from "./exponentials.ts";
import { type ParameterLayout, priceTerms } from "./layout.ts";
import { activityShift } from "./leftover-activity.ts";
import { EVENT_WORK, Optimiser, type Optimum, roughly, type Selector } from "./optimiser.ts";
import { firstPowerLaw, fitPowerLaw, type PowerLaw, powerLawGrid } from "./power-law.ts";
import type { HawkesModel } from "./process.ts";
import { quadraticOn } from "./quadratic-form.ts";
import { decaysAcross, firstBeta, leastBeta, paceOf } from "./start.ts";

export const kernelShapes = ["exponential", "power-law"] as const;

export interface HawkesOptions extends BackgroundOptions {
  readonly kernel: (typeof kernelShapes)[number];
  /** The decays γ per second, or how many to fit. With neither, the data choose. */
  readonly decays?: readonly number[];
  readonly exponentials?: number;
  readonly price: boolean;
  /** β of the price terms. It is fitted unless given. */
  readonly beta?: number;
}

type Model = HawkesModel & { readonly powerLaw?: PowerLaw };
type Fit = Optimum & Model;

export interface HawkesFit extends Omit<Fit, "scores"> {
  readonly isBetaFitted: boolean;
  /** The parameters as fitted to the first `TRAINING_SHARE` of the rows, to be judged on the rest. */
  readonly trained?: Float64Array;
}

/** A long sample is fitted on ever more of its rows, which leaves few steps to take on the whole. */
const [LEAST_PILOT_ROWS, PILOT_ROWS] = [6000, 20_000];
/** On fewer rows, chance decides which peak in β is the highest. */
const [LEAST_MIDDLE_ROWS, MIDDLE_ROWS] = [15_000, 40_000];
const middleRows = ({ times }: Events): number => Math.min(Math.max(times.length / 3, LEAST_MIDDLE_ROWS), MIDDLE_ROWS);
/** An eighth of the rows, and more of a single type's, which cost less. */
const pilotRows = ({ times, types }: Events): number =>
  types.length > 1 ? Math.min(Math.max(times.length / 8, LEAST_PILOT_ROWS), PILOT_ROWS) : PILOT_ROWS;
/** A decay that the pilot leaves with this error in its logarithm is held, or the ascent would crawl. */
const VAGUE = 0.5;
/** At the price of a pass that finds no zeros of the intensity. */
const MOST_PASSES = 600;
/** The scan's β, as multiples of the first guess. */
const BETA_FACTORS = [1 / 16, 1 / 4, 1, 4, 16, 64];
/** In deviance. An ascent that only ranks a β can leave this much to its last step. */
const LOOSE = roughly(50);
/** A scan with a p-value below this is worth making again on more rows. */
const HINT = 0.5;

/** Beside the events: the excerpts, and the sums of the widest scan. */
export const fitBytes = ({ times }: Events): number =>
  Math.min(times.length, PILOT_ROWS + 5 * MIDDLE_ROWS) * ROW_BYTES + 6e6;

/** Wald's test that the named price terms are zero for every type. */
export function priceTest({ layout, parameters, covariance }: Omit<Fit, "scores">, terms: readonly string[]) {
  const indices = layout.priceWeights(terms);
  const statistic = quadraticOn(parameters, covariance, indices);
  return { statistic, degreesOfFreedom: indices.length, pValue: chiSquaredSurvival(statistic, indices.length) };
}

/**
 * The information assumes that the model is right. Where the blocks' scores show that an estimate varies more than it
 * says, that estimate's error is raised to theirs. A `shift` that it may owe to a bias adds in squares. The correlations
 * are kept.
 */
function robustCovariance({ covariance, scores, parameters }: Optimum, shift?: Float64Array): Float64Array {
  const influences = scores.map((score) => multiply(covariance, score));
  const factors = parameters.map((_, j) => {
    const [error, ofBlocks] = [errorOf(covariance, j), Math.hypot(...influences.map((influence) => influence[j]))];
    return Math.hypot(Math.max(error, ofBlocks), shift?.[j] ?? 0) / error || 1;
  });
  return covariance.map((entry, at) => entry * factors[at % factors.length] * factors[Math.floor(at / factors.length)]);
}

const allBut =
  (held: (layout: ParameterLayout, j: number) => boolean) =>
  (layout: ParameterLayout): Selector =>
  (j) =>
    !held(layout, j);
const atGivenRates = allBut((layout, j) => layout.isRate(j));

function refit(optimiser: Optimiser, events: Events, model: Model, freeIn = atGivenRates, aim?: Aim): Steps<Fit> {
  const [{ powerLaw }, isFree] = [model, freeIn(model.layout)];
  return powerLaw
    ? fitPowerLaw(optimiser, events, { ...model, powerLaw }, isFree, aim)
    : optimiser.optimise(events, model, isFree, aim);
}

const withPrice = (plain: Model, beta?: number): Model => ({
  ...recast(plain, decayRatesOf(plain), beta),
  powerLaw: plain.powerLaw,
});

/** A real market's likelihood has several peaks in β, so the weights are fitted along a grid around the guess. */
function* scanBeta(
  optimiser: Optimiser,
  events: Events,
  plain: Fit,
  guess: number,
): Steps<{ best: Fit; pValue: number }> {
  let [best, last] = [plain, withPrice(plain, guess)];
  for (const beta of new Set(BETA_FACTORS.map((factor) => Math.max(factor * guess, leastBeta(plain.background))))) {
    const parameters = last.parameters.with(last.layout.betaIndex, Math.log(beta));
    const fit = yield* refit(optimiser, events, { ...last, parameters }, atGivenRates, LOOSE);
    if (fit.value > best.value) best = fit;
    last = fit;
  }
  const pValue = chiSquaredSurvival(2 * (best.value - plain.value), plain.layout.systems * priceTerms.length);
  return { best, pValue: BETA_FACTORS.length * pValue };
}

/** The model with no price terms on the pilot, and which of its decays the whole sample is to move. */
function* fitKernels(optimiser: Optimiser, events: Events, pilot: Events, options: HawkesOptions) {
  const background = backgroundOf(events, options);
  const { longestMemory } = background.shape;
  const pace = paceOf(events, longestMemory);
  const powerLaw = options.kernel === "power-law" ? firstPowerLaw(pace) : undefined;
  const given = powerLaw ? powerLawGrid(pace, longestMemory) : options.decays;
  const decays = given ?? decaysAcross(pace, options.exponentials ?? (events.types.length > 1 ? 3 : 1));
  const rough = yield* optimiser.firstFit(background, options.mechanics, decays, !given);
  const chosen = given
    ? undefined
    : yield* chooseDecays(optimiser, pilot, rough, pace, options.exponentials !== undefined);
  if (chosen?.hasMemory) {
    const { covariance, layout } = chosen.fit;
    return { model: chosen.fit as Model, isMoved: (k: number) => errorOf(covariance, layout.firstDecay + k) < VAGUE };
  }
  // With no memory the best decay is the one that fits the noise, so the first guess stands.
  const model: Model = chosen ? recast(chosen.fit, decaysAcross(pace, 1)) : { ...rough, powerLaw };
  return { model, isMoved: () => false };
}

/** A fit that runs out of `work` has not converged. */
export function* fitHawkes(events: Events, options: HawkesOptions, work: number): Steps<HawkesFit> {
  const most = MOST_PASSES * EVENT_WORK * Math.max(events.times.length, PILOT_ROWS);
  const optimiser = new Optimiser(events, new WorkMeter(Math.min(work, most)));
  const pilot = excerptOf(events, pilotRows(events));
  const { model: kernels, isMoved } = yield* fitKernels(optimiser, events, pilot, options);
  let isBetaFitted = false;
  const freeIn = allBut(
    (layout, j) => layout.isRate(j) && !(j < layout.betaIndex ? isMoved(j - layout.firstDecay) : isBetaFitted),
  );
  const hasPrice = options.price && events.moves > 0;
  const seeksBeta = hasPrice && options.beta === undefined;
  const guess = options.beta ?? Math.max(firstBeta(events), leastBeta(kernels.background));

  // β means nothing without price feedback, and a search over it would find some. So it is fitted once feedback is shown.
  let [model, seen] = [kernels, pilot];
  for (const rows of seeksBeta ? [middleRows(events), 3 * MIDDLE_ROWS] : []) {
    seen = excerptOf(events, rows);
    const plain = yield* refit(optimiser, seen, model, freeIn, roughly());
    const { best, pValue } = yield* scanBeta(optimiser, seen, plain, guess);
    isBetaFitted = pValue < EVIDENCE;
    model = isBetaFitted ? best : plain;
    if (isBetaFitted || pValue >= HINT || seen === events) break;
  }
  if (hasPrice && !isBetaFitted) model = withPrice(model, guess);
  // The fit that the verdict judges is also a stage on the way to the whole sample.
  const earlier = excerptOf(headOf(events, TRAINING_SHARE), MIDDLE_ROWS);
  let trained = earlier.duration > 0 ? yield* refit(optimiser, earlier, model, freeIn, roughly()) : model;
  let fit = yield* refit(optimiser, events, seen === events ? model : trained, freeIn);
  // Feedback too weak for an excerpt to see may still show in the whole sample.
  if (seeksBeta && !isBetaFitted && priceTest(fit, priceTerms).pValue < EVIDENCE) {
    isBetaFitted = true;
    fit = yield* refit(optimiser, events, fit, freeIn);
    trained = yield* refit(optimiser, earlier, fit, freeIn, roughly());
  }
  const { scores, ...rest } = fit;
  // A power law's grid already has every memory.
  const shift = hasPrice && options.timeOfDay && !fit.powerLaw ? activityShift(optimiser, events, fit) : undefined;
  yield optimiser.meter.lap();
  return { ...rest, covariance: robustCovariance(fit, shift), isBetaFitted, trained: trained.parameters };
}
