/** A model's quantiles over a day's mix of states, which differ from those at a typical state. */
import { info, type Note, notesAmong } from "../notes.ts";
import { addScaled } from "../numerics/dense.ts";
import { wilsonInterval } from "../numerics/estimate.ts";
import { kaplanMeier } from "../numerics/kaplan-meier.ts";
import { normalDensity, normalQuantile } from "../numerics/normal.ts";
import { findRoot } from "../numerics/roots.ts";
import { countBelow, extent, spacedSample } from "../numerics/select.ts";
import { sum } from "../numerics/sums.ts";
import { criticalValue } from "../numerics/test-distributions.ts";
import { serialGrouping } from "../regression/dependence/grouping.ts";
import { varianceFromRuns, varianceOfSum } from "../regression/dependence/long-run.ts";
import { type Distribution, quantileOf } from "../regression/distribution.ts";
import {
  distributionsAt,
  eachDistribution,
  type TypicalQuantile,
  type WholeModel,
} from "../regression/prediction/index.ts";
import { DEFAULT_LEVEL, DEFAULT_QUANTILES, type ReportOptions } from "../regression/report-options.ts";
import type { Table } from "../table/table.ts";

/** The states that stand for the day. */
export const MOST_STATES = 1000;
/** The most by which the share of the day's droughts within a model's quantile may miss its level. */
const toleranceAt = (level: number): number => Math.min(0.02, 2 * (1 - level), 2 * level);

const isDefined = (state: Distribution): boolean => state.logSurvival(1) <= 0;

/** Each drought's row and distribution, a few at a time, so that a busy day's covariates are not all coded at once. */
function* eachState(model: WholeModel, episodes: Table): Generator<[Distribution, row: number]> {
  for (let first = 0; first < episodes.rowCount; first += MOST_STATES) {
    const rows = Int32Array.from({ length: Math.min(MOST_STATES, episodes.rowCount - first) }, (_, i) => first + i);
    for (const [state, i] of eachDistribution(model, episodes.take(rows))) if (isDefined(state)) yield [state, rows[i]];
  }
}

/**
 * How many times the variance of the share beyond each time exceeds that of independent droughts. Runs of droughts
 * count in full. A slower swing counts only as far as the states leave it unexplained: a busy open or a long lull is
 * part of the day's mix, and would otherwise pass for a memory that outlasts the day.
 */
function designEffects(model: WholeModel, episodes: Table, times: readonly number[]): number[] {
  const durations = episodes.valuesOf("durationMs");
  const { groups, count } = serialGrouping(durations.length);
  const sizes = new Float64Array(count);
  const tallies = times.map((time) => ({ time, seen: new Float64Array(count), expected: new Float64Array(count) }));
  for (const [state, row] of eachState(model, episodes)) {
    sizes[groups[row]]++;
    for (const { time, seen, expected } of tallies) {
      seen[groups[row]] += Number(durations[row] > time);
      expected[groups[row]] += Math.exp(state.logSurvival(time));
    }
  }
  const total = sum(sizes);
  const centred = (sums: Float64Array): Float64Array => addScaled(sums.slice(), -sum(sums) / total, sizes);
  return tallies.map(({ seen, expected }) => {
    const independent = sum(seen) * (1 - sum(seen) / total);
    if (!(independent > 0)) return 1;
    const unexplained = addScaled(centred(seen), -1, centred(expected));
    return Math.max(independent, varianceFromRuns(centred(seen)), varianceOfSum(unexplained)) / independent;
  });
}

/**
 * A tail has too few droughts to show their runs, so those are also judged at the median. A slow drift moves all normal
 * scores alike, and so adds φ(z)² times its variance to that of the share within z.
 */
function carriedFromMedian(effect: number, level: number): number {
  const drift = (normalDensity(normalQuantile(level)) / normalDensity(0)) ** 2;
  return 1 + ((effect - 1) * drift) / (4 * level * (1 - level));
}

function modelsQuantile(model: WholeModel, episodes: Table): (level: number) => number {
  const rows = spacedSample(Float64Array.from(episodes.valuesOf("durationMs").keys()), MOST_STATES);
  const states = distributionsAt(model, episodes.take(rows)).filter(isDefined);
  const beyond = (time: number): number =>
    states.reduce((all, state) => all + Math.exp(state.logSurvival(time)), 0) / states.length;
  return (level) => {
    // The mix's quantile lies among those of its states.
    const [low, high] = extent(Float64Array.from(states, (state) => Math.log(quantileOf(state, level))));
    const excess = (logTime: number): number => beyond(Math.exp(logTime)) - (1 - level);
    const [from, to] = [Math.max(low - 1e-6, -700), Math.min(high + 1e-6, 700)];
    return excess(from) * excess(to) <= 0 ? Math.exp(findRoot(excess, from, to, 1e-6)) : Number.NaN;
  };
}

/**
 * Each interval takes the uncertainty of the share within the quantile through the quantile function (Woodruff, 1952),
 * both the model's and the day's own, since the model may be a little off.
 * Where the model plainly misses the day, the day's own quantile stands in. Past the longest drought no share can show
 * a miss, so there a model's tail counts only if it gave the day's mean.
 */
export function mixQuantiles(
  model: WholeModel,
  episodes: Table,
  day: Table,
  { quantiles: levels = DEFAULT_QUANTILES, level = DEFAULT_LEVEL }: ReportOptions,
  missesMean = false,
): { quantiles: TypicalQuantile[]; notes: Note[] } {
  const durations = day.valuesOf("durationMs");
  const { times, survival } = kaplanMeier(durations, { censored: day.valuesOf("censored") });
  const shares = survival.map((share) => 1 - share);
  const observed = (share: number): number => times[Math.min(countBelow(shares, share - 1e-12), times.length - 1)];
  const modelled = modelsQuantile(model, episodes);
  const replaced: number[] = [];
  const points = levels.map((quantile) => {
    const fitted = modelled(quantile);
    const missBy = (time: number): number => Math.abs((shares[countBelow(times, time, true) - 1] ?? 0) - quantile);
    const isOff = Number.isNaN(fitted) || missBy(fitted) > Math.max(toleranceAt(quantile), missBy(observed(quantile)));
    const isReplaced = isOff || (missesMean && fitted > times[times.length - 1]);
    if (isReplaced) replaced.push(quantile);
    return { quantile, estimate: isReplaced ? observed(quantile) : fitted, isOff };
  });
  const [atMedian, ...effects] = designEffects(model, episodes, [observed(0.5), ...points.map((at) => at.estimate)]);
  const quantiles = points.map(({ quantile, estimate, isOff }, k) => {
    const count = durations.length / Math.max(effects[k], carriedFromMedian(atMedian, quantile));
    const ends = wilsonInterval(quantile * count, count, criticalValue(level, durations.length - 1));
    const curves = isOff ? [observed] : [observed, modelled];
    const low = Math.min(estimate, ...curves.map((curve) => curve(ends.low)));
    const high = Math.max(estimate, ...curves.map((curve) => curve(ends.high)));
    return { quantile, estimate, low, high };
  });
  const missed = `The best fit misses the day's droughts at the quantile ${replaced.join(" and ")}, so the day's own is given there.`;
  return { quantiles, notes: notesAmong(replaced.length > 0 && info("observed-quantiles", missed)) };
}
