/** A whole tape's episodes at once, and its figures. */
import { expectWork } from "../journal.ts";
import { Clock } from "../market/clock.ts";
import { replayTape } from "../market/driver.ts";
import { runPass, workOfPass } from "../market/pass.ts";
import type { Tape, TapeInfo } from "../market/tape/tape.ts";
import { joined } from "../numerics/dense.ts";
import { type Column, numberColumn, Table } from "../table/table.ts";
import { type Covariate, extendedCovariates } from "./covariates.ts";
import { Gathering, type GatheringOptions, type GatheringState, type TedContext } from "./gathering.ts";
import { countingInto, startCount, totalsOf } from "./index-activity.ts";
import { EPISODE_ROW_WORK, episodeColumns, type TedOptions, TedScan, wanted } from "./scan.ts";
import { renewSpecimens } from "./specimens.ts";
import { type Summarized, type Summary, summaryOf, type Tally, tallyOf } from "./summary.ts";
import { type Capacity, capacities, type OpenTape } from "./threshold.ts";

export type { TedContext };

export interface ThresholdResult extends Summarized {
  readonly quantile?: number;
  readonly summary: Summary;
  /** All of them, or a sample. `start` and `end` are on the tape's clock; `stamped` spells them for an answer. */
  readonly episodes: Table;
  /** Of each day. */
  readonly tallies: readonly Tally[];
}

export interface Analysis {
  readonly scan: TedScan;
  readonly covariates: readonly Covariate[];
  readonly results: readonly ThresholdResult[];
  /** Where XLM has no threshold: the cash that would give one, and the cash that is nearly always priced. */
  readonly capacity?: readonly Capacity[];
}

const NEARLY_ALWAYS = 0.95;

type Columns = Record<string, Float64Array>;

export function workOfScan(info: TapeInfo, options: TedOptions, { limits }: TedContext): number {
  const { window, progress } = new TedScan(info, options, limits.market);
  const thresholds = progress.pass === "thresholds" ? workOfPass(info, undefined, window) : 0;
  return thresholds + workOfPass(info, EPISODE_ROW_WORK, window);
}

export async function scanDay(tape: Tape, options: GatheringOptions, context: TedContext): Promise<Analysis> {
  const make = (saved?: GatheringState): Gathering => new Gathering(tape.info, options, context.limits, saved);
  let scan = make();
  while (!scan.done) scan = await runPass(tape, (saved?: GatheringState) => (saved ? make(saved) : scan), context);
  scan.gather();
  renewSpecimens(context.limits);
  await context.reserve(scan.gatheredBytes);
  const results = scan.progress.runs.map(({ quantile, threshold }, run) => {
    const tallies = [tallyOf(scan, run, scan.lengths[run])];
    const summary = summaryOf(tallies, options.quantiles);
    return { quantile, threshold: scan.measure.sign * threshold, summary, tallies, episodes: scan.samples[run].table };
  });
  return { scan, covariates: scan.covariateNames, results };
}

export async function capacityIfLacking(
  days: readonly OpenTape[],
  results: readonly ThresholdResult[],
  options: TedOptions,
  context: TedContext,
): Promise<Capacity[] | undefined> {
  const lacking = results.flatMap(({ quantile, threshold }) => (threshold === Infinity && quantile) || []);
  if (options.measure !== "xlm" || lacking.length === 0 || (await days[0]()).info.content === "series") return;
  const share = Math.max(...lacking);
  return capacities(days, share < NEARLY_ALWAYS ? [share, NEARLY_ALWAYS] : [share], options, context);
}

/** The same analysis with `indact` counted in the index's feeds. They come with the request, so no job reads them. */
async function withIndex(
  analysis: Analysis,
  tape: Tape,
  index: readonly Tape[],
  context: TedContext,
): Promise<Analysis> {
  const counts = analysis.results.map(({ episodes }) => startCount(episodes.valuesOf("start")));
  for (const feed of index) await replayTape(feed, countingInto(counts, feed.info, tape.info), context);
  const covariates = extendedCovariates.filter((name) => name === "indact" || analysis.covariates.includes(name));
  const results = analysis.results.map((result, run) => {
    const valuesOf = (name: string): Float64Array =>
      name === "indact" ? totalsOf(counts[run]) : result.episodes.valuesOf(name);
    const episodes = new Table([...episodeColumns, ...covariates].map((name) => [name, numberColumn(valuesOf(name))]));
    return { ...result, episodes };
  });
  return { ...analysis, covariates, results };
}

/** `index` holds the feeds that `indact` counts; without them, the stock's own messages stand in. */
export async function analyse(
  tape: Tape,
  options: GatheringOptions,
  context: TedContext,
  index: readonly Tape[] = [],
): Promise<Analysis> {
  if (tape.index) expectWork(context, workOfScan(tape.info, options, context));
  const day = await scanDay(tape, options, context);
  const analysis = { ...day, capacity: await capacityIfLacking([() => tape], day.results, options, context) };
  return index.length > 0 && wanted(options).includes("indact") ? withIndex(analysis, tape, index, context) : analysis;
}

/** The table with `start` and `end` as strings of nanoseconds, which JSON numbers could not hold. */
export function stamped(episodes: Table, { info }: Pick<Tape, "info">): Table {
  const clock = new Clock(info);
  const rows = Float64Array.from({ length: episodes.rowCount }, (_, row) => row);
  const stamps = (name: string): string[] => Array.from(episodes.valuesOf(name), (time) => clock.stamp(time));
  const spelt = (name: string): Column => ({ values: rows, levels: stamps(name) });
  return new Table([...episodes.columns, ["start", spelt("start")], ["end", spelt("end")]]);
}

/** The episodes of all thresholds in one table. If there are several, its first columns say which each row is of. */
export function allEpisodes(results: readonly ThresholdResult[]): Table {
  if (results.length === 1) return results[0].episodes;
  const labels = results[0].quantile === undefined ? (["threshold"] as const) : (["quantile", "threshold"] as const);
  const columns: Columns = {};
  for (const name of labels) {
    columns[name] = joined(results.map((each) => new Float64Array(each.episodes.rowCount).fill(each[name] as number)));
  }
  for (const name of results[0].episodes.names) columns[name] = joined(results.map((r) => r.episodes.valuesOf(name)));
  return Table.of(columns);
}
