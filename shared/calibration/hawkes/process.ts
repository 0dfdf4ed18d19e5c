/** The state of Eq. 1 as it moves from one timestamp to the next. */
import type { Layout } from "./layout.ts";
import { fade, PositivePart } from "./positive-part.ts";

export class HawkesProcess {
  readonly layout: Layout;
  readonly rates: Float64Array;
  readonly weights: Float64Array;
  readonly z: Float64Array;
  /** Each entry's derivative in the logarithm of its decay. */
  readonly zPrime: Float64Array;
  /** The gap ahead, and each group's decay over it. */
  gap = 0;
  readonly factors: Float64Array;
  /** θ·z by group at the start of the gap, for the type last given to `focus`. */
  readonly terms: Float64Array;
  readonly positive: PositivePart;

  constructor(layout: Layout, parameters: Float64Array) {
    this.layout = layout;
    this.rates = layout.ratesOf(parameters);
    this.weights = layout.weightsOf(parameters);
    this.z = new Float64Array(layout.features).fill(1, 0, 1);
    this.zPrime = new Float64Array(layout.features);
    this.factors = new Float64Array(layout.groups).fill(1);
    this.terms = new Float64Array(layout.groups);
    this.positive = new PositivePart(this.rates);
  }

  lookAhead(gap: number): void {
    const { rates, factors } = this;
    this.gap = gap;
    for (let g = 1; g < rates.length; g++) factors[g] = fade(rates[g] * gap);
  }

  /** into ← θ·v by group */
  weigh(type: number, v: Float64Array, into: Float64Array): void {
    const { weights } = this;
    const { groupStarts } = this.layout;
    const row = type * v.length;
    for (let g = 0, k = 0; g < into.length; g++) {
      let sum = 0;
      for (const end = groupStarts[g + 1]; k < end; k++) sum += weights[row + k] * v[k];
      into[g] = sum;
    }
  }

  focus(type: number): void {
    this.weigh(type, this.z, this.terms);
  }

  /** ∫ (θ·z)₊ dt over the gap. It leaves the type in focus. */
  integral(type: number): number {
    const { terms, positive } = this;
    this.focus(type);
    positive.integrate(terms, this.gap, this.factors);
    let sum = 0;
    for (let g = 0; g < terms.length; g++) sum += terms[g] * positive.areas[g];
    return sum;
  }

  /** θ·z at the end of the gap, for the type in focus. */
  valueAhead(): number {
    const { terms, factors } = this;
    let sum = 0;
    for (let g = 0; g < terms.length; g++) sum += terms[g] * factors[g];
    return sum;
  }

  /** Moves to the end of the gap, where the types in `fired` occur and the mid-price moves. */
  advance(fired: number, midChange: number): void {
    const { z, zPrime, rates, factors, gap } = this;
    const { groupStarts, decays, types, hasPrice } = this.layout;
    for (let g = 1, k = 1; g < rates.length; g++) {
      const factor = factors[g];
      const elapsed = rates[g] * gap;
      for (const end = groupStarts[g + 1]; k < end; k++) {
        const isGone = Math.abs(z[k]) < 1e-100;
        zPrime[k] = isGone ? 0 : factor * (zPrime[k] - elapsed * z[k]);
        z[k] = isGone ? 0 : factor * z[k];
      }
    }
    for (let type = 0; type < types; type++) {
      if (((fired >> type) & 1) === 0) continue;
      for (let g = 1; g <= decays; g++) {
        z[groupStarts[g] + type] += rates[g];
        zPrime[groupStarts[g] + type] += rates[g];
      }
    }
    if (hasPrice && midChange !== 0) this.#move(midChange);
  }

  #move(dP: number): void {
    const { z, zPrime } = this;
    const beta = this.rates[this.layout.decays + 1];
    const trend = this.layout.firstPrice;
    z[trend] += Math.sqrt(beta) * dP;
    zPrime[trend] += 0.5 * Math.sqrt(beta) * dP;
    z[trend + 1] += 2 * beta * dP * dP;
    zPrime[trend + 1] += 2 * beta * dP * dP;
    z[trend + 2] = 2 * z[trend] * z[trend];
    zPrime[trend + 2] = 4 * z[trend] * zPrime[trend];
  }
}
