/**
 * From a tape to episodes. The tape is read once or more for the thresholds, then once for the episodes and their
 * covariates, and the work can stop between any two blocks:
 *
 *     while (!scan.done) {
 *       for (const block of blocks) scan.read(block);
 *       scan.endPass();
 *     }
 */
import { InputError } from "../errors.ts";
import { Clock, MS } from "../market/clock.ts";
import { type Measure, type MeasureOptions, measureOf } from "../market/measures.ts";
import { type BookLimits, type Listener, Replay, type ReplayState } from "../market/replay.ts";
import type { TapeInfo } from "../market/tape/tape.ts";
import { type Window, type WindowOptions, windowOf } from "../market/window.ts";
import { numberColumn, Table } from "../table/table.ts";
import {
  allCovariates,
  type Covariate,
  type CovariateOptions,
  type CovariateState,
  Covariates,
  covariatesOf,
  type Precedents,
  rememberDuration,
} from "./covariates.ts";
import { cross, type Exceedances, watchThreshold } from "./episodes.ts";
import { endSearchPass, hold, type QuantileSearch, startSearch } from "./quantile.ts";
import { spend, startTimeline, type Timeline } from "./timeline.ts";

export interface TedOptions extends MeasureOptions, WindowOptions, CovariateOptions {
  /** One of the two; the median if neither. */
  readonly quantile?: number | readonly number[];
  readonly threshold?: number | readonly number[];
  /** False leaves the episodes bare, which is quicker. A list keeps only those, which takes less memory. */
  readonly covariates?: boolean | readonly Covariate[];
  readonly profile?: boolean;
  readonly path?: boolean;
}

export interface ScanLimits extends BookLimits {
  readonly recentStates: number;
}

/** The episodes over one threshold, as far as they have been found. */
export interface Run extends Exceedances, Precedents {
  readonly quantile?: number;
  /** Nanoseconds beyond the threshold. */
  exceeding: number;
  /** The start and covariates of the episode under way. */
  start: number;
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
  strays: number;
  /** The last one is for the worst quintile, if there are timelines. */
  readonly searches: QuantileSearch[];
  runs: Run[];
  readonly timelines: { readonly profile?: Timeline; readonly path?: Timeline };
}

/** Plain data, maps and typed arrays. */
export interface ScanState {
  readonly progress: Progress;
  readonly replay: ReplayState;
  readonly covariates?: CovariateState;
}

const PROFILE_SPANS = 100;
const PATH_SPANS = 1000;
const WORST_QUINTILE = 0.8;
/** About what a band of the quantile search takes. */
const BAND_BYTES = 100;

export const episodeColumns = ["start", "end", "durationMs", "censored"] as const;

export const wanted = ({ covariates = true }: TedOptions): readonly Covariate[] =>
  covariates === true ? allCovariates : covariates || [];

function everyNth(cells: readonly number[], first: number, n: number): Float64Array {
  const values = new Float64Array(cells.length / n);
  for (let row = 0; row < values.length; row++) values[row] = cells[first + n * row];
  return values;
}

export class TedScan {
  readonly window: Window;
  readonly measure: Measure;
  readonly covariateNames: readonly Covariate[];
  readonly progress: Progress;
  readonly #info: TapeInfo;
  readonly #isSeries: boolean;
  readonly #options: TedOptions;
  readonly #limits: ScanLimits;
  readonly #covariates?: Covariates;
  readonly #keptCovariates: readonly number[];
  readonly #timelines: readonly Timeline[];
  #replay: Replay;

  constructor(info: TapeInfo, options: TedOptions, limits: ScanLimits, saved?: ScanState) {
    this.#info = info;
    this.#isSeries = info.content === "series";
    this.#options = options;
    this.#limits = limits;
    this.window = windowOf(info, options);
    this.measure = measureOf(info, options);
    const hasSpread = !this.#isSeries || this.measure.name === "spread";
    this.covariateNames = covariatesOf(info, options.lags, hasSpread).filter((name) => wanted(options).includes(name));
    this.#keptCovariates = this.covariateNames.map((name) => allCovariates.indexOf(name));
    if (options.covariates !== false)
      this.#covariates = new Covariates(options, limits.recentStates, saved?.covariates);
    this.progress = saved?.progress ?? this.#start();
    this.#timelines = Object.values(this.progress.timelines);
    if (!saved) this.#startEpisodesIfReady();
    this.#replay = this.#newReplay(saved?.replay);
  }

  get done(): boolean {
    return this.progress.pass === "done";
  }

