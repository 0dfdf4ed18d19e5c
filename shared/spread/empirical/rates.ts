/** The empirical model's hazards in one state of its memory, and the next change that they lead to. */
import type { Random } from "../../numerics/random.ts";
import { exponential } from "../../numerics/samplers.ts";
import { covariateNames, covariatesOf, LOG_WAIT, logSeconds, type Memory } from "./memory.ts";
import { type Hazard, type Hazards, type Move, type Side, sideOf, standardised } from "./model.ts";

export const MOST_SPLINES = 8;
/** No posted coefficients can make a rate infinite. */
const GREATEST_LOG_RATE = 30;

/** One hazard at one value of the covariates. */
class HazardCurve {
  readonly #predictors = new Float64Array(MOST_SPLINES + 1);
  #hazard!: Hazard;

  set(hazard: Hazard, covariates: Float64Array): this {
    this.#hazard = hazard;
    for (let k = 0; k < hazard.effects.length; k++) {
      const effects = hazard.effects[k];
      let sum = 0;
      for (let c = 0; c < effects.length; c++) sum += effects[c] * covariates[c];
      this.#predictors[k] = sum;
    }
    return this;
  }

  rate(bin: number): number {
    const position = this.#hazard.positions[bin];
    const k = position | 0;
    const effect = this.#predictors[k] + (position - k) * (this.#predictors[k + 1] - this.#predictors[k]);
    return Math.exp(Math.min(this.#hazard.baseline[bin] + effect, GREATEST_LOG_RATE));
  }

  /** ∫h from 0 to `to`. */
  integral(to: number): number {
    const { edges } = this.#hazard;
    for (let bin = 0, from = 0, sum = 0; ; from = edges[bin++]) {
      if (bin === edges.length || to <= edges[bin]) return sum + this.rate(bin) * (to - from);
      sum += this.rate(bin) * (edges[bin] - from);
    }
  }

  /** Where that integral reaches `area`. */
  inverse(area: number): number {
    const { edges } = this.#hazard;
    for (let bin = 0, from = 0, left = area; ; from = edges[bin++]) {
      const rate = this.rate(bin);
      if (bin === edges.length || left <= rate * (edges[bin] - from)) return from + left / rate;
      left -= rate * (edges[bin] - from);
    }
  }
}

export class EmpiricalRates {
  readonly opening = new HazardCurve();
  /** It does not apply at a spread of one tick. */
  readonly closing = new HazardCurve();
  readonly #size = new HazardCurve();
  readonly #covariates = new Float64Array(covariateNames.length);
  readonly #fitted: Hazards;
  readonly #memory: Memory;

  /** `refresh` must follow each change of `memory`. */
  constructor(fitted: Hazards, memory: Memory) {
    this.#fitted = fitted;
    this.#memory = memory;
  }

  get #moves(): Record<Side, Move> {
    return this.#fitted.after[sideOf(this.#memory.jump)];
  }

  refresh(): void {
    const x = this.#covariates;
    covariatesOf(this.#memory, x);
    for (let c = 0; c < LOG_WAIT; c++) x[c] = standardised(x[c], this.#fitted.covariates[c]);
    this.opening.set(this.#moves.opening.wait, x);
    this.closing.set(this.#moves.closing.wait, x);
  }

  /** λ⁺ = min(h, μ) + α(h − μ)₊, for the fitted hazard h and the quiet rate μ. */
  openingRate(bin: number, alpha: number): number {
    const rate = this.opening.rate(bin);
    return rate + (alpha - 1) * Math.max(rate - this.#fitted.quietRate, 0);
  }

  /** The seconds from the last change to the next, given that `elapsed` have passed, and the side of that change. */
  drawChange(random: Random, alpha: number, elapsed: number): { wait: number; side: Side } {
    const { edges } = this.#moves.opening.wait;
    const { clock } = this.#fitted;
    let from = clock > 0 ? clock * Math.floor(elapsed / clock) : elapsed;
    let bin = 0;
    while (bin < edges.length && edges[bin] <= from) bin++;
    for (let left = exponential(random); ; from = edges[bin++]) {
      const opening = this.openingRate(bin, alpha);
      const total = opening + (this.#memory.spread > 1 ? this.closing.rate(bin) : 0);
      if (bin === edges.length || left <= total * (edges[bin] - from)) {
        const wait = from + left / total;
        const side = random() * total < opening ? "opening" : "closing";
        return { wait: clock > 0 ? clock * Math.ceil(wait / clock) : wait, side };
      }
      left -= total * (edges[bin] - from);
    }
  }

  /** In ticks, and negative for a closing. It is known to be of more than `passed` ticks. */
  drawJump(random: Random, side: Side, wait: number, passed = 0): number {
    const { covariates, widestSpread } = this.#fitted;
    const { spread } = this.#memory;
    this.#covariates[LOG_WAIT] = standardised(logSeconds(wait), covariates[LOG_WAIT]);
    const ticks = this.#drawTicks(random, this.#moves[side], passed);
    if (side === "opening") return ticks;
    // The data say nothing of spreads wider than they held. There closings grow in proportion, as in Eq. 13.
    return -Math.min(Math.round(ticks * Math.max(spread / widestSpread, 1)), spread - 1);
  }

  #drawTicks(random: Random, { size, undo }: Move, passed: number): number {
    const x = this.#covariates;
    // The other sizes are ranked without the one that would undo the last jump.
    const undoing = undo ? Math.abs(this.#memory.jump) : Infinity;
    const passedRanks = passed < undoing ? passed : passed - 1;
    const passedArea = passedRanks > 0 ? this.#size.set(size, x).integral(passedRanks) : 0;
    if (undo && passed < undoing) {
      // To undo has the odds eʰ − 1, and they grow as other sizes are ruled out.
      const odds = Math.expm1(this.#size.set(undo, x).rate(0)) * Math.exp(passedArea);
      if (random() * (1 + odds) >= 1) return undoing;
    }
    const reached = this.#size.set(size, x).inverse(passedArea + exponential(random));
    const rank = Math.max(Math.ceil(reached), passedRanks + 1);
    return Math.min(rank < undoing ? rank : rank + 1, this.#fitted.largestJump);
  }
}
