/**
 * The time of day, as a factor on a baseline rate. A market is busier at some hours, and a model with one baseline can
 * explain that only as feedback. So the baseline becomes μ·s(t), where s is a step function of mean 1: a level for each
 * half hour, cut further where the rate changes by more than its own clustering explains.
 *
 * The levels are the observed rates. While the memory is much shorter than a step, events in it are in proportion to its
 * baseline, so these are the levels that a joint fit would find. Feedback slower than `longestMemory` cannot be told
 * from the time of day, and a fit must not look for it.
 */
import { median } from "../numerics/select.ts";

const STEP_SECONDS = 1800;
const MOST_STEPS = 48;
/** A cut falls between cells, of at least this length and at most this many in a step. */
const [CELL_SECONDS, MOST_CELLS] = [15, 120];
/** Clustering is measured between neighbouring blocks of this many cells. */
const BLOCK_CELLS = 8;
/** In deviance: about what chance gives the best of the cuts in a few steps. */
const CUT_PRICE = 12;
const MEMORIES_IN_STEP = 15;
const MEDIAN_CHI_SQUARED = 0.4549;

export class DailyShape {
  /** The second at which each level begins, from 0. The last has no end. */
  readonly starts: readonly number[];
  readonly levels: readonly number[];
  /** In seconds. */
  readonly longestMemory: number;
  /** Where the last look-up fell, as the next is usually beside it. */
  #step = 0;

  constructor(starts: readonly number[] = [0], levels: readonly number[] = [1], longestMemory = Infinity) {
    this.starts = starts;
    this.levels = levels;
    this.longestMemory = longestMemory;
  }

  /** s(t) */
  at(time: number): number {
    const { starts } = this;
    while (this.#step > 0 && time < starts[this.#step]) this.#step--;
    while (this.#step + 1 < starts.length && time >= starts[this.#step + 1]) this.#step++;
    return this.levels[this.#step];
  }

  /** ∫s dt */
  integral(from: number, to: number): number {
    const { starts, levels } = this;
    this.at(from);
    let [area, since, step] = [0, from, this.#step];
    for (; step + 1 < starts.length && starts[step + 1] < to; since = starts[++step]) {
      area += levels[step] * (starts[step + 1] - since);
    }
    return area + levels[step] * (to - since);
  }
}

/** Gathers events, and the time in which they could have come, over a sample that runs from 0 to `span` seconds. */
export class DayTally {
  readonly #cellsInStep: number;
  readonly #cellSeconds: number;
  readonly #counts: Float64Array;
  readonly #exposures: Float64Array;

  constructor(span: number) {
    const steps = Math.min(Math.max(Math.round(span / STEP_SECONDS), 1), MOST_STEPS);
    this.#cellsInStep = Math.min(Math.max(Math.floor(span / steps / CELL_SECONDS), 1), MOST_CELLS);
    this.#cellSeconds = span / (steps * this.#cellsInStep);
    this.#counts = new Float64Array(steps * this.#cellsInStep);
    this.#exposures = new Float64Array(this.#counts.length);
  }

  #cellOf(time: number): number {
    return Math.min(Math.floor(time / this.#cellSeconds), this.#counts.length - 1);
  }

  count(time: number): void {
    this.#counts[this.#cellOf(time)]++;
  }

  /** `weight` is whatever else the rate is in proportion to, such as a queue. */
  expose(from: number, to: number, weight = 1): void {
    const last = this.#cellOf(to);
    let since = from;
    for (let cell = this.#cellOf(from); cell < last; since = ++cell * this.#cellSeconds) {
      this.#exposures[cell] += weight * Math.max((cell + 1) * this.#cellSeconds - since, 0);
    }
    this.#exposures[last] += weight * Math.max(to - since, 0);
  }

  /** Its mean over the exposure is 1. Counts are known to vary at least `leastDispersion` times as much as Poisson's. */
  shape(leastDispersion = 1): DailyShape {
    const totals = { counts: cumulative(this.#counts), exposures: cumulative(this.#exposures) };
    const cells = this.#counts.length;
    const rate = totals.counts[cells] / totals.exposures[cells];
    const longestMemory = Math.max(STEP_SECONDS, this.#cellsInStep * this.#cellSeconds) / MEMORIES_IN_STEP;
    if (!(rate > 0 && rate < Infinity)) return new DailyShape([0], [1], longestMemory);

    const price = CUT_PRICE * Math.max(dispersionOf(totals), leastDispersion);
    const firsts: number[] = [];
    for (let first = 0; first < cells; first += this.#cellsInStep) {
      firsts.push(...bestCuts(totals, first, first + this.#cellsInStep, price));
    }
    const parts = firsts.map((first, k) => between(totals, first, firsts[k + 1] ?? cells));
    // Half an event at the mean rate keeps a silent stretch above 0.
    const levels = parts.map(({ count, exposure }) => (count + 0.5) / (rate * exposure + 0.5));
    const mean = parts.reduce((sum, { exposure }, k) => sum + levels[k] * exposure, 0) / totals.exposures[cells];
    const starts = firsts.map((first) => first * this.#cellSeconds);
    const scaled = levels.map((level) => level / mean);
    return new DailyShape(starts, scaled, longestMemory);
  }
}

/** Sums over the cells before each one. */
type Totals = Record<"counts" | "exposures", Float64Array>;

function cumulative(values: Float64Array): Float64Array {
  const sums = new Float64Array(values.length + 1);
  for (let i = 0; i < values.length; i++) sums[i + 1] = sums[i] + values[i];
  return sums;
}

const between = ({ counts, exposures }: Totals, from: number, to: number) => ({
  count: counts[to] - counts[from],
  exposure: exposures[to] - exposures[from],
});

/** Twice the Poisson log-likelihood of these cells at one rate, less what no cut changes. */
function fitOf({ counts, exposures }: Totals, from: number, to: number): number {
  const [count, exposure] = [counts[to] - counts[from], exposures[to] - exposures[from]];
  return count > 0 && exposure > 0 ? 2 * count * Math.log(count / exposure) : 0;
}

/** The variance of counts over a Poisson process's. The median of local contrasts is blind to a few real changes. */
function dispersionOf(totals: Totals): number {
  const contrasts: number[] = [];
  for (let cut = BLOCK_CELLS; cut + BLOCK_CELLS < totals.counts.length; cut++) {
    const [from, to] = [cut - BLOCK_CELLS, cut + BLOCK_CELLS];
    if (between(totals, from, to).count === 0) continue;
    contrasts.push(fitOf(totals, from, cut) + fitOf(totals, cut, to) - fitOf(totals, from, to));
  }
  if (contrasts.length < BLOCK_CELLS) return Infinity;
  return Math.max(median(Float64Array.from(contrasts)) / MEDIAN_CHI_SQUARED, 1);
}

/** The first cell of each part, in the partition of greatest fit less `price` a cut (Jackson et al., 2005). */
function bestCuts(totals: Totals, first: number, end: number, price: number): number[] {
  const best = new Float64Array(end - first + 1);
  const lastCut = new Int32Array(best.length);
  for (let to = 1; to < best.length; to++) {
    best[to] = fitOf(totals, first, first + to);
    for (let cut = 1; cut < to; cut++) {
      const fit = best[cut] + fitOf(totals, first + cut, first + to) - price;
      if (fit > best[to]) [best[to], lastCut[to]] = [fit, cut];
    }
  }
  const firsts: number[] = [];
  for (let to = end - first; to > 0; to = lastCut[to]) firsts.unshift(first + lastCut[to]);
  return firsts;
}
