/**
 * From a book to episodes. Quantiles take a pass or more over the tape, and then one finds the episodes and their
 * covariates. Fixed thresholds need only that last pass, so they serve a live feed too.
 */

import { InputError } from "../errors.ts";
import type { Evictions } from "../market/book/lost-orders.ts";
import { Clock, MS } from "../market/clock.ts";
import { ROW_WORK } from "../market/driver.ts";
import { type Measure, type MeasureOptions, measureOf } from "../market/measures.ts";
import type { BookLimits, Consumer, Replay } from "../market/replay.ts";
import type { TapeInfo } from "../market/tape/tape.ts";
import { type Window, type WindowOptions, windowOf } from "../market/window.ts";
import { numberColumn, Table } from "../table/table.ts";
import { NANOSECOND } from "../work.ts";
import {
  allCovariates,
  type Covariate,
  type CovariateOptions,
  type CovariateState,
  Covariates,
  covariatesOf,
  extendedCovariates,
  type Precedents,
  reachOf,
  remember,
} from "./covariates.ts";
import {
  type Condition,
  type Drought,
  DroughtFinder,
  type DroughtRules,
  episodeRules,
  type FinderState,
  gapOf,
} from "./droughts.ts";
import { type Instants, noInstants, seeExcess } from "./instants.ts";
import { endSearchPass, hold, holdSteps, type QuantileSearch, startSearch } from "./quantile.ts";
import { spend, startTimeline, type Timeline } from "./timeline.ts";

export interface TedOptions
  extends MeasureOptions,
    WindowOptions,
    CovariateOptions,
    Partial<Pick<DroughtRules, "holdMs" | "minMs">> {
  /** One of the two; the median if neither. */
  readonly quantile?: number | readonly number[];
  readonly threshold?: number | readonly number[];
  /** The paper's 24 by default. False leaves the episodes bare, which is quicker, and a list takes less memory. */
  readonly covariates?: boolean | "extended" | readonly Covariate[];
  readonly droughtRules?: Partial<DroughtRules>;
  /** The levels of the summary's quantiles. */
  readonly quantiles?: readonly number[];
  readonly profile?: boolean;
  readonly path?: boolean;
}

export interface ScanLimits extends BookLimits {
  readonly recentStates: number;
}

/** The episodes over one threshold, as far as they have been found. */
export interface Run extends Precedents {
  readonly threshold: number;
  readonly quantile?: number;
  /** Nanoseconds beyond the threshold. */
  exceeding: number;
  instants?: Instants;
  /** The covariates of the episode under way. */
  readonly row: Float64Array;
  /** Finished episodes that wait to be drained, row after row. */
  cells: number[];
}

/** Values and thresholds are signed so that more is worse. */
export interface Progress {
  pass: "thresholds" | "episodes" | "done";
  /** The measure's value now, and since when. */
  value: number;
  since: number;
  /** Nanoseconds of the window in which the book was observed. */
  observed: number;
  /** The book's faults up to the window's end, and when it had filled. */
  strays: number;
  evictions: Evictions;
  filledAt?: number;
  /** The last one is for the worst quintile, if there are timelines. */
  readonly searches: QuantileSearch[];
  runs: Run[];
  readonly timelines: { readonly profile?: Timeline; readonly path?: Timeline };
}

/** Plain data, maps and typed arrays. */
export interface ScanState {
  readonly progress: Progress;
  readonly finders: readonly FinderState[];
  readonly covariates?: CovariateState;
}

/** Of a row in the pass that finds episodes. */
export const EPISODE_ROW_WORK = 500 * NANOSECOND;
const PROFILE_SPANS = 100;
const PATH_SPANS = 1000;
const WORST_QUINTILE = 0.8;
/** About what a band of the quantile search takes. */
const BAND_BYTES = 100;

export const episodeColumns = ["start", "end", "durationMs", "censored"] as const;

export const wanted = ({ covariates = true }: TedOptions): readonly Covariate[] =>
  covariates === true ? allCovariates : covariates === "extended" ? extendedCovariates : covariates || [];

/** What tells a scan's thresholds apart: the quantile of each, or its fixed level. */
export const thresholdsOf = ({ quantile = 0.5, threshold }: TedOptions): { quantile?: number; threshold?: number }[] =>
  [threshold ?? quantile].flat().map((given) => (threshold === undefined ? { quantile: given } : { threshold: given }));

function everyNth(cells: readonly number[], first: number, n: number): Float64Array {
  const values = new Float64Array(cells.length / n);
  for (let row = 0; row < values.length; row++) values[row] = cells[first + n * row];
  return values;
}

