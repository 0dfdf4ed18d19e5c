/** The 24 covariates of section 4.4.1, under the paper's names, and those that the hazard model adds. */
import { MS, SECOND } from "../market/clock.ts";
import type { Replay } from "../market/replay.ts";
import { ASK, type Detail, Kind, type TapeInfo } from "../market/tape/tape.ts";
import { BookHistory, bookCovariates } from "./book-history.ts";
import type { Drought } from "./droughts.ts";
import { describeOnset, onsetCovariates, recordTouch, startTouches, type Touches } from "./onset.ts";

export const allCovariates = [
  ...bookCovariates,
  ...bookCovariates.map((name) => `l${name}` as const),
  "prevexceed",
  "timelast",
  "prevTEDavg",
  "indact",
  "mobuy",
  "mosell",
] as const;

/** Neighbouring droughts are alike, so these say much of the next one. They are not in the paper. */
const historyCovariates = ["prevRecovery", "prevTED", "emaTED", "emaLogTED"] as const;
export const addedCovariates = [...historyCovariates, ...onsetCovariates] as const;
export const extendedCovariates = [...allCovariates, ...addedCovariates] as const;
export type Covariate = (typeof extendedCovariates)[number];

/** The subset that section 6.1 settles on. */
export const papersNine: readonly Covariate[] = [
  "prevTEDavg",
  "spreads",
  "prevexceed",
  "mobuy",
  "mosell",
  "ask",
  "bid",
  "lask",
  "lbid",
];

export interface CovariateOptions {
  /** The best levels that the book covariates cover. */
  readonly levels: number;
  /** d, Δ in seconds and w of Eq. 17. */
  readonly lags: number;
  readonly lagSeconds: number;
  readonly lagWeight: number;
}

/** δ: how far back `prevexceed` and `indact` count. */
export const RECENT = SECOND;
/** The TEDs that `prevTEDavg` averages. */
const AVERAGED = 5;
/** The spans, in droughts, of `emaTED` and `emaLogTED`. The newest has the weight 2 / (span + 1). */
const [MEAN_SPAN, LOG_MEAN_SPAN] = [30, 20];
const LAGGED = bookCovariates.length;
const [PREVEXCEED, TIMELAST, PREV_TED_AVG, INDACT, MOBUY, MOSELL] = [...allCovariates.keys()].slice(2 * LAGGED);
const [PREV_RECOVERY, PREV_TED, EMA_TED, EMA_LOG_TED, ONSET] = [...extendedCovariates.keys()].slice(
  allCovariates.length,
);

/** How far the covariates look back, in ns. */
export const reachOf = ({ lags, lagSeconds }: CovariateOptions): number =>
  Math.max(lags * Math.round(lagSeconds * SECOND), RECENT + 1);

const needs: Partial<Record<Covariate, Detail>> = {
  ask: "orderCounts",
  bid: "orderCounts",
  askVolume: "sizes",
  bidVolume: "sizes",
  bidModified: "orderIds",
  askModified: "orderIds",
  bidAge: "orderIds",
  askAge: "orderIds",
  indact: "messages",
  mobuy: "executions",
  mosell: "executions",
  lostSize: "sizes",
  nextSize: "sizes",
  oppositeSize: "sizes",
};

/** The covariates that a feed can give. A ready series gives `spreads` only if it is one of spreads. */
export function covariatesOf(info: TapeInfo, lags: number, hasSpread: boolean): Covariate[] {
  return extendedCovariates.filter((name, j) => {
    const isLagged = j >= LAGGED && j < 2 * LAGGED;
    const source = isLagged ? bookCovariates[j - LAGGED] : name;
    const detail = needs[source];
    const isOfSpread = source === "spreads" || source === "spreadJump";
    return !(isLagged && lags === 0) && (detail ? info.details.includes(detail) : !isOfSpread || hasSpread);
  });
}

/** Additions, cancellations and executions: LOBSTER's types 1 to 5. */
export const isActivity = (kind: Kind): boolean => kind >= Kind.Add && kind <= Kind.Hidden;

/** What the covariates need of the episodes so far. */
export interface Precedents {
  /** The last start, and any others that are recent. */
  readonly starts: number[];
  readonly logDurations: number[];
  /** The last episode, and the moving averages up to it. A censored one counts for as long as it was seen. */
  last?: { end: number; durationMs: number; count: number; mean: number; logMean: number };
}

