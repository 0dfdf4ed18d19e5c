/** The cancellation rate of Eq. 4, ν = ν₀ + α_K R² with R = ∫√(2β) e^(−β(t − s)) dP, and its toll on the hidden queues. */
import { decay, shortDecay } from "../numerics/decay.ts";
import type { HiddenQueues } from "./hidden-queues.ts";
import { burnInOf, type SantaFeModel } from "./model.ts";

export interface FeedbackState {
  readonly time: number;
  readonly trend: number;
  readonly alphaK: number;
  readonly ceiling: number;
}

/** A step of at most this over ν + 2β keeps the quadrature's relative error near 10⁻⁹. */
const STEP = 0.5;
/** Feedback that would cancel a smaller share of the orders than this, over all its life, is spent. */
const SPENT = 1e-12;

export class Feedback {
  // Each number starts as NaN, so that V8 keeps it as a double and does not box it anew at every change.
  /** When the trend and the hidden queues were last brought up to date. */
  time = Number.NaN;
  /** R at that time. */
  trend = Number.NaN;
  alphaK = Number.NaN;
  /** ν when it was last worked out. It only falls until the price moves, so this bounds it. */
  ceiling = Number.NaN;
  /** The length of the next `step`. As an argument, it would be boxed on every call. */
  private h = Number.NaN;
  private readonly lambda: number = Number.NaN;
  private readonly nu0: number = Number.NaN;
  private readonly beta: number = Number.NaN;
  private readonly bids: HiddenQueues;
  private readonly asks: HiddenQueues;

  constructor(model: SantaFeModel, [bids, asks]: readonly HiddenQueues[], saved?: FeedbackState) {
    this.time = saved?.time ?? -burnInOf(model);
    this.trend = saved?.trend ?? 0;
    this.alphaK = saved?.alphaK ?? 0;
    this.ceiling = saved?.ceiling ?? model.nu0;
    this.lambda = model.lambda;
    this.nu0 = model.nu0;
    this.beta = model.beta;
    this.bids = bids;
    this.asks = asks;
  }

  save(): FeedbackState {
    return { time: this.time, trend: this.trend, alphaK: this.alphaK, ceiling: this.ceiling };
  }

  /** ν − ν₀ at `time`. */
  private get excess(): number {
    return this.alphaK * this.trend * this.trend;
  }

  /** Whether u, on (−ceiling·bids, ceiling·asks), lies in the part around 0 by which that overstates ν at `time`. */
  thins(time: number, u: number, bids: number, asks: number): boolean {
    const age = 2 * this.beta * (time - this.time);
    // As 1 − e^(−age) ≤ age, most draws are settled without the exponential.
    if (Math.abs(u) >= (this.ceiling - this.nu0) * age * (bids + asks)) return false;
    const before = this.ceiling;
    this.ceiling = this.nu0 + this.excess * decay(age);
    return Math.abs(u) < (before - this.ceiling) * (u < 0 ? bids : asks);
  }

  kick(priceChange: number): void {
    this.trend += Math.sqrt(2 * this.beta) * priceChange;
    this.ceiling = this.nu0 + this.excess;
  }

  /** Moves on to `time`, with no price change in between. Returns the work done. */
  settle(time: number): number {
    const span = time - this.time;
    this.time = time;
    if (span * (this.nu0 + this.excess + 2 * this.beta) > STEP) return this.stride(span);
    this.h = span;
    this.step();
    return 1;
  }

  private stride(span: number): number {
    let steps = 0;
    for (let left = span; left > 0; steps++) {
      if (this.excess < SPENT * this.beta) return steps + this.coast(left);
      this.h = Math.min(left, STEP / (this.nu0 + this.excess + 2 * this.beta));
      this.step();
      left -= this.h;
    }
    return steps;
  }

  /** With ν constant, the ageing has a closed form. */
  private coast(span: number): number {
    const { lambda, nu0, beta } = this;
    const loss = -Math.expm1(-nu0 * span);
    this.trend *= decay(beta * span);
    this.bids.age(1 - loss, (lambda / nu0) * loss);
    this.asks.age(1 - loss, (lambda / nu0) * loss);
    return 1;
  }

  /**
   * An order that arrives at s is still there at the step's end with probability f(s) = exp(−∫ₛʰ ν), so λ∫f are left.
   * Since f′ = νf, Hermite's two-point rule with three derivatives needs no further value of f.
   */
  private step(): void {
    const { h, lambda, nu0, beta } = this;
    const gamma = 2 * beta;
    const excess0 = this.excess;
    this.trend *= shortDecay(beta * h);
    const excess1 = this.excess;
    const survival = shortDecay(nu0 * h + (excess0 - excess1) * (1 / gamma));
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
