/** One day of a study, in slices: its tape is scanned a block at a time, then each threshold's episodes are fitted. */
import { InputError } from "../../../../shared/errors.ts";
import { Allowance } from "../../../../shared/market/allowance.ts";
import type { Tape } from "../../../../shared/market/tape/tape.ts";
import type { Table } from "../../../../shared/table/table.ts";
import { valuesOf } from "../../../../shared/ted/analyse.ts";
import { type ScanState, TedScan } from "../../../../shared/ted/scan.ts";
import { fitDay } from "../../../../shared/ted/study/fits.ts";
import { EvenSample } from "../../../../shared/ted/study/sample.ts";
import { summarize } from "../../../../shared/ted/summary.ts";
import { openTape } from "../../../datasets/tapes.ts";
import type { Slice, Step, Surroundings } from "../../kind.ts";
import { pack, unpack } from "../../pack.ts";
import { type DayOutput, type DayRun, pieceKey, type StudyDay, type StudySpec, thresholdLabels } from "./spec.ts";

/** Work is counted in nanoseconds of a usual core. */
export const WORK_PER_SECOND = 1e9;
const WORK = { thresholdRow: 150, episodeRow: 500, fittedEpisode: 22_000, fit: 8e6 };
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
  readonly runs: DayRun[];
  readonly spent: number;
}

const fitWork = (episodes: number): number => WORK.fit + WORK.fittedEpisode * episodes;

export function workOf(spec: StudySpec, { rows }: StudyDay): number {
  const scans = WORK.episodeRow + (spec.ted.threshold === undefined ? WORK.thresholdRow : 0);
  return rows * scans + thresholdLabels(spec).length * fitWork(Math.min(EPISODES_PER_ROW * rows, spec.fittedEpisodes));
}

export async function readPiece(
  { services, folder }: Surroundings,
  task: number,
  run: number,
  piece: number,
): Promise<Table> {
  const bytes = await services.blobs.get(pieceKey(folder, task, run, piece));
  if (!bytes) throw new InputError("The study has been deleted.");
  return unpack<Table>(bytes);
}

class DayTask {
  readonly #spec: StudySpec;
  readonly #task: number;
  readonly #tape: Tape;
  readonly #slice: Slice;
  readonly #scan: TedScan;
  readonly #pieces: number[][];
  readonly #runs: DayRun[];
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
    this.#block = saved?.block ?? 0;
    this.#spent = saved?.spent ?? 0;
  }

  async advance(): Promise<Step<DayState, DayOutput>> {
    const [scan, pieces, runs] = [this.#scan, this.#pieces, this.#runs];
    const allowance = new Allowance(this.#slice.reserve);
    for (let hasTime = true; hasTime && runs.length < pieces.length; ) {
      await allowance.cover(STREAM_BYTES + scan.bytes);
      const work = scan.done ? await this.#fitNext() : await this.#scanNext();
      this.#spent += work;
      hasTime = await this.#slice.spend(work);
    }
    if (runs.length === pieces.length) return { output: { episodes: { info: this.#tape.info, pieces }, runs } };
    const state = { scan: scan.save(), block: this.#block, pieces, runs, spent: this.#spent };
    return { state, progress: Math.min(0.99, state.spent / workOf(this.#spec, this.#spec.days[this.#task])) };
  }

  async #scanNext(): Promise<number> {
    const [scan, tape, { services, folder }] = [this.#scan, this.#tape, this.#slice];
    const rowWork = scan.progress.pass === "episodes" ? WORK.episodeRow : WORK.thresholdRow;
    scan.read(await tape.block(this.#block));
    this.#block = (this.#block + 1) % tape.blockCount;
    if (this.#block === 0) scan.endPass();
    const waiting = scan.progress.runs.reduce((sum, { cells }) => sum + cells.length, 0);
    for (const [run, table] of (scan.done || waiting >= PIECE_CELLS ? scan.drain() : []).entries()) {
      if (table.rowCount === 0) continue;
      await services.blobs.put(pieceKey(folder, this.#task, run, this.#pieces[run].length), pack(table));
      this.#pieces[run].push(table.rowCount);
    }
    return (rowWork * tape.info.rows) / tape.blockCount;
  }

  async #fitNext(): Promise<number> {
    const [scan, slice, run] = [this.#scan, this.#slice, this.#runs.length];
    const total = this.#pieces[run].reduce((sum, rows) => sum + rows, 0);
    const names = ["durationMs", "censored", ...scan.covariateNames];
    const most = Math.min(total, this.#spec.fittedEpisodes);
    const release = await slice.reserve(8 * ((names.length + 1) * most + 3 * total));
    const sample = new EvenSample(names, most);
    const [durations, censored] = [new Float64Array(total), new Float64Array(total)];
    for (const piece of this.#pieces[run].keys()) {
      const table = await readPiece(slice, this.#task, run, piece);
      durations.set(valuesOf(table, "durationMs"), sample.seen);
      censored.set(valuesOf(table, "censored"), sample.seen);
      sample.add(table);
    }
    const threshold = scan.measure.sign * scan.progress.runs[run].threshold;
    const summary = summarize(scan, run, durations, censored);
    const { table } = sample;
    this.#runs.push({ threshold, summary, sampled: table.rowCount, ...(await fitDay(table, this.#spec.fits, slice)) });
    release();
    return fitWork(table.rowCount);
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