export class TedScan implements Consumer {
  readonly window: Window;
  readonly measure: Measure;
  readonly covariateNames: readonly Covariate[];
  readonly progress: Progress;
  /** One for each of the runs. */
  finders: readonly DroughtFinder[] = [];
  /** Set only for the covariates, since a pass that follows no message or order is quicker. */
  message?: Consumer["message"];
  /** Set while nothing but the spread is read. */
  settledSpreads?: Consumer["settledSpreads"];
  /** Between two thresholds one spread is as good as another, unless a timeline shows it. */
  spreadLevels?: readonly number[];
  tracksOrders = false;
  rowWork = ROW_WORK;
  readonly #isSeries: boolean;
  readonly #isBuilt: boolean;
  readonly #options: TedOptions;
  readonly #limits: ScanLimits;
  readonly #keptCovariates: readonly number[];
  readonly #timelines: readonly Timeline[];
  #covariates?: Covariates;

  /** A live feed gives its own `window`, since its last row is not yet known. */
  constructor(info: TapeInfo, options: TedOptions, limits: ScanLimits, saved?: ScanState, window?: Window) {
    this.#isSeries = info.content === "series";
    this.#isBuilt = info.content === "orders";
    this.#options = options;
    this.#limits = limits;
    this.window = window ?? windowOf(info, options);
    this.measure = measureOf(info, options);
    const hasSpread = !this.#isSeries || this.measure.name === "spread";
    this.covariateNames = covariatesOf(info, options.lags, hasSpread).filter((name) => wanted(options).includes(name));
    this.#keptCovariates = this.covariateNames.map((name) => extendedCovariates.indexOf(name));
    this.progress = saved?.progress ?? this.#start(new Clock(info));
    this.#timelines = Object.values(this.progress.timelines);
    if (this.measure.name === "spread") this.settledSpreads = this.#seeSpreads;
    this.#seekEpisodesIfReady(saved);
  }

  get done(): boolean {
    return this.progress.pass === "done";
  }

