/**
 * The queues behind one side's best quote. Their orders cannot move the price, and each queue is an independent
 * immigration-death process, so none is simulated. One left with n orders is drawn when it is next needed:
 *
 *     Binomial(n, survival) + Poisson(fresh)
 *
 * where `survival` is exp(−∫ν) since it was left, and `fresh` the mean number of later arrivals still resting.
 *
 * Quotes advance one tick at a time, so the queues form a stack. Only its top is kept up to date: each other entry
 * stands as it did when it was covered, and catches up from the entry above when that is taken off. The bottom entry
 * stands for all the prices that no quote has reached.
 */
import type { Random } from "../numerics/random.ts";
import { binomial, poisson } from "../numerics/samplers.ts";

const ORDERS = 0;
const SURVIVAL = 1;
const FRESH = 2;
const ENTRY = 3;

export class HiddenQueues {
  private readonly entries: number[];
  private top = 0;

  constructor(saved: readonly number[]) {
    this.entries = [...saved];
    this.top = saved.length - ENTRY;
  }

  /** A side on which every queue is Poisson with the given mean. */
  static untouched = (mean: number): number[] => [0, 0, mean];

  save(): number[] {
    return this.entries.slice(0, this.top + ENTRY);
  }

  /** Lets a span of time pass, which an order survives with probability `survival` and which leaves `fresh` new ones. */
  age(survival: number, fresh: number): void {
    const { entries, top } = this;
    entries[top + SURVIVAL] *= survival;
    entries[top + FRESH] = entries[top + FRESH] * survival + fresh;
  }

  /** The best queue is outbid while it holds `orders`. */
  cover(orders: number): void {
    const { entries } = this;
    this.top += ENTRY;
    entries[this.top + ORDERS] = orders;
    entries[this.top + SURVIVAL] = 1;
    entries[this.top + FRESH] = 0;
  }

  /** Draws the size of the queue one tick further out, which may be 0. */
  reveal(random: Random): number {
    const { entries, top } = this;
    const survival = entries[top + SURVIVAL];
    const fresh = entries[top + FRESH];
    if (top > 0) {
      this.top -= ENTRY;
      this.age(survival, fresh);
    }
    return binomial(random, entries[top + ORDERS], survival) + poisson(random, fresh);
  }
}
