/** The work of a fit, counted in units of about a nanosecond. */
import { LimitError } from "../../errors.ts";
import type { Likelihood } from "./likelihood.ts";

/** Hessians that a usual fit needs on all its rows, starts and null model included. */
const USUAL_PASSES = 8;

const censoredCounts = new WeakMap<object, number>();

function costOf({ problem, family, predictors, smooths, size }: Likelihood, order: number): number {
  const { y, censored } = problem;
  if (censored && !censoredCounts.has(censored)) censoredCounts.set(censored, censored.filter(Boolean).length);
  const tails = (censored ? (censoredCounts.get(censored) as number) : 0) * (family.freeShape && order > 0 ? 900 : 300);
  const dense = predictors.reduce((sum, { matrix }) => sum + matrix.columnCount, 0);
  const sparse = 5 * smooths.length;
  const linear = (family.freeShape ? 150 : 80) + 3 * (dense + sparse);
  if (order < 2) return tails + y.length * linear;
  return tails + y.length * (linear + 0.12 * dense * dense + 2 * sparse * (dense + sparse)) + 0.4 * size ** 3;
}

export class Budget {
  private readonly limit: number;
  private spent = 0;

  constructor(limit: number) {
    this.limit = limit;
  }

  get isSpent(): boolean {
    return this.spent > this.limit;
  }

  /** A budget of its own for side work, which must not fail because the main work was hard. */
  share(fraction: number): Budget {
    return new Budget(fraction * this.limit);
  }

  spend(likelihood: Likelihood, order: number): void {
    this.spent += costOf(likelihood, order);
  }

  spendOnInverse({ size }: Likelihood): void {
    this.spent += 1.5 * size ** 3;
  }

  /** Refuses fits that would run out of work even if they went well. */
  admit(likelihoods: readonly Likelihood[]): void {
    const passes = ({ smooths }: Likelihood): number => USUAL_PASSES * (smooths.length > 0 ? 3 : 1);
    const needed = likelihoods.reduce((sum, likelihood) => sum + passes(likelihood) * costOf(likelihood, 2), 0);
    if (needed <= this.limit) return;
    throw new LimitError(
      "work",
      `This fit needs about ${needed.toPrecision(2)} units of work, and the limit is ${this.limit.toPrecision(2)}. ` +
        "Use fewer rows, terms or families, or run it in your own process with ebb/local.",
    );
  }
}
