/** A model's quantiles over a day's mix of states, which differ from those at a typical state. */
import { info, type Note, notesAmong } from "../notes.ts";
import { wilsonInterval } from "../numerics/estimate.ts";
import { kaplanMeier } from "../numerics/kaplan-meier.ts";
import { findRoot } from "../numerics/roots.ts";
import { countBelow, extent, spacedSample } from "../numerics/select.ts";
import { criticalValue } from "../numerics/test-distributions.ts";
import { serialGrouping } from "../regression/dependence/grouping.ts";
import { varianceOfSum } from "../regression/dependence/long-run.ts";
import { quantileOf } from "../regression/distribution.ts";
import { distributionsAt, type TypicalQuantile, type WholeModel } from "../regression/prediction/index.ts";
import { DEFAULT_LEVEL, DEFAULT_QUANTILES, type ReportOptions } from "../regression/report-options.ts";
import type { Table } from "../table/table.ts";

/** The states that stand for the day. */
export const MOST_STATES = 1000;
/** The most by which the share of the day's droughts within a model's quantile may miss its level. */
const toleranceAt = (level: number): number => Math.min(0.02, 2 * (1 - level), 2 * level);

/** A tail has too few droughts to show their runs, so those are also judged geometrically halfway to the median. */
const inward = (level: number): number => (level < 0.5 ? Math.sqrt(level / 2) : 1 - Math.sqrt((1 - level) / 2));

/** How many independent droughts would tell the share within `time` as well as these, which come in runs. */
function effectiveCount(durations: Float64Array, time: number): number {
  const { groups, count } = serialGrouping(durations.length);
  const share = durations.reduce((sum, duration) => sum + Number(duration <= time), 0) / durations.length;
  const sums = new Float64Array(count);
  for (const [row, duration] of durations.entries()) sums[groups[row]] += Number(duration <= time) - share;
  return durations.length / Math.max(1, varianceOfSum(sums) / (durations.length * share * (1 - share)) || 1);
}

function modelsQuantile(model: WholeModel, episodes: Table): (level: number) => number {
  const rows = spacedSample(Float64Array.from(episodes.valuesOf("durationMs").keys()), MOST_STATES);
  const states = distributionsAt(model, episodes.take(rows)).filter((state) => state.logSurvival(1) <= 0);
  const beyond = (time: number): number =>
    states.reduce((sum, state) => sum + Math.exp(state.logSurvival(time)), 0) / states.length;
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
  const quantiles = levels.map((quantile) => {
    const fitted = modelled(quantile);
    const missBy = (time: number): number => Math.abs((shares[countBelow(times, time, true) - 1] ?? 0) - quantile);
    const isOff = Number.isNaN(fitted) || missBy(fitted) > Math.max(toleranceAt(quantile), missBy(observed(quantile)));
    const isReplaced = isOff || (missesMean && fitted > times[times.length - 1]);
    if (isReplaced) replaced.push(quantile);
    const estimate = isReplaced ? observed(quantile) : fitted;
    const count = Math.min(...[estimate, observed(inward(quantile))].map((time) => effectiveCount(durations, time)));
    const ends = wilsonInterval(quantile * count, count, criticalValue(level, Math.min(30, durations.length - 1)));
    const curves = isOff ? [observed] : [observed, modelled];
    const low = Math.min(estimate, ...curves.map((curve) => curve(ends.low)));
    const high = Math.max(estimate, ...curves.map((curve) => curve(ends.high)));
    return { quantile, estimate, low, high };
  });
  const missed = `The best fit misses the day's droughts at the quantile ${replaced.join(" and ")}, so the day's own is given there.`;
  return { quantiles, notes: notesAmong(replaced.length > 0 && info("observed-quantiles", missed)) };
}