  /** The window, and before it what the covariates and a crossing at its start look back on. */
  get span(): Window {
    const { start, end } = this.window;
    return { start: start - Math.max(reachOf(this.#options), episodeRules.crossingMs * MS), end };
  }

  /** The window, less its first part if the book was still filling then. */
  get judged(): Window {
    const { start, end } = this.window;
    return { start: Math.max(start, this.progress.filledAt ?? start), end };
  }

  get bytes(): number {
    const bands = this.progress.searches.reduce((sum, { held }) => sum + held.size, 0);
    const unseen = this.finders.reduce((sum, { state }) => sum + state.unseenMs.length, 0);
    return BAND_BYTES * bands + 16 * unseen + (this.#covariates?.history.bytes ?? 0);
  }

  settled(replay: Replay): void {
    const { time } = replay;
    if (time > this.window.end) return;
    const { progress } = this;
    if (this.#isBuilt) this.#noteFaults(replay);
    const covariates = this.#covariates;
    const measured = this.measure.of(replay);
    const value = this.measure.sign * measured;
    covariates?.record(replay, this.#isSeries ? measured : replay.spread);
    if (value !== progress.value) this.#see(time, value, Number.isNaN(value) ? gapOf(replay) : undefined);
    covariates?.beginTimestamp();
  }

  shown(replay: Replay): void {
    if (this.progress.runs.length === 0 || replay.time > this.window.end) return;
    this.#seeInstant(replay.time, this.measure.sign * this.measure.of(replay));
  }

  shownSpreads(times: Float64Array, spreads: Float64Array, count: number): void {
    if (this.progress.runs.length > 0) for (let k = 0; k < count; k++) this.#seeInstant(times[k], spreads[k]);
  }

  advance(time: number): void {
    this.#spendUntil(time);
    for (const finder of this.finders) finder.advance(time);
  }

  /** Ends a pass. Unless the scan is then `done`, it needs the tape again. */
  finish(): void {
    const { progress } = this;
    this.#spendUntil(Infinity);
    if (progress.observed === 0) {
      const cause = this.#isSeries ? "The series has no value" : "The book is crossed, halted or not yet filled";
      throw new InputError(`${cause} throughout the window. Check the file's columns, and start and end.`);
    }
    if (progress.pass === "episodes") {
      for (const finder of this.finders) finder.finish();
      progress.pass = "done";
      this.#covariates = undefined;
    } else {
      Object.assign(progress, { value: Number.NaN, since: -Infinity, observed: 0 });
      progress.searches.forEach(endSearchPass);
      this.#seekEpisodesIfReady();
    }
  }

  /** For each threshold, the episodes finished since the last call, with `start` and `end` on the tape's clock. */
  drain(): Table[] {
    const names = [...episodeColumns, ...this.covariateNames];
    return this.progress.runs.map((run) => {
      const { cells } = run;
      run.cells = [];
      return new Table(names.map((name, j) => [name, numberColumn(everyNth(cells, j, names.length))]));
    });
  }

  save(): ScanState {
    const finders = this.finders.map(({ state }) => state);
    return { progress: this.progress, finders, covariates: this.#covariates?.save() };
  }

  #start(clock: Clock): Progress {
    const { profile, path } = this.#options;
    const quantiles = thresholdsOf(this.#options).flatMap(({ quantile }) => quantile ?? []);
    if (profile || path) quantiles.push(WORST_QUINTILE);
    return {
      pass: "thresholds",
      value: Number.NaN,
      since: -Infinity,
      observed: 0,
      strays: 0,
      evictions: { count: 0, named: [] },
      searches: quantiles.map(startSearch),
      runs: [],
      timelines: {
        ...(profile && { profile: startTimeline(this.window, clock, PROFILE_SPANS) }),
        ...(path && { path: startTimeline(this.window, clock, PATH_SPANS) }),
      },
    };
  }

  #seekEpisodesIfReady(saved?: ScanState): void {
    const { progress, window } = this;
    if (progress.searches.some(({ found }) => found === undefined)) return;
    if (progress.pass === "thresholds") {
      progress.pass = "episodes";
      progress.runs = thresholdsOf(this.#options).map(({ quantile, threshold }, i) => ({
        threshold: threshold === undefined ? (progress.searches[i].found as number) : this.measure.sign * threshold,
        quantile,
        exceeding: 0,
        instants: undefined,
        last: undefined,
        starts: [],
        logDurations: [],
        row: new Float64Array(extendedCovariates.length),
        cells: [],
      }));
    }
    const { holdMs = 0, minMs = 0 } = this.#options;
    const rules = { ...episodeRules, holdMs, minMs, ...this.#options.droughtRules };
    this.finders = progress.runs.map(
      (run, at) => new DroughtFinder(rules, window, (drought) => this.#keep(run, drought), saved?.finders[at]),
    );
    this.rowWork = EPISODE_ROW_WORK;
    if (this.#timelines.length === 0) this.spreadLevels = progress.runs.map(({ threshold }) => threshold);
    if (this.#options.covariates === false || this.done) return;
    const covariates = new Covariates(this.#options, this.covariateNames, this.#limits.recentStates, saved?.covariates);
    this.#covariates = covariates;
    this.message = (replay) => covariates.message(replay);
    this.tracksOrders = true;
    this.settledSpreads = undefined;
  }

  #noteFaults({ time, strays, evictions, isFilling }: Replay): void {
    const { progress } = this;
    progress.strays = strays;
    if (evictions.count > progress.evictions.count) progress.evictions = structuredClone(evictions);
    if (!isFilling) progress.filledAt ??= time;
  }

  /** The measure takes another value, or the book cannot be judged for the reason `gap`. */
  #see(time: number, value: number, gap?: Condition): void {
    const { progress, finders } = this;
    this.#spendUntil(time);
    progress.value = value;
    for (let at = 0; at < finders.length; at++) {
      const run = progress.runs[at];
      const condition = gap ?? (value > run.threshold ? "dry" : "liquid");
      if (condition === finders[at].state.condition || !finders[at].see(time, condition)) continue;
      if (finders[at].state.open?.isStartSeen) this.#covariates?.describe(time, run, run.row);
      else run.row.fill(Number.NaN);
    }
  }

  #seeInstant(time: number, value: number): void {
    const { runs } = this.progress;
    for (let at = 0; at < runs.length; at++) {
      const run = runs[at];
      run.instants ??= noInstants();
      seeExcess(run.instants, time, value - run.threshold, this.window);
    }
  }

  #seeSpreads(times: Float64Array, spreads: Float64Array, count: number): void {
    const { progress, window } = this;
    let end = count;
    while (end > 0 && times[end - 1] > window.end) end--;
    if (end === 0) return;
    if (progress.pass === "thresholds") {
      this.#spendUntil(times[0]);
      progress.observed += holdSteps(progress.searches, times, spreads, end, window.start);
      [progress.since, progress.value] = [times[end - 1], spreads[end - 1]];
      return;
    }
    for (let k = 0; k < end; k++) {
      while (k + 1 < end && times[k + 1] === times[k]) k++;
      this.#see(times[k], spreads[k], Number.isNaN(spreads[k]) ? "crossed" : undefined);
    }
  }

  /** Accounts for the time that the value has held. */
  #spendUntil(time: number): void {
    const { progress, window } = this;
    const { value, searches, runs } = progress;
    const from = Math.max(progress.since, window.start);
    const to = Math.min(time, window.end);
    progress.since = time;
    if (to <= from || Number.isNaN(value)) return;
    progress.observed += to - from;
    if (runs.length === 0) {
      for (let at = 0; at < searches.length; at++) hold(searches[at], value, to - from);
      return;
    }
    for (let at = 0; at < runs.length; at++) if (value > runs[at].threshold) runs[at].exceeding += to - from;
    for (let at = 0; at < this.#timelines.length; at++) {
      spend(this.#timelines[at], from, to, value, runs[0].threshold, searches[searches.length - 1].found as number);
    }
  }

  #keep(run: Run, drought: Drought): void {
    const { row, cells } = run;
    cells.push(drought.start, drought.end, drought.durationMs, Number(drought.censored));
    for (const index of this.#keptCovariates) cells.push(row[index]);
    if (this.#covariates) remember(run, drought);
  }
}
