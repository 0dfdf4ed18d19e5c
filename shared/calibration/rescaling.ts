/**
 * The time-rescaling theorem: if a model's intensity λ is right, the integrals of λ from each event to the next are
 * independent draws of Exp(1), whatever came before. So u = 1 − e^(−∫λ) is uniform, and nothing in the past foretells it.
 */
import { twoSidedP } from "../numerics/test-distributions.ts";
import { Table, textColumn } from "../table/table.ts";

export const testNames = ["uniformity", "independence", "state", "sizes"] as const;

export interface FitTest {
  readonly process: string;
  readonly test: (typeof testNames)[number];
  readonly events: number;
  /** Kolmogorov's distance for `uniformity`, and a correlation for the others. */
  readonly statistic: number;
  readonly pValue: number;
}

/** The distance is read at the edges of these bins, which costs no sort and errs by less than a bin's width. */
const BINS = 2 ** 14;
const PLOTTED = [0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.975, 0.99];

/** P(D > distance) for the Kolmogorov-Smirnov distance of `count` draws, with Stephens's correction for small samples. */
export function kolmogorovSurvival(distance: number, count: number): number {
  const x = distance * (Math.sqrt(count) + 0.12 + 0.11 / Math.sqrt(count));
  if (!(x > 0.2)) return 1;
  let sum = 0;
  for (let k = 30; k >= 1; k--) sum = Math.exp(-2 * (k * x) ** 2) - sum;
  return Math.min(1, 2 * sum);
}

/** Pearson's correlation of a stream of pairs, by Welford's updates. */
export class Correlation {
  #count = 0;
  #meanX = 0;
  #meanY = 0;
  #xx = 0;
  #xy = 0;
  #yy = 0;

  add(x: number, y: number): void {
    const [dx, dy] = [x - this.#meanX, y - this.#meanY];
    this.#meanX += dx / ++this.#count;
    this.#meanY += dy / this.#count;
    this.#xx += dx * (x - this.#meanX);
    this.#xy += dx * (y - this.#meanY);
    this.#yy += dy * (y - this.#meanY);
  }

  /** The test that it is zero, unless one of the two never varied. */
  tests(process: string, test: FitTest["test"]): FitTest[] {
    const statistic = this.#xy / Math.sqrt(this.#xx * this.#yy);
    if (!Number.isFinite(statistic)) return [];
    return [{ process, test, events: this.#count, statistic, pValue: twoSidedP(statistic * Math.sqrt(this.#count)) }];
  }
}

/** The rescaled times of one kind of event. */
export class Residuals {
  readonly process: string;
  /** ∫λ since the last event. The caller adds to it. */
  compensator = 0;
  count = 0;
  readonly #histogram = new Uint32Array(BINS);
  readonly #withPrevious = new Correlation();
  readonly #withState = new Correlation();
  #previous = 0;
  #state = 0;

  constructor(process: string) {
    this.process = process;
  }

  /** `state` is the spread or queue that the event leaves, which must say nothing of the next residual. */
  event(state: number): void {
    const u = -Math.expm1(-this.compensator);
    this.#histogram[Math.min(BINS - 1, Math.floor(u * BINS))]++;
    if (this.count++ > 0) {
      this.#withPrevious.add(this.#previous, u);
      this.#withState.add(this.#state, u);
    }
    this.#previous = u;
    this.#state = state;
    this.compensator = 0;
  }

  /** The share of residuals below the upper edge of each bin. */
  distribution(): Float64Array {
    const shares = new Float64Array(BINS);
    for (let bin = 0, below = 0; bin < BINS; bin++) {
      below += this.#histogram[bin];
      shares[bin] = below / this.count;
    }
    return shares;
  }

  tests(): FitTest[] {
    const { process, count } = this;
    if (count === 0) return [];
    const statistic = this.distribution().reduce(
      (most, share, bin) => Math.max(most, Math.abs(share - (bin + 1) / BINS)),
      0,
    );
    return [
      { process, test: "uniformity", events: count, statistic, pValue: kolmogorovSurvival(statistic, count) },
      ...this.#withPrevious.tests(process, "independence"),
      ...this.#withState.tests(process, "state"),
    ];
  }
}

/** A P-P plot: under the model, `observed` equals `expected`. */
export function residualTable(processes: readonly Residuals[]): Table {
  return Table.of({
    process: textColumn(processes.flatMap(({ process }) => PLOTTED.map(() => process))),
    expected: processes.flatMap(() => PLOTTED),
    observed: processes.flatMap((residuals) => {
      const shares = residuals.distribution();
      return PLOTTED.map((probability) => shares[Math.round(probability * BINS) - 1]);
    }),
  });
}
