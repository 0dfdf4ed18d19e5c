/**
 * Between events θ·z is a sum of exponentials, f(s) = Σ c_g e^(−r_g s), with r₀ = 0. Eq. 1 takes its positive part, so
 * its integrals run only over the times where f > 0.
 */
import { decay } from "../../numerics/decay.ts";

/** f is smooth in ln s, so its sign is checked at times in this ratio. A shorter dip below zero is shallow too. */
const RATIO = 1.5;
const CHECKPOINTS = 100;
const NEWTON_STEPS = 2;

/** e^(−x), with what is too small to matter as zero: subnormal numbers are slow. */
export const fade = (x: number): number => (x < 40 ? decay(x) : 0);

export class PositivePart {
  /** ∫ e^(−rs) ds and ∫ rs·e^(−rs) ds for each group. `areas[0]` is the time for which f > 0. */
  readonly areas: Float64Array;
  readonly moments: Float64Array;
  /** Told of each zero of f, with e^(−rs) and |f′| there. */
  onZero?: (s: number, factors: Float64Array, steepness: number) => void;
  readonly #rates: Float64Array;
  readonly #lifetimes: Float64Array;
  readonly #checkpoints: Float64Array;
  readonly #checkedFactors: Float64Array;
  readonly #factors: Float64Array;

  constructor(rates: Float64Array) {
    const [groups, first] = [rates.length, 0.2 / Math.max(...rates)];
    this.#rates = rates;
    this.#lifetimes = rates.map((rate) => 1 / rate);
    this.#checkpoints = Float64Array.from({ length: CHECKPOINTS }, (_, m) => first * RATIO ** m);
    this.#checkedFactors = Float64Array.from({ length: CHECKPOINTS * groups }, (_, at) =>
      fade(rates[at % groups] * this.#checkpoints[Math.floor(at / groups)]),
    );
    this.areas = new Float64Array(groups);
    this.moments = new Float64Array(groups);
    this.#factors = new Float64Array(groups);
  }

  /** Over [0, length], where `ends` holds each e^(−r·length). */
  integrate(c: Float64Array, length: number, ends: Float64Array): void {
    const { areas, moments } = this;
    // biome-ignore format: f at both ends, and a bound below it
    let first = 0, last = 0, least = 0;
    for (let g = 0; g < c.length; g++) {
      first += c[g];
      last += c[g] * ends[g];
      least += c[g] < 0 ? c[g] : c[g] * ends[g];
    }
    areas[0] = 0;
    for (let g = 1; g < c.length; g++) areas[g] = moments[g] = first > 0 ? this.#lifetimes[g] : 0;
    if (least <= 0) this.#findZeros(c, length, first, last);
    if (last > 0) this.#bound(length, ends, 1);
  }

  /** Adds the primitives at an end (+1) or a start (−1) of a stretch where f > 0. */
  #bound(s: number, factors: Float64Array, sign: number): void {
    const { areas, moments } = this;
    const lifetimes = this.#lifetimes;
    areas[0] += sign * s;
    for (let g = 1; g < areas.length; g++) {
      areas[g] -= sign * factors[g] * lifetimes[g];
      moments[g] -= sign * factors[g] * (s + lifetimes[g]);
    }
  }

  #findZeros(c: Float64Array, length: number, first: number, last: number): void {
    const checkpoints = this.#checkpoints;
    const factors = this.#checkedFactors;
    let from = 0;
    let before = first;
    for (let m = 0; m < CHECKPOINTS && checkpoints[m] < length; m++) {
      let value = 0;
      for (let g = 0; g < c.length; g++) value += c[g] * factors[m * c.length + g];
      if (value > 0 !== before > 0) this.#cross(c, from, checkpoints[m], before, value);
      from = checkpoints[m];
      before = value;
    }
    if (last > 0 !== before > 0) this.#cross(c, from, length, before, last);
  }

  /** The secant's zero, refined by Newton's method. An error in it moves ∫f₊ only by its square. */
  #cross(c: Float64Array, from: number, to: number, before: number, after: number): void {
    const rates = this.#rates;
    const factors = this.#factors;
    let s = from + ((to - from) * before) / (before - after);
    for (let step = 0; ; step++) {
      let value = 0;
      let slope = 0;
      for (let g = 0; g < c.length; g++) {
        factors[g] = fade(rates[g] * s);
        value += c[g] * factors[g];
        slope -= rates[g] * c[g] * factors[g];
      }
      if (step === NEWTON_STEPS) break;
      s = Math.min(Math.max(s - (value / slope || 0), from), to);
    }
    this.#bound(s, factors, before > 0 ? 1 : -1);
    this.onZero?.(s, factors, Math.abs(before - after) / (to - from));
  }
}
