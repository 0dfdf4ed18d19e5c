import { type Complex, complex } from "./complex.ts";

/** The usual number of transforms that one inversion asks for. */
export const USUAL_TERMS = 38;
const MAX_TERMS = 1000;

const TOLERANCE = 1e-11;

/** The mean of the later partial sums, with binomial weights: Euler's limit of an alternating series. */
function eulerLimit(partialSums: readonly number[]): number {
  const means = partialSums.slice(-Math.min(24, Math.ceil(0.6 * partialSums.length)));
  for (let count = means.length - 1; count > 0; count--) {
    for (let i = 0; i < count; i++) means[i] = (means[i] + means[i + 1]) / 2;
  }
  return means[0];
}

class Series {
  readonly #partialSums: number[] = [];
  #largestTerm = 0;
  #quietTerms = 0;
  limit = 0;

  add(term: number): void {
    this.#partialSums.push((this.#partialSums.at(-1) ?? 0) + term);
    this.#largestTerm = Math.max(this.#largestTerm, Math.abs(term));
    const limit = eulerLimit(this.#partialSums);
    const isQuiet = Math.abs(limit - this.limit) <= TOLERANCE * Math.abs(limit) + 1e-15 * this.#largestTerm;
    this.#quietTerms = isQuiet ? this.#quietTerms + 1 : 0;
    this.limit = limit;
  }

  get hasSettled(): boolean {
    return this.#quietTerms >= 2;
  }
}

export interface Contour {
  /** The real part of s, less the margin that keeps later times from aliasing. */
  readonly tilt: number;
  /** How far back from the wanted time the functions are worth counting. */
  readonly span: number;
}

/**
 * Inverts Laplace transforms by the trapezoid rule on a vertical line, with Euler summation (Abate and Whitt, 1995).
 * `integrands` gives e^(st)·f̂(s) of each function at the wanted time t. The result is undefined if the
 * series do not settle within about the terms that can be afforded.
 */
export function invertLaplace(
  integrands: (s: Complex) => readonly Complex[],
  { tilt, span }: Contour,
  affordableTerms: number,
): number[] | undefined {
  const series: Series[] = [];
  for (let k = 0; k === 0 || !series.every(({ hasSettled }) => hasSettled); k++) {
    // Finishing a little over the budget is better than wasting it all.
    if (k > Math.min(MAX_TERMS, affordableTerms + USUAL_TERMS / 2)) return undefined;
    integrands(complex(tilt + 12 / span, (k * Math.PI) / span)).forEach(({ re }, i) => {
      series[i] ??= new Series();
      series[i].add(re / (k === 0 ? 2 * span : span));
    });
  }
  return series.map(({ limit }) => limit);
}
