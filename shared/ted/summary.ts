import { MS } from "../market/clock.ts";
import { joined } from "../numerics/dense.ts";
import { sampleQuantile } from "../numerics/select.ts";
import { mean, sum } from "../numerics/sums.ts";
import { DEFAULT_QUANTILES } from "../regression/report-options.ts";
import { type DroughtQuantile, droughtQuantiles } from "./figures.ts";
import type { TedScan } from "./scan.ts";

export interface Summary {
  /** Of every drought seen, whole or not: the episodes, and those whose start was not seen. */
  readonly droughts: number;
  readonly quantiles: DroughtQuantile[];
  readonly longestMs: number;
  readonly episodes: number;
  readonly censored: number;
  /** The censored ones by reason. */
  readonly openAtEnd: number;
  readonly interrupted: number;
  /** The droughts that are no episodes, by reason. */
  readonly unseenStarts: number;
  readonly tooShort: number;
  readonly instantaneous: number;
  /** Of the completed episodes; NaN if there are none. */
  readonly medianMs: number;
  readonly meanMs: number;
  readonly p90Ms: number;
  readonly p99Ms: number;
  readonly minMs: number;
  readonly maxMs: number;
  readonly underOneMs: number;
  readonly observedMs: number;
  readonly exceedanceMs: number;
}

export interface Summarized {
  /** In the measure's unit. Infinite if the book is one-sided or too thin for more than 1 − quantile of the time. */
  readonly threshold: number;
  /** For a row of a table, which holds no list. */
  readonly summary: Omit<Summary, "quantiles">;
}

/** The episodes' durations, in pieces. */
export interface Lengths {
  readonly completed: Float64Array[];
  readonly censored: Float64Array[];
}

export function addLengths(lengths: Lengths, durationsMs: Float64Array, censored: Float64Array): Lengths {
  const [whole, cut] = [new Float64Array(durationsMs.length), [] as number[]];
  let count = 0;
  for (let row = 0; row < durationsMs.length; row++) {
    if (censored[row] === 0) whole[count++] = durationsMs[row];
    else cut.push(durationsMs[row]);
  }
  lengths.completed.push(cut.length > 0 ? whole.slice(0, count) : whole);
  lengths.censored.push(new Float64Array(cut));
  return lengths;
}

/** All that a summary needs of one day at one threshold. */
export interface Tally extends Lengths {
  readonly unseenMs: readonly number[];
  readonly interrupted: number;
  readonly tooShort: number;
  readonly instantaneous?: number;
  /** Nanoseconds. */
  readonly observed: number;
  readonly exceeding: number;
}

export function tallyOf({ progress, finders }: TedScan, run: number, lengths: Lengths): Tally {
  const { unseenMs, interrupted, tooShort } = finders[run].state;
  const { exceeding, instants } = progress.runs[run];
  return {
    ...lengths,
    unseenMs,
    interrupted,
    tooShort,
    instantaneous: instants?.count,
    observed: progress.observed,
    exceeding,
  };
}

/** Doubles that are not negative are in the order of their bits, and integers sort twice as fast. */
function sorted(durations: Float64Array): Float64Array {
  new BigUint64Array(durations.buffer, durations.byteOffset, durations.length).sort();
  return durations;
}

export function summaryOf(days: readonly Tally[], levels: readonly number[] = DEFAULT_QUANTILES): Summary {
  const total = (name: "interrupted" | "tooShort" | "instantaneous" | "observed" | "exceeding"): number =>
    sum(days.map((day) => day[name] ?? 0));
  const completed = sorted(joined(days.flatMap((day) => day.completed)));
  const unseen = joined(days.map(({ unseenMs }) => Float64Array.from(unseenMs)));
  const bounds = joined([unseen, ...days.flatMap((day) => day.censored)]).sort();
  const censored = bounds.length - unseen.length;
  const droughts = completed.length + bounds.length;
  const at = (quantile: number): number => Math.round(1e7 * sampleQuantile(completed, quantile)) / 1e7;
  return {
    droughts,
    quantiles: droughtQuantiles({ completed, censored: bounds }, levels),
    longestMs: droughts > 0 ? Math.max(completed.at(-1) ?? 0, bounds.at(-1) ?? 0) : Number.NaN,
    episodes: completed.length + censored,
    censored,
    openAtEnd: censored - total("interrupted"),
    interrupted: total("interrupted"),
    unseenStarts: unseen.length,
    tooShort: total("tooShort"),
    instantaneous: total("instantaneous"),
    medianMs: at(0.5),
    meanMs: mean(completed),
    p90Ms: at(0.9),
    p99Ms: at(0.99),
    minMs: at(0),
    maxMs: at(1),
    underOneMs: completed.findLastIndex((duration) => duration < 1) + 1,
    observedMs: total("observed") / MS,
    exceedanceMs: total("exceeding") / MS,
  };
}

/** The summary for one of a finished scan's thresholds, from the `durationMs` and `censored` of all its episodes. */
export function summarize(scan: TedScan, run: number, durationsMs: Float64Array, censored: Float64Array): Summarized {
  const tally = tallyOf(scan, run, addLengths({ completed: [], censored: [] }, durationsMs, censored));
  const { quantiles, ...summary } = summaryOf([tally], []);
  return { threshold: scan.measure.sign * scan.progress.runs[run].threshold, summary };
}
