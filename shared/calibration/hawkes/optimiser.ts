/** Newton's method on the likelihood of Eq. 1, under its ridge and within a budget of work. */

import type { Steps } from "../../memory.ts";
import { dot } from "../../numerics/dense.ts";
import { ascend, type Objective } from "../../numerics/newton.ts";
import type { WorkMeter } from "../../work.ts";
import { type Events, excerptOf } from "../events/events.ts";
import type { Background } from "./background.ts";
import { type Aim, climb, type Peak, type Region } from "./climb.ts";
import { ParameterLayout } from "./layout.ts";
import { type Contest, hawkesLikelihood, type Likelihood } from "./likelihood.ts";
import type { HawkesModel } from "./process.ts";
import { leastBeta, mostBeta, startOf } from "./start.ts";

/** In deviance: what a last step may promise. After it the estimates are within a small part of a standard error. */
const TOLERANCE = 1;
/** The longer the sample, the nearer its likelihood is to a parabola, and the longer the last step may be. */
const [ROWS_TO_A_UNIT, LONGEST_LAST_STEP] = [1500, 20];
export const ROUGH_TOLERANCE = 10;
const ROUGH_ROWS = 2000;
/** How far the logarithm of a decay, or of a weight, may move. */
const REACH = 12;
const LEAST_BASELINE = 1e-3;
/** Of the ridge's width, for a kernel's weight and for a price term's. */
const [GRAIN, PRICE_GRAIN] = [0.003, 0.06];
/** The work of one event in a pass with derivatives, when z has the usual length. The value alone costs half. */
export const EVENT_WORK = 16;
/** The same for each time that an intensity reaches or leaves zero, which on some markets is four times an event. */
const ZERO_WORK = 4;
const USUAL_FEATURES = 22;

/** About what any pass over the events costs. */
export const passWork = ({ times }: Events): number => EVENT_WORK * times.length;

export type Selector = (parameter: number) => boolean;

/** Its value is the log-likelihood under the ridge. */
export type Optimum = HawkesModel & Peak;

export const finalAim = ({ times }: Events): Aim => ({
  tolerance: Math.min(Math.max(times.length / ROWS_TO_A_UNIT, TOLERANCE), LONGEST_LAST_STEP),
  isFinal: true,
});

export const roughly = (tolerance = ROUGH_TOLERANCE): Aim => ({ tolerance, isFinal: false });

const within = (from: Float64Array, reach: (j: number) => number) => ({
  lower: from.map((entry, j) => entry - reach(j)),
  upper: from.map((entry, j) => entry + reach(j)),
});

/** In the logarithm. Nearer decays with weights of opposite sign can mimic a delay, and merge without end as they do. */
export const DECAY_GAP = Math.log(3);

/** The shortfall from that gap which costs a unit of deviance. */
const GAP_WIDTH = 0.03;

/** A spring holds each pair of decays apart. Bounds on each would stop a close pair from moving together. */
const keepingDecaysApart =
  (objective: Contest, { firstDecay, betaIndex }: ParameterLayout): Contest =>
  (x, order, rival) => {
    const at = objective(x, order, rival);
    let { value } = at;
    for (let j = firstDecay; j < betaIndex; j++) {
      for (let k = firstDecay; k < betaIndex; k++) {
        const shortfall = (DECAY_GAP - Math.abs(x[j] - x[k])) / GAP_WIDTH;
        if (j === k || shortfall <= 0) continue;
        value -= shortfall ** 2 / 4;
        at.gradient[j] += (Math.sign(x[j] - x[k]) * shortfall) / GAP_WIDTH;
        at.hessian[j * x.length + j] -= 1 / GAP_WIDTH ** 2;
        at.hessian[j * x.length + k] += 1 / GAP_WIDTH ** 2;
      }
    }
    return { ...at, value };
  };

const unevaluated = (x: Float64Array): Likelihood => {
  const hessian = new Float64Array(x.length ** 2);
  return {
    value: Number.NaN,
    gradient: x.slice(),
    hessian,
    scores: [],
    progress: [],
    hasLost: true,
    isRough: false,
    rows: 0,
    zeros: 0,
  };
};

export class Optimiser {
  readonly meter: WorkMeter;
  readonly #whole: Events;
  readonly #abandon = (): boolean => this.meter.isSpent;

  /** The `whole` sample sets the ridge, whichever of its rows are fitted. */
  constructor(whole: Events, meter: WorkMeter) {
    this.#whole = whole;
    this.meter = meter;
  }

