/** One day of a study, in slices: its tape is scanned a block at a time, then the index's, then each threshold's episodes are fitted. */
import { Allowance } from "../../../../shared/market/allowance.ts";
import type { Tape } from "../../../../shared/market/tape/tape.ts";
import { sum } from "../../../../shared/numerics/sums.ts";
import { numberColumn, Table } from "../../../../shared/table/table.ts";
import { valuesOf } from "../../../../shared/ted/analyse.ts";
import { type IndexCount, startCount, totalsOf } from "../../../../shared/ted/index-activity.ts";
import { type ScanState, TedScan } from "../../../../shared/ted/scan.ts";
import { fitDay } from "../../../../shared/ted/study/fits.ts";
import { EvenSample } from "../../../../shared/ted/study/sample.ts";
import { summarize } from "../../../../shared/ted/summary.ts";
import { openTape } from "../../../datasets/tapes.ts";
import type { Slice, Step } from "../../kind.ts";
import { IndexPass, type IndexState } from "./index-pass.ts";
import { readPiece, writePiece } from "./pieces.ts";
import {
  type DayOutput,
  type DayRun,
  indexOf,
  type StoredTape,
  type StudyDay,
  type StudySpec,
  thresholdLabels,
} from "./spec.ts";

/** Work is counted in nanoseconds of a usual core. */
export const WORK_PER_SECOND = 1e9;
const WORK = { thresholdRow: 150, episodeRow: 500, indexRow: 150, linearEpisode: 4000, familyEpisode: 4500, fit: 8e6 };
/** For the estimate only: about what Nasdaq's stocks give at the median. */
const EPISODES_PER_ROW = 0.04;

/** Finished episodes go to the blob store whenever they fill this many cells, so a day's are never held together. */
const PIECE_CELLS = 100_000;
/** A bundle of the tape and a piece of episodes, each with its packed copy. */
const STREAM_BYTES = 6_000_000;

export interface DayState {
  readonly scan: ScanState;
  readonly block: number;
  readonly pieces: number[][];
  readonly index?: IndexState;
  readonly runs: DayRun[];
  readonly spent: number;
}

const fitWork = ({ fits }: StudySpec, episodes: number): number =>
  WORK.fit + (WORK.linearEpisode + WORK.familyEpisode * fits.families.length) * episodes;

export function workOf(spec: StudySpec, day: StudyDay): number {
  const { rows } = day;
  const indexRows = sum(indexOf(spec, day).map((feed) => feed.rows));
  const scans = WORK.episodeRow + (spec.ted.threshold === undefined ? WORK.thresholdRow : 0);
  return (
    rows * scans +
    WORK.indexRow * indexRows +
    thresholdLabels(spec).length * fitWork(spec, Math.min(EPISODES_PER_ROW * rows, spec.fittedEpisodes))
  );
}

class DayTask {
  readonly #spec: StudySpec;
  readonly #task: number;
  readonly #tape: Tape;
  readonly #slice: Slice;
  readonly #scan: TedScan;
  readonly #pieces: number[][];
  readonly #runs: DayRun[];
  readonly #indexFeeds: readonly StoredTape[];
  #index?: IndexPass;
  #block: number;
  #spent: number;

  constructor(spec: StudySpec, task: number, tape: Tape, slice: Slice, saved?: DayState) {
    this.#spec = spec;
    this.#task = task;
    this.#tape = tape;
    this.#slice = slice;
    this.#scan = new TedScan(tape.info, spec.ted, slice.limits.market, saved?.scan);
    this.#pieces = saved?.pieces ?? thresholdLabels(spec).map(() => []);
    this.#runs = saved?.runs ?? [];
    this.#indexFeeds = indexOf(spec, spec.days[task]);
    this.#index = saved?.index && new IndexPass(this.#indexFeeds, tape.info, slice, saved.index);
    this.#block = saved?.block ?? 0;
    this.#spent = saved?.spent ?? 0;
  }

