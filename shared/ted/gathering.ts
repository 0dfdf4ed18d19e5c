/** A scan that keeps what it finds: every episode's duration, and the episodes themselves or a sample of them. */
import { LimitError } from "../errors.ts";
import type { Pass, PassContext } from "../market/pass.ts";
import type { TapeInfo } from "../market/tape/tape.ts";
import type { Reserve } from "../memory.ts";
import { sum } from "../numerics/sums.ts";
import { episodeColumns, type ScanLimits, type ScanState, type TedOptions, TedScan, thresholdsOf } from "./scan.ts";
import { EvenSample, type SampleState } from "./study/sample.ts";
import { addLengths, type Lengths } from "./summary.ts";

export interface TedContext extends PassContext {
  readonly limits: { readonly market: ScanLimits & Readonly<Record<"episodes" | "recommendationEpisodes", number>> };
  readonly reserve: Reserve;
}

export interface GatheringOptions extends TedOptions {
  /** Past so many episodes at a threshold, an even sample is kept. */
  readonly sampleSize?: number;
}

export interface GatheringState extends ScanState {
  readonly lengths: readonly Lengths[];
  readonly samples: readonly SampleState[];
}

/** Errors that allow for dependence need neighbours, and this many hold most of it. */
export const RUN_LENGTH = 50;
/** Episodes are taken from the scan once they fill this many cells, so that the pieces are few. A longer list grows slowly. */
export const PIECE_CELLS = 10_000;
/** A duration, and its copy in the sorted list. */
const LENGTH_BYTES = 16;
/** The two times of an episode as text. */
const STAMP_BYTES = 100;

export class Gathering extends TedScan implements Pass<GatheringState> {
  /** One of each for each threshold. */
  readonly lengths: readonly Lengths[];
  readonly samples: readonly EvenSample[];
  readonly #mostEpisodes: number;
  readonly #episodeBytes: number;

  constructor(info: TapeInfo, options: GatheringOptions, { market }: TedContext["limits"], saved?: GatheringState) {
    super(info, options, market, saved);
    const { sampleSize = Infinity } = options;
    const names = [...episodeColumns, ...this.covariateNames];
    const runs = thresholdsOf(options);
    this.lengths = saved?.lengths ?? runs.map(() => ({ completed: [], censored: [] }));
    this.samples = runs.map((_, run) => new EvenSample(names, sampleSize, RUN_LENGTH, saved?.samples[run]));
    this.#mostEpisodes = market.episodes;
    this.#episodeBytes = 8 * (names.length + 1) + STAMP_BYTES;
  }

  /** What has been gathered takes this much, during the pass and after it. */
  get gatheredBytes(): number {
    return sum(this.samples.map(({ state }) => LENGTH_BYTES * state.seen + this.#episodeBytes * state.kept));
  }

  override get bytes(): number {
    return super.bytes + this.gatheredBytes;
  }

  afterBlock(): void {
    if (sum(this.progress.runs.map(({ cells }) => cells.length)) >= PIECE_CELLS) this.gather();
  }

  /** Call it once more when the scan is done. */
  gather(): void {
    for (const [run, table] of this.drain().entries()) {
      addLengths(this.lengths[run], table.valuesOf("durationMs"), table.valuesOf("censored"));
      this.samples[run].add(table);
    }
    const episodes = sum(this.samples.map(({ state }) => state.kept));
    if (episodes > this.#mostEpisodes) {
      const advice = "Ask for fewer or higher thresholds, a shorter window, or a sample with sampleSize.";
      throw new LimitError("size", `There are more than ${this.#mostEpisodes} episodes. ${advice}`, {
        remedy: "study",
      });
    }
  }

  override save(): GatheringState {
    return { ...super.save(), lengths: this.lengths, samples: this.samples.map(({ state }) => state) };
  }
}
