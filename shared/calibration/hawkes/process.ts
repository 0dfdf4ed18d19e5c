/** The state of Eq. 1 as it moves from one timestamp to the next. A prime is a derivative in the logarithm of a decay. */

import { BookState } from "../events/book-state.ts";
import type { Events } from "../events/events.ts";
import type { Background } from "./background.ts";
import type { ParameterLayout } from "./layout.ts";
import { placeOf, ROW, Workspace } from "./workspace.ts";

export interface HawkesModel {
  readonly layout: ParameterLayout;
  readonly parameters: Float64Array;
  readonly background: Background;
}

const workspaceFor = (layout: ParameterLayout): Workspace =>
  new Workspace(layout, layout.bookTerms, layout.ownParameters);

/** Qᵢ of each type, as the book changes. */
export class QueueFactors {
  readonly book: BookState;
  readonly #kernels: Workspace["kernels"];
  readonly #values: Float64Array;
  readonly #exponents: Float64Array;

  constructor({ layout, parameters, background }: HawkesModel, space = workspaceFor(layout)) {
    this.book = new BookState(background.book, space.doubles("BOOK"));
    this.#kernels = space.kernels;
    this.#values = space.doubles("QUEUES");
    this.#exponents = space.doubles("EXPONENTS");
    const kappas = space.doubles("KAPPAS");
    for (let type = 0; type < layout.types; type++) {
      for (let k = 0; k < layout.bookTerms; k++)
        kappas[ROW * k + placeOf(type)] = parameters[layout.bookTermOf(type, k)];
    }
  }

  factorOf(type: number): number {
    return this.#values[placeOf(type)];
  }

  /** κᵢ·m */
  exponentOf(type: number): number {
    return this.#exponents[placeOf(type)];
  }

  see(fired: number, bidQueue: number, askQueue: number, midChange: number, spread: number): void {
    this.book.see(fired, bidQueue, askQueue, midChange, spread);
    this.#kernels.weighQueues(bidQueue, askQueue);
  }

  seeRow({ fired, bidQueues, askQueues, midChanges, spreads }: Events, row: number): void {
    this.see(fired[row], bidQueues[row], askQueues[row], midChanges[row], spreads[row]);
  }
}

export class HawkesProcess {
  readonly layout: ParameterLayout;
  readonly space: Workspace;
  readonly z: Float64Array;
  readonly queues: QueueFactors;
  /** The gap ahead. */
  gap = 0;
  readonly #kernels: Workspace["kernels"];
  readonly #shape: Background["shape"];
  readonly #rates: Float64Array;
  readonly #factors: Float64Array;
  readonly #values: Float64Array;
  readonly #integrals: Float64Array;
  readonly #areas: Float64Array;
  #trendPrime = 0;

  constructor(model: HawkesModel) {
    const { layout, parameters, background } = model;
    const [space, rates] = [workspaceFor(layout), layout.ratesOf(parameters)];
    this.layout = layout;
    this.space = space;
    this.z = space.doubles("Z");
    this.queues = new QueueFactors(model, space);
    this.#kernels = space.kernels;
    this.#shape = background.shape;
    this.#rates = rates;
    this.#factors = space.doubles("FACTORS");
    this.#values = space.doubles("VALUES");
    this.#integrals = space.doubles("INTEGRALS");
    this.#areas = space.doubles("AREAS");

    space.doubles("RATES").set(rates);
    space.doubles("LIFETIMES").set(rates.map((rate) => (rate > 0 ? 1 / rate : 0)));
    space.integers("SLOWEST_FIRST").set([...rates.keys()].sort((g, h) => rates[g] - rates[h]));
    const weights = space.doubles("WEIGHTS");
    for (let type = 0; type < layout.types; type++) {
      for (let k = 0; k < layout.features; k++)
        weights[ROW * k + placeOf(type)] = layout.signOf(type, k) * parameters[layout.weightOf(type, k)];
    }
    space.kernels.tabulate(Math.max(...rates));
    space.kernels.raiseFeature(0, 0, 1, 0);
  }

  /** Holds the baseline at its mean between two times of day. */
  setClock(from: number, to: number): void {
    const first = this.#shape.at(from);
    const level = first === this.#shape.at(to) ? first : this.#shape.integral(from, to) / (to - from);
    if (level !== this.z[0]) this.#kernels.raiseFeature(0, 0, level - this.z[0], 0);
  }

  /** Looks over the gap that ends at a row. */
  approach({ times }: Events, row: number): void {
    const from = times[Math.max(row - 1, 0)];
    this.setClock(from, times[row]);
    this.lookAhead(times[row] - from);
  }

  /** Takes in that row's events and the book that they leave. */
  pass(events: Events, row: number): void {
    this.advance(events.fired[row], events.midChanges[row]);
    this.queues.seeRow(events, row);
  }

  lookAhead(gap: number): void {
    this.gap = gap;
    this.#kernels.lookAhead(gap);
  }

  /** θ·z at the end of the gap. */
  valueAhead(type: number): number {
    return this.#values[placeOf(type)];
  }

  /** The most that Σλᵢ can be before the next event. */
  rateBound(): number {
    return this.#kernels.rateBound();
  }

  /** Σ∫λᵢ dt over the gap. The zeros of θ·z add so many `copies` of their curvature to the workspace's products. */
  integrate(copies = 0): number {
    return this.#kernels.integrateGap(this.gap, copies);
  }

  /** After `integrate`: ∫λᵢ dt */
  integralOf(type: number): number {
    return this.#integrals[placeOf(type)];
  }

  /** After `integrate`: the time for which θ·z is not above zero. */
  silenceOf(type: number): number {
    return this.gap - this.#areas[placeOf(type)];
  }

  /** Moves to the end of the gap, where the types in `fired` occur and the mid-price moves. */
  advance(fired: number, midChange: number): void {
    const { decays, hasPrice, firstPrice } = this.layout;
    if (hasPrice) {
      const lost = this.#rates[decays + 1] * this.gap * this.z[firstPrice];
      this.#trendPrime = this.#factors[decays + 1] * (this.#trendPrime - lost);
    }
    this.#kernels.advanceProcess(this.gap, fired);
    if (hasPrice && midChange !== 0) this.#move(midChange);
  }

  /** √β·R rises by √β·dP, 2βΣ² by 2β·dP², and 2βR² stays twice the square of the first. */
  #move(dP: number): void {
    const { decays, firstPrice } = this.layout;
    const kernels = this.#kernels;
    const step = Math.sqrt(this.#rates[decays + 1]) * dP;
    const trend = this.z[firstPrice];
    const product = trend * this.#trendPrime;
    this.#trendPrime += step / 2;
    kernels.raiseFeature(decays + 1, firstPrice, step, step / 2);
    kernels.raiseFeature(decays + 2, firstPrice + 1, 2 * step * step, 2 * step * step);
    const squarePrime = 4 * ((trend + step) * this.#trendPrime - product);
    kernels.raiseFeature(decays + 2, firstPrice + 2, 2 * step * (2 * trend + step), squarePrime);
  }
}