  #startAt({ layout, parameters }: HawkesModel) {
    return startOf(
      this.#whole,
      layout,
      [...parameters.subarray(layout.firstDecay, layout.firstBookTerm)].map(Math.exp),
    );
  }

  /** Once the work is spent every trial point counts as a poor one, which ends even a line search. */
  objectiveOn(events: Events, model: HawkesModel): Contest {
    const { centres, widths } = this.#startAt(model);
    const size = model.layout.features / USUAL_FEATURES;
    return (x, order, rival) => {
      if (order === 0 && this.meter.isSpent) return unevaluated(x);
      const at = hawkesLikelihood(events, { ...model, parameters: x }, order, rival);
      this.meter.spend((EVENT_WORK * at.rows + ZERO_WORK * at.zeros) * (order > 0 ? size : size / 2));
      const distances = x.map((entry, j) => (entry - centres[j]) / widths[j]);
      for (let j = 0; j < x.length; j++) {
        at.gradient[j] -= distances[j] / widths[j];
        at.hessian[j * (x.length + 1)] -= 1 / widths[j] ** 2;
      }
      return { ...at, value: at.value - dot(distances, distances) / 2 };
    };
  }

  /**
   * A baseline is a rate of its own, so it stays above zero: at zero a long silence puts a kink in the likelihood. And
   * no kernel may be slow enough to stand in for the time of day.
   */
  boundsOf(model: HawkesModel, isFree: Selector): Region {
    const { layout, parameters, background } = model;
    const bounds = within(parameters, (j) => (!isFree(j) ? 0 : j < layout.firstDecay ? Infinity : REACH));
    const { parameters: start, widths } = this.#startAt(model);
    for (let j = 0; j < layout.firstDecay; j += layout.features)
      bounds.lower[j] = Math.min(parameters[j], LEAST_BASELINE * start[j]);
    for (let j = layout.firstDecay; j < layout.firstBookTerm; j++) {
      const slowest = j < layout.betaIndex ? 1 / background.shape.longestMemory : leastBeta(background);
      bounds.lower[j] = Math.max(bounds.lower[j], Math.min(parameters[j], Math.log(slowest)));
    }
    const beta = layout.betaIndex;
    if (layout.hasPrice && isFree(beta))
      bounds.upper[beta] = Math.max(parameters[beta], Math.log(mostBeta(this.#whole)));
    const grainOf = (j: number): number => (j % layout.features < layout.firstPrice ? GRAIN : PRICE_GRAIN);
    return { ...bounds, grains: widths.map((width, j) => (j < layout.firstDecay ? grainOf(j) * width : 0)) };
  }

  *optimise(events: Events, model: HawkesModel, isFree: Selector, aim = finalAim(events)): Steps<Optimum> {
    const { layout, parameters, background } = model;
    const bounds = this.boundsOf(model, isFree);
    const objective = keepingDecaysApart(this.objectiveOn(events, model), layout);
    return {
      layout,
      background,
      ...(yield* climb(objective, parameters, bounds, aim, this.meter)),
    };
  }

  /**
   * A rough ascent from nothing, without price terms, in the logarithms of the weights. From a poor start, steps in the
   * weights themselves run into negative intensities and must be cut short, while these cannot.
   */
  *firstFit(
    background: Background,
    hasMechanics: boolean,
    decays: readonly number[],
    movesDecays: boolean,
  ): Steps<HawkesModel> {
    const events = excerptOf(this.#whole, ROUGH_ROWS);
    const layout = new ParameterLayout(events.types.length, decays.length, false, hasMechanics);
    const model = { layout, background, parameters: startOf(this.#whole, layout, decays).parameters };
    const isFree: Selector = (j) => movesDecays || !layout.isRate(j);
    const isLogged: Selector = (j) => j < layout.firstDecay;
    const unlogged = (x: Float64Array): Float64Array => x.map((entry, j) => (isLogged(j) ? Math.exp(entry) : entry));
    const plain = this.objectiveOn(events, model);
    const objective: Objective = (x, order) => {
      const slopes = x.map((entry, j) => (isLogged(j) ? Math.exp(entry) : 1));
      const { value, gradient, hessian } = plain(unlogged(x), order);
      for (let j = 0; j < x.length; j++) {
        gradient[j] *= slopes[j];
        for (let k = 0; k < x.length; k++) hessian[j * x.length + k] *= slopes[j] * slopes[k];
        // Of the chain rule's second term only the concave part is kept, with a little damping for weights near zero.
        if (isLogged(j)) hessian[j * (x.length + 1)] += Math.min(gradient[j], 0) - 0.1;
      }
      return { value, gradient, hessian };
    };
    const from = model.parameters.map((entry, j) => (isLogged(j) ? Math.log(entry) : entry));
    const { lower, upper } = this.boundsOf(model, isFree);
    for (const j of [...from.keys()].filter(isLogged)) [lower[j], upper[j]] = [from[j] - REACH, from[j] + REACH];
    const options = {
      lower,
      upper,
      tolerance: 5 * ROUGH_TOLERANCE,
      maxStep: 2,
      abandon: this.#abandon,
      meter: this.meter,
    };
    return { ...model, parameters: unlogged((yield* ascend(objective, from, options)).x) };
  }
}