  /** About the memory that the scan holds beyond a block's worth. */
  get bytes(): number {
    const bands = this.progress.searches.reduce((sum, { held }) => sum + held.size, 0);
    return this.#replay.bytes + BAND_BYTES * bands + (this.#covariates?.history.bytes ?? 0);
  }

  read(block: Uint8Array): void {
    this.#replay.play(block);
  }

  endPass(): void {
    const { progress, window } = this;
    this.#replay.finish();
    this.#change(Infinity, Number.NaN);
    progress.since = -Infinity;
    progress.strays = this.#replay.strays;
    if (progress.observed === 0) {
      const cause = this.#isSeries ? "The series has no value" : "The book is crossed or halted";
      throw new InputError(`${cause} throughout the window. Check the file's columns, and start and end.`);
    }
    if (progress.pass === "episodes") {
      for (const run of progress.runs) if (!Number.isNaN(run.openedAt)) this.#close(run, window.end, true);
      progress.pass = "done";
    } else {
      progress.observed = 0;
      progress.searches.forEach(endSearchPass);
      this.#startEpisodesIfReady();
    }
    this.#replay = this.#newReplay();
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

  /** It shares its parts with the scan, so store it before reading on. */
  save(): ScanState {
    return { progress: this.progress, replay: this.#replay.save(), covariates: this.#covariates?.save() };
  }

  #start(): Progress {
    const { quantile = 0.5, threshold, profile, path } = this.#options;
    const quantiles = [threshold === undefined ? quantile : [], profile || path ? WORST_QUINTILE : []].flat();
    const clock = new Clock(this.#info);
    return {
      pass: "thresholds",
      value: Number.NaN,
      since: -Infinity,
      observed: 0,
      strays: 0,
      searches: quantiles.map(startSearch),
      runs: [],
      timelines: {
        ...(profile && { profile: startTimeline(this.window, clock, PROFILE_SPANS) }),
        ...(path && { path: startTimeline(this.window, clock, PATH_SPANS) }),
      },
    };
  }

  #startEpisodesIfReady(): void {
    const { progress } = this;
    if (progress.searches.some(({ found }) => found === undefined)) return;
    const { quantile = 0.5, threshold } = this.#options;
    progress.pass = "episodes";
    progress.runs = [threshold ?? quantile].flat().map((given, i) => ({
      ...watchThreshold(threshold === undefined ? (progress.searches[i].found as number) : this.measure.sign * given),
      quantile: threshold === undefined ? given : undefined,
      exceeding: 0,
      start: Number.NaN,
      starts: [],
      logDurations: [],
      row: new Float64Array(allCovariates.length),
      cells: [],
    }));
  }

  #newReplay(saved?: ReplayState): Replay {
    const covariates = this.progress.pass === "episodes" ? this.#covariates : undefined;
    const listener: Listener = {
      message: covariates && ((replay) => covariates.message(replay)),
      settled: (replay) => this.#settle(replay, covariates),
    };
    return new Replay(this.#info, listener, { trackOrders: covariates !== undefined, limits: this.#limits, saved });
  }

  #settle(replay: Replay, covariates?: Covariates): void {
    const { time } = replay;
    if (time > this.window.end) return;
    const measured = this.measure.of(replay);
    const value = this.measure.sign * measured;
    covariates?.record(replay, this.#isSeries ? measured : replay.spread);
    if (value !== this.progress.value) {
      this.#change(time, value);
      for (const run of this.progress.runs) {
        const crossing = cross(run, time, value, this.window);
        if (crossing === "opened") {
          run.start = time;
          covariates?.describe(time, run, run.row);
        } else if (crossing !== "none") this.#close(run, time, crossing === "censored");
      }
    }
    covariates?.beginTimestamp();
  }

  /** Accounts for the time that the last value held, and takes the next. */
  #change(time: number, next: number): void {
    const { progress, window } = this;
    const { value, searches, runs } = progress;
    const from = Math.max(progress.since, window.start);
    const to = Math.min(time, window.end);
    progress.value = next;
    progress.since = time;
    if (to <= from || Number.isNaN(value)) return;
    progress.observed += to - from;
    for (const search of searches) hold(search, value, to - from);
    for (const run of runs) if (value > run.threshold) run.exceeding += to - from;
    if (runs.length === 0) return;
    for (const line of this.#timelines) {
      spend(line, from, to, value, runs[0].threshold, searches[searches.length - 1].found as number);
    }
  }

  #close(run: Run, end: number, censored: boolean): void {
    const { start, row, cells } = run;
    const durationMs = (end - start) / MS;
    cells.push(start, end, durationMs, Number(censored));
    for (const index of this.#keptCovariates) cells.push(row[index]);
    if (!censored) rememberDuration(run, durationMs);
  }
}