  async advance(): Promise<Step<DayState, DayOutput>> {
    const [scan, pieces, runs] = [this.#scan, this.#pieces, this.#runs];
    const allowance = new Allowance(this.#slice.reserve);
    for (let hasTime = true; hasTime && runs.length < pieces.length; ) {
      await allowance.cover(STREAM_BYTES + scan.bytes + (this.#index?.bytes ?? 0));
      const work = await this.#next();
      this.#spent += work;
      hasTime = await this.#slice.spend(work);
    }
    if (runs.length === pieces.length) return { output: { episodes: { info: this.#tape.info, pieces }, runs } };
    const state = {
      scan: scan.save(),
      block: this.#block,
      pieces,
      index: this.#index?.save(),
      runs,
      spent: this.#spent,
    };
    return { state, progress: Math.min(0.99, state.spent / workOf(this.#spec, this.#spec.days[this.#task])) };
  }

  /** Does one step, and gives its work. */
  #next(): Promise<number> {
    if (!this.#scan.done) return this.#scanNext();
    return this.#indexFeeds.length > 0 && !this.#index?.done ? this.#countNext() : this.#fitNext();
  }

  async #scanNext(): Promise<number> {
    const [scan, tape] = [this.#scan, this.#tape];
    const rowWork = scan.progress.pass === "episodes" ? WORK.episodeRow : WORK.thresholdRow;
    scan.read(await tape.block(this.#block));
    this.#block = (this.#block + 1) % tape.blockCount;
    if (this.#block === 0) scan.endPass();
    const waiting = sum(scan.progress.runs.map(({ cells }) => cells.length));
    for (const [run, table] of (scan.done || waiting >= PIECE_CELLS ? scan.drain() : []).entries()) {
      if (table.rowCount === 0) continue;
      await writePiece(this.#slice, [this.#task, run, this.#pieces[run].length], table);
      this.#pieces[run].push(table.rowCount);
    }
    return (rowWork * this.#spec.days[this.#task].rows) / tape.blockCount;
  }

  async #countNext(): Promise<number> {
    if (!this.#index) {
      const counts: IndexCount[] = [];
      for (const run of this.#pieces.keys()) {
        const starts = new Float64Array(this.#episodesOf(run));
        for await (const { table, first } of this.#piecesOf(run)) starts.set(valuesOf(table, "start"), first);
        counts.push(startCount(starts));
      }
      this.#index = new IndexPass(this.#indexFeeds, this.#tape.info, this.#slice, { counts, feed: 0, block: 0 });
    }
    const rows = await this.#index.read();
    if (this.#index.done) await this.#storeIndexActivity(this.#index.counts.map(totalsOf));
    return WORK.indexRow * rows;
  }

  async #storeIndexActivity(totals: readonly Float64Array[]): Promise<void> {
    for (const run of this.#pieces.keys()) {
      for await (const { table, piece, first } of this.#piecesOf(run)) {
        const indact = numberColumn(totals[run].slice(first, first + table.rowCount));
        await writePiece(this.#slice, [this.#task, run, piece], new Table([...table.columns, ["indact", indact]]));
      }
    }
  }

  #episodesOf(run: number): number {
    return sum(this.#pieces[run]);
  }

  /** `first` is the number of episodes in the pieces before. */
  async *#piecesOf(run: number): AsyncGenerator<{ table: Table; piece: number; first: number }> {
    let first = 0;
    for (const [piece, rows] of this.#pieces[run].entries()) {
      yield { table: await readPiece(this.#slice, [this.#task, run, piece]), piece, first };
      first += rows;
    }
  }

  async #fitNext(): Promise<number> {
    const [scan, slice, run] = [this.#scan, this.#slice, this.#runs.length];
    const total = this.#episodesOf(run);
    const names = [...new Set(["durationMs", "censored", ...scan.covariateNames, ...(this.#index ? ["indact"] : [])])];
    const most = Math.min(total, this.#spec.fittedEpisodes);
    const release = await slice.reserve(8 * ((names.length + 1) * most + 3 * total));
    const sample = new EvenSample(names, most);
    const [durations, censored] = [new Float64Array(total), new Float64Array(total)];
    for await (const { table, first } of this.#piecesOf(run)) {
      durations.set(valuesOf(table, "durationMs"), first);
      censored.set(valuesOf(table, "censored"), first);
      sample.add(table);
    }
    const threshold = scan.measure.sign * scan.progress.runs[run].threshold;
    const summary = summarize(scan, run, durations, censored);
    const { table } = sample;
    this.#runs.push({ threshold, summary, sampled: table.rowCount, ...(await fitDay(table, this.#spec.fits, slice)) });
    release();
    return fitWork(this.#spec, table.rowCount);
  }
}

export async function advanceDay(
  spec: StudySpec,
  task: number,
  saved: DayState | undefined,
  slice: Slice,
): Promise<Step<DayState, DayOutput>> {
  const tape = await openTape(slice.services.blobs, spec.days[task].manifest);
  return new DayTask(spec, task, tape, slice, saved).advance();
}