/** The plain mean until the values outnumber half the span, so that the first does not weigh too much. */
const moved = (mean: number, value: number, count: number, span: number): number =>
  mean + (value - mean) * Math.max(1 / count, 2 / (span + 1));

export function remember(precedents: Precedents, { start, end, durationMs, censored }: Drought): void {
  const { starts, logDurations, last } = precedents;
  const count = (last?.count ?? 0) + 1;
  const mean = moved(last?.mean ?? 0, durationMs, count, MEAN_SPAN);
  const logMean = moved(last?.logMean ?? 0, Math.log(durationMs), count, LOG_MEAN_SPAN);
  precedents.last = { end, durationMs, count, mean, logMean };
  while (starts[0] < start - RECENT) starts.shift();
  starts.push(start);
  if (!censored && logDurations.push(Math.log(durationMs)) > AVERAGED) logDurations.shift();
}

export interface CovariateState {
  readonly history: Float64Array;
  readonly flow: { messages: number; bought: number; sold: number };
  readonly touches: Touches;
}

/** Follows a replay, and describes the market at the start of an episode. */
export class Covariates {
  readonly history: BookHistory;
  readonly #options: CovariateOptions;
  /** All messages so far, and whether the current timestamp executes an ask or a bid. */
  readonly #flow: CovariateState["flow"];
  readonly #touches: Touches;
  readonly #lag: number;
  readonly #describesOnset: boolean;

  constructor(options: CovariateOptions, wanted: readonly Covariate[], mostStates: number, saved?: CovariateState) {
    this.#options = options;
    this.#lag = Math.round(options.lagSeconds * SECOND);
    this.#describesOnset = onsetCovariates.some((name) => wanted.includes(name));
    this.#flow = saved?.flow ?? { messages: 0, bought: 0, sold: 0 };
    this.#touches = saved?.touches ?? startTouches();
    this.history = new BookHistory(options.levels, reachOf(options), mostStates, saved?.history);
  }

  message({ kind, side }: Replay): void {
    if (isActivity(kind)) this.#flow.messages++;
    if (kind !== Kind.Execute && kind !== Kind.Trade) return;
    if (side === ASK) this.#flow.bought = 1;
    else this.#flow.sold = 1;
  }

  beginTimestamp(): void {
    this.#flow.bought = this.#flow.sold = 0;
  }

  record(replay: Replay, spread: number): void {
    this.history.record(replay, spread, this.#flow.messages);
    if (this.#describesOnset) recordTouch(this.#touches, replay, spread);
  }

  /** Fills `row` with the extended covariates, in order, for an episode that starts at the timestamp just recorded. */
  describe(start: number, { starts, logDurations, last }: Precedents, row: Float64Array): void {
    const { history } = this;
    const { lags, lagWeight } = this.#options;
    row.fill(0);
    history.addState(start, 1, row, 0);
    // Eq. 17: z_t = Σ w^n x_(t − nΔ)
    for (let n = 1, weight = lagWeight; n <= lags; n++, weight *= lagWeight) {
      history.addState(start - n * this.#lag, weight, row, LAGGED);
    }
    const firstRecent = starts.findIndex((earlier) => earlier >= start - RECENT);
    row[PREVEXCEED] = firstRecent < 0 ? 0 : starts.length - firstRecent;
    row[TIMELAST] = (start - (starts.at(-1) ?? Number.NaN)) / MS;
    row[PREV_TED_AVG] = logDurations.length < AVERAGED ? Number.NaN : logDurations.reduce((a, b) => a + b) / AVERAGED;
    row[INDACT] = history.messagesBefore(start) - history.messagesBefore(start - RECENT);
    row[MOBUY] = this.#flow.bought;
    row[MOSELL] = this.#flow.sold;
    row[PREV_RECOVERY] = (start - (last?.end ?? Number.NaN)) / MS;
    row[PREV_TED] = last?.durationMs ?? Number.NaN;
    row[EMA_TED] = last?.mean ?? Number.NaN;
    row[EMA_LOG_TED] = last?.logMean ?? Number.NaN;
    if (this.#describesOnset) row.set(describeOnset(this.#touches), ONSET);
  }

  save(): CovariateState {
    return { history: this.history.save(), flow: this.#flow, touches: this.#touches };
  }
}
