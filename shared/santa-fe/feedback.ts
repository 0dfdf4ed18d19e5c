/** The cancellation rate of Eq. 4, ν = ν₀ + α_K R² with R = ∫√(2β) e^(−β(t − s)) dP, and its toll on the hidden queues. */
import { decay } from "../numerics/decay.ts";
import type { HiddenQueues } from "./hidden-queues.ts";
import { burnInOf, type SantaFeModel } from "./model.ts";

export interface FeedbackState {
  readonly time: number;
  readonly trend: number;
  readonly alphaK: number;
}

/** A step of at most this over ν + 2β keeps the quadrature's relative error near 10⁻⁹. */
const STEP = 0.5;
/** Feedback that would cancel a smaller share of the orders than this, over all its life, is spent. */
const SPENT = 1e-12;

export class Feedback {
  /** When the trend and the hidden queues were last brought up to date. */
  time: number;
  /** R at that time. */
  trend: number;
  alphaK: number;
  private readonly model: SantaFeModel;
  private readonly bids: HiddenQueues;
  private readonly asks: HiddenQueues;

  constructor(model: SantaFeModel, bids: HiddenQueues, asks: HiddenQueues, saved?: FeedbackState) {
    this.time = saved?.time ?? -burnInOf(model);
    this.trend = saved?.trend ?? 0;
    this.alphaK = saved?.alphaK ?? 0;
    this.model = model;
    this.bids = bids;
    this.asks = asks;
  }

  save(): FeedbackState {
    return { time: this.time, trend: this.trend, alphaK: this.alphaK };
  }

  rate(): number {
    return this.model.nu0 + this.alphaK * this.trend * this.trend;
  }

  rateAt(time: number): number {
    return this.model.nu0 + this.alphaK * this.trend * this.trend * decay(2 * this.model.beta * (time - this.time));
  }

  kick(priceChange: number): void {
    this.trend += Math.sqrt(2 * this.model.beta) * priceChange;
  }

  /** Moves on to `time`, with no price change in between. Returns the work done. */
  settle(time: number): number {
    const { nu0, beta } = this.model;
    let work = 1;
    let span = time - this.time;
    for (let longest = STEP / (this.rate() + 2 * beta); span > longest; longest = STEP / (this.rate() + 2 * beta)) {
      if (this.rate() - nu0 < SPENT * beta) {
        this.coast(span);
        span = 0;
      } else {
        this.step(longest);
        span -= longest;
      }
      work++;
    }
    this.step(span);
    this.time = time;
    return work;
  }

  /** With ν constant, the ageing has a closed form. */
  private coast(span: number): void {
    const { lambda, nu0, beta } = this.model;
    const loss = -Math.expm1(-nu0 * span);
    this.trend *= decay(beta * span);
    this.bids.age(1 - loss, (lambda / nu0) * loss);
    this.asks.age(1 - loss, (lambda / nu0) * loss);
  }

  /**
   * An order that arrives at s is still there at the step's end with probability f(s) = exp(−∫ₛʰ ν), so λ∫f are left.
   * Since f′ = νf, Hermite's two-point rule with three derivatives needs no further value of f.
   */
  private step(h: number): void {
    const { lambda, nu0, beta } = this.model;
    const gamma = 2 * beta;
    const excess0 = this.alphaK * this.trend * this.trend;
    this.trend *= decay(beta * h);
    const excess1 = this.alphaK * this.trend * this.trend;
    const survival = decay(nu0 * h + (excess0 - excess1) / gamma);
    const atStart = hermiteEnd((nu0 + excess0) * h, excess0 * h, gamma * h);
    const atEnd = hermiteEnd(-(nu0 + excess1) * h, -excess1 * h, -gamma * h);
    const fresh = lambda * h * (survival * atStart + atEnd);
    this.bids.age(survival, fresh);
    this.asks.age(survival, fresh);
  }
}

/** (f/2 + 3f′/28 + f″/84 + f‴/1680)/f at one end of a unit step, where ν′ = −γ·excess. */
function hermiteEnd(nu: number, excess: number, gamma: number): number {
  const slope = -gamma * excess;
  const second = nu * nu + slope;
  const third = nu * second + slope * (2 * nu - gamma);
  return 1 / 2 + (3 / 28) * nu + (1 / 84) * second + (1 / 1680) * third;
}
