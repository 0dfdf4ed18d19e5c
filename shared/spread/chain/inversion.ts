import { type Complex, complex, over } from "./complex.ts";

/** The usual number of transforms that one inversion asks for. */
export const USUAL_TERMS = 24;
/** By how much a contour usually lies past its tilt, times its span. */
export const USUAL_MARGIN = 12;
const MAX_TERMS = 1000;

const LEAST_ERROR = 1e-10;
/** Of the largest term: what rounding leaves in the sum. */
const ROUNDING = 1e-14;
/** Where large terms cancel, estimates that wander within this relative band have met the noise of the transforms. */
const NOISE_BAND = 3e-8;
const WANDERING_TERMS = 5;
/** Higher orders would only amplify rounding. */
const MOST_COLUMNS = 21;

/** The limit of a series by Wynn's ε algorithm, which gives the Padé approximants of de Hoog, Knight and Stokes. */
class Series {
  /** The last diagonal of the table, from the partial sum on. Its even columns are estimates. */
  #diagonal: Complex[] = [];
  #largestTerm = 0;
  #quietTerms = 0;
  readonly #limits: number[] = [];
  readonly #tolerance: number;
  limit = 0;

  constructor(tolerance: number) {
    this.#tolerance = tolerance;
  }

  add(term: Complex): void {
    const before = this.#diagonal;
    const [sum = complex(0)] = before;
    const diagonal = [complex(sum.re + term.re, sum.im + term.im)];
    for (let column = 0; column < Math.min(before.length, MOST_COLUMNS - 1); column++) {
      const step = over(
        complex(1),
        complex(diagonal[column].re - before[column].re, diagonal[column].im - before[column].im),
      );
      if (!Number.isFinite(step.re + step.im)) break;
      const base = before[column - 1] ?? complex(0);
      diagonal.push(complex(base.re + step.re, base.im + step.im));
    }
    this.#diagonal = diagonal;
    this.#largestTerm = Math.max(this.#largestTerm, Math.hypot(term.re, term.im));
    const limit = diagonal[(diagonal.length - 1) & ~1].re;
    const isQuiet = Math.abs(limit - this.limit) <= this.#tolerance * Math.abs(limit) + ROUNDING * this.#largestTerm;
    this.#quietTerms = isQuiet ? this.#quietTerms + 1 : 0;
    this.limit = limit;
    this.#limits.push(limit);
  }

  get hasSettled(): boolean {
    const last = this.#limits.slice(-WANDERING_TERMS);
    const band = last.length < WANDERING_TERMS ? Infinity : Math.max(...last) - Math.min(...last);
    return this.#quietTerms >= 2 || band < Math.min(NOISE_BAND * Math.abs(this.limit), LEAST_ERROR * this.#largestTerm);
  }
}

export interface Contour {
  /** The real part of s, less the margin that keeps later times from aliasing. */
  readonly tilt: number;
  /** How far back from the wanted time the functions are worth counting. */
  readonly span: number;
  /** Of the answer. The margin amplifies the transforms' rounding, so it should be no finer than they merit. */
  readonly tolerance: number;
}

/** For transforms with this relative error. */
export const toleranceFor = (error: number): number => Math.max(error / 100, LEAST_ERROR);

/**
 * Inverts Laplace transforms by the trapezoid rule on a vertical line (Abate and Whitt, 1995). `integrands` gives
 * e^(st)·f̂(s) of each function at the wanted time t. The result is undefined if the series do not settle within about
 * the terms that can be afforded.
 */
export function invertLaplace(
  integrands: (s: Complex) => readonly Complex[],
  { tilt, span, tolerance }: Contour,
  affordableTerms: number,
): number[] | undefined {
  const margin = (1 - Math.log(tolerance)) / 2;
  const series: Series[] = [];
  // Each series is summed in units of its first term, since the table squares numbers that may be 1e-300.
  let units: number[] | undefined;
  for (let k = 0; k === 0 || !series.every(({ hasSettled }) => hasSettled); k++) {
    // Finishing a little over the budget is better than wasting it all.
    if (k > Math.min(MAX_TERMS, affordableTerms + USUAL_TERMS / 2)) return undefined;
    const terms = integrands(complex(tilt + margin / span, (k * Math.PI) / span));
    if (terms.some(({ re, im }) => !Number.isFinite(re + im))) return undefined;
    units ??= terms.map(({ re }) => Math.abs(re) || 1);
    for (const [i, { re, im }] of terms.entries()) {
      const unit = k === 0 ? 2 * units[i] : units[i];
      series[i] ??= new Series(tolerance);
      series[i].add(complex(re / unit, im / unit));
    }
  }
  return series.map(({ limit }, i) => (limit * (units?.[i] ?? 1)) / span);
}
