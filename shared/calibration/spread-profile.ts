/** The distributions of the spread and of its threshold exceedance durations, observed and simulated, side by side. */

import { sampleQuantile } from "../numerics/select.ts";
import { Table } from "../table/table.ts";
import { cross, type Exceedances, watchThreshold } from "../ted/episodes.ts";
import { endSearchPass, hold, startSearch } from "../ted/quantile.ts";

export interface ThresholdOptions {
  readonly quantile?: number;
  readonly threshold?: number;
}

/** Each spread holds from its time, in seconds, until the next. */
interface Path {
  readonly times: ArrayLike<number>;
  readonly spreads: ArrayLike<number>;
}

const MOST_ROWS = 200;
const PROBABILITIES = [0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99];
const ALL_TIME = { start: -Infinity, end: Infinity };

/** Follows a spread through time. NaN is an unobserved book. */
export class SpreadProfile {
  /** The seconds spent at each spread. */
  readonly seconds = new Map<number, number>();
  /** Of the completed episodes, in seconds. */
  readonly durations: number[] = [];
  readonly #watch: Exceedances;
  #time = 0;

  constructor(threshold: number) {
    this.#watch = watchThreshold(threshold);
  }

  get censored(): number {
    return this.#watch.interrupted + Number(!Number.isNaN(this.#watch.openedAt));
  }

  /** The spread holds from `time` on. */
  see(time: number, spread: number): void {
    const { before, openedAt } = this.#watch;
    if (!Number.isNaN(before)) this.seconds.set(before, (this.seconds.get(before) ?? 0) + time - this.#time);
    if (cross(this.#watch, time, spread, ALL_TIME) === "closed") this.durations.push(time - openedAt);
    this.#time = time;
  }

  /** The time average of f(S). */
  mean(f: (spread: number) => number): number {
    let [sum, total] = [0, 0];
    for (const [spread, seconds] of this.seconds) {
      sum += seconds * f(spread);
      total += seconds;
    }
    return sum / total;
  }

  durationsMs(probabilities: readonly number[]): number[] {
    const sorted = Float64Array.from(this.durations).sort();
    return probabilities.map((probability) => 1000 * sampleQuantile(sorted, probability));
  }
}

function thresholdOf({ times, spreads }: Path, quantile: number): number {
  const search = startSearch(quantile);
  // Whole microseconds keep the search's sums exact.
  const micros = (row: number): number => Math.ceil(1e6 * (times[row + 1] - times[row]));
  while (search.found === undefined) {
    for (let row = 0; row + 1 < times.length; row++) if (spreads[row] > 0) hold(search, spreads[row], micros(row));
    endSearchPass(search);
  }
  return search.found;
}

function summaryOf(profile: SpreadProfile) {
  const [medianMs] = profile.durationsMs([0.5]);
  return {
    meanSpread: profile.mean((spread) => spread),
    episodes: profile.durations.length,
    censored: profile.censored,
    medianMs,
  };
}

/** `simulate` shows a path of the fitted model to the profile that it is given. */
export function compareDistributions(
  series: Path,
  options: ThresholdOptions,
  simulate: (profile: SpreadProfile) => void,
) {
  const threshold = options.threshold ?? thresholdOf(series, options.quantile ?? 0.5);
  const [observed, model] = [new SpreadProfile(threshold), new SpreadProfile(threshold)];
  for (let row = 0; row < series.times.length; row++) observed.see(series.times[row], series.spreads[row]);
  simulate(model);

  const widest = observed.seconds.keys().reduce((a, b) => Math.max(a, b), 1);
  const width = Math.ceil((widest + 1) / MOST_ROWS);
  const spread = Array.from({ length: Math.ceil((widest + 1) / width) }, (_, row) => 1 + row * width);
  const atLeast = (profile: SpreadProfile, least: number): number => profile.mean((ticks) => Number(ticks >= least));
  const share = (profile: SpreadProfile, least: number): number =>
    profile.mean((ticks) => Number(ticks >= least && ticks < least + width));
  return {
    distributions: { threshold, observed: summaryOf(observed), model: summaryOf(model) },
    spreadDistribution: Table.of({
      spread,
      observed: spread.map((least) => share(observed, least)),
      model: spread.map((least) => share(model, least)),
      observedSurvival: spread.map((least) => atLeast(observed, least)),
      modelSurvival: spread.map((least) => atLeast(model, least)),
    }),
    tedDistribution: Table.of({
      probability: PROBABILITIES,
      observedMs: observed.durationsMs(PROBABILITIES),
      modelMs: model.durationsMs(PROBABILITIES),
    }),
  };
}
