/** Section 8: a replenishment target from the fitted distribution of TED, for given states of the book. */

import { InputError } from "../../errors.ts";
import { rememberedFold } from "../../journal.ts";
import { runPass } from "../../market/pass.ts";
import type { TapeInfo } from "../../market/tape/tape.ts";
import { borrowing } from "../../memory.ts";
import { type Note, notesAmong, warning } from "../../notes.ts";
import { findRoot } from "../../numerics/roots.ts";
import { significant } from "../../numerics/rounding.ts";
import { coverageWarnings, isOfMean } from "../../regression/checks.ts";
import { type Distribution, meanOf, meanRemainingOf } from "../../regression/distribution.ts";
import type { Context } from "../../regression/gamlss/fitter.ts";
import { reportHazard } from "../../regression/hazard/report.ts";
import { distributionsAt, type PredictionContext, predict } from "../../regression/prediction/index.ts";
import { Table } from "../../table/table.ts";
import type { TedContext } from "../analyse.ts";
import type { Covariate } from "../covariates.ts";
import { PIECE_CELLS } from "../gathering.ts";
import { formulaOf } from "../held-out.ts";
import type { ScanLimits, ScanState, TedOptions } from "../scan.ts";
import { EvenSample, type SampleState } from "../study/sample.ts";
import type { CheckOptions } from "./check.ts";
import { type JudgedDay, type Threshold, thresholdOn } from "./day.ts";
import { dutyRules } from "./replenishment.ts";
import type { ObligationsReport, Replenishment } from "./report.ts";
import { atMost } from "./rules.ts";
import { SizedScan, type Sizing } from "./sized.ts";

type Conditions = Partial<Record<Covariate, number>>;

export interface RecommendationOptions extends CheckOptions {
  readonly conditions: readonly Conditions[];
}

export interface Target {
  readonly conditions: Conditions;
  readonly withinMs: number;
  readonly byCountMs: number;
  readonly byCountLowMs: number;
  readonly byCountHighMs: number;
  readonly byTimeMs: number;
}

export interface Advice {
  readonly recommendation?: {
    readonly withinMs: number;
    readonly family: string;
    readonly episodes: number;
    readonly sampled: boolean;
    readonly passedChecks: boolean;
    readonly targets: readonly Target[];
  };
  readonly notes: readonly Note[];
}

/** Fewer say too little about a high quantile. */
const [FEWEST_EPISODES, EPISODES_A_TERM] = [30, 5];
/** The logarithms of lengths in ms: far below the clock's nanosecond, and far beyond any day. */
const [BOTTOM, TOP] = [Math.log(1e-12), Math.log(1e15)];

/**
 * The length X that droughts holding `share` of all the time in droughts stay within: E[τ; τ > X] = (1 − share) E τ.
 * The mean must be finite, as a hazard model's is.
 */
export function quantileByTime(distribution: Distribution, share: number): number {
  const allowed = (1 - share) * meanOf(distribution).value;
  const excess = (logTime: number): number => {
    const time = Math.exp(logTime);
    return Math.exp(distribution.logSurvival(time)) * (time + meanRemainingOf(distribution, time)) - allowed;
  };
  return share === 0 ? 0 : share === 1 ? Infinity : Math.exp(findRoot(excess, BOTTOM, TOP, 1e-9));
}

interface SamplingState extends ScanState {
  readonly sample: SampleState;
}

/** A scan that adds its episodes to a sample of several days'. */
class Sampling extends SizedScan {
  readonly sample: EvenSample;

  constructor(sample: EvenSample, info: TapeInfo, options: TedOptions & Sizing, limits: ScanLimits, saved?: ScanState) {
    super(info, options, limits, saved);
    this.sample = sample;
  }

  afterBlock(): void {
    if (this.progress.runs[0].cells.length >= PIECE_CELLS) this.collect();
  }

  collect(): void {
    this.sample.add(this.drain()[0]);
  }

  override save(): SamplingState {
    return { ...super.save(), sample: this.sample.state };
  }
}

const termsOf = (conditions: Conditions): Covariate[] => (Object.keys(conditions) as Covariate[]).sort();

async function sampleOf(
  days: readonly JudgedDay[],
  threshold: Threshold,
  options: RecommendationOptions & Sizing,
  context: TedContext,
): Promise<{ sample: EvenSample; terms: Covariate[] }> {
  const optionsOn = ({ info }: JudgedDay): TedOptions & Sizing => ({
    ...options,
    threshold: thresholdOn(info, threshold),
    droughtRules: dutyRules(options.holdMs),
  });
  const given = days.map((day) => new SizedScan(day.info, optionsOn(day), context.limits.market).covariateNames);
  const isGiven = (name: Covariate): boolean => given.every((names) => names.includes(name));
  const terms = [...new Set(options.conditions.flatMap(termsOf))];
  const lacking = terms.find((name) => !isGiven(name));
  if (lacking)
    throw new InputError(`This feed cannot give ${lacking}. Leave it out of conditions.`, { field: "conditions" });
  const most = context.limits.market.recommendationEpisodes;
  await context.reserve(8 * (terms.length + 3) * most);
  const sampleFrom = (state?: SampleState): EvenSample =>
    new EvenSample(["durationMs", "censored", ...terms], most, 1, state);
  const state = await rememberedFold(context, days, sampleFrom().state, async (before, day) => {
    const sampling = (saved?: SamplingState): Sampling =>
      new Sampling(
        sampleFrom(saved?.sample ?? before),
        day.info,
        { ...optionsOn(day), covariates: terms.length > 0 && terms },
        context.limits.market,
        saved,
      );
    const scan = await runPass(await day.open(), sampling, context);
    scan.collect();
    return scan.sample.state;
  });
  return { sample: sampleFrom(state), terms };
}

interface FittedTargets {
  readonly targets: readonly Target[];
  readonly episodes: number;
  readonly failures: readonly Note[];
  readonly notes: readonly Note[];
}

/**
 * For conditions that name the same covariates. The hazard model is fitted on those alone, so a target holds over the
 * mix of all the others. With those at their medians it would leave out the states that make the longest droughts.
 */
async function fitTargets(
  episodes: Table,
  states: readonly Conditions[],
  { share, timeShare }: RecommendationOptions,
  context: Context & PredictionContext,
): Promise<FittedTargets> {
  const terms = termsOf(states[0]);
  // The rows have no `start`, so the latest get no more weight: the next day has a morning too.
  const spec = { formula: formulaOf(terms), quantiles: [] };
  const { model, reason, observations, checks } = await reportHazard(episodes, spec, context);
  if (!model) throw new InputError(`${reason}`);
  const table = Table.of(
    Object.fromEntries(["", ...terms].map((name) => [name, states.map((state) => state[name as Covariate] ?? 0)])),
  );
  const { quantiles, notes } = await predict(model, table, { quantiles: [share], level: 0.95 }, context);
  const [estimates, lows, highs] = ["estimate", "low", "high"].map((name) => quantiles.valuesOf(name));
  const targets = distributionsAt(model, table).map((distribution, row): Target => {
    const byCount = { byCountMs: estimates[row], byCountLowMs: lows[row], byCountHighMs: highs[row] };
    const byTimeMs = quantileByTime(distribution, timeShare);
    return { conditions: states[row], withinMs: Math.max(estimates[row], byTimeMs), ...byCount, byTimeMs };
  });
  const outside = notes.filter(({ code }) => code === "outside-range");
  // A target by count rests on one quantile, and one by time on the mean.
  const [nearest] = checks.coverage.toSorted((a, b) => Math.abs(a.quantile - share) - Math.abs(b.quantile - share));
  const failures = [...checks.warnings.filter(isOfMean), ...coverageWarnings([nearest])];
  return { targets, episodes: observations, failures, notes: outside };
}

/** The fits share the work that one may take. */
async function fitEachKind(
  episodes: Table,
  options: RecommendationOptions,
  { limits, reserve }: Context & PredictionContext,
): Promise<FittedTargets[]> {
  const kinds = new Map<string, Conditions[]>();
  for (const state of options.conditions) {
    const kind = termsOf(state).join();
    kinds.set(kind, [...(kinds.get(kind) ?? []), state]);
  }
  const shared = { ...limits, fits: { ...limits.fits, work: limits.fits.work / kinds.size } };
  const fits: FittedTargets[] = [];
  for (const states of kinds.values())
    fits.push(
      await borrowing(reserve, (own) => fitTargets(episodes, states, options, { limits: shared, reserve: own })),
    );
  return fits;
}

/** To three digits, so that a target is still met as a page or a contract prints it. */
function roundedUp(ms: number): number {
  const nearest = significant(ms, 3);
  return nearest < ms ? significant(nearest + 10 ** (Math.floor(Math.log10(ms)) - 2), 3) : nearest;
}

/** Over all the days together. The one target for a whole day is taken from the droughts themselves. */
export async function recommend(
  days: readonly JudgedDay[],
  { threshold, tick, minSize = 0, leastTargets: least, droughtShare }: Replenishment,
  { isWindowObserved }: ObligationsReport["caveats"],
  options: RecommendationOptions,
  context: TedContext & Context & PredictionContext,
): Promise<Advice> {
  const none = (reason: string): Advice => ({
    notes: [warning("no-recommendation", `No target is recommended. ${reason}`)],
  });
  if (!isWindowObserved) return none("Too little of the window was observed. Narrow it with start and end.");
  if (!atMost(droughtShare, options.maxDroughtShare))
    return none("Droughts take more than maxDroughtShare of the time, so none would be met. Raise threshold.");
  const { sample, terms } = await sampleOf(days, { value: threshold, tick }, { ...options, minSize }, context);
  const needed = FEWEST_EPISODES + EPISODES_A_TERM * terms.length;
  if (sample.seen < needed) return none(`The fit needs ${needed} droughts, and there are ${sample.seen}.`);
  const fits = await fitEachKind(sample.table, options, context).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
  if (fits instanceof InputError) return none(fits.message);
  const targets = fits.flatMap((fit) => fit.targets);
  const sampled = sample.seen > sample.table.rowCount;
  const failures = new Set(fits.flatMap((fit) => fit.failures.map(({ message }) => message)));
  const sampling = `The fitted targets rest on an even sample of ${sample.table.rowCount} of the ${sample.seen} droughts.`;
  const failing = `The fitted targets rest on a fit that failed its checks. ${[...failures].join(" ")}`;
  return {
    recommendation: {
      withinMs: roundedUp(Math.max(least.byCountMs, least.byTimeMs)),
      family: "hazard",
      episodes: Math.min(...fits.map(({ episodes }) => episodes)),
      sampled,
      passedChecks: failures.size === 0,
      targets: options.conditions.flatMap((state) => targets.find(({ conditions }) => conditions === state) ?? []),
    },
    notes: notesAmong(
      ...fits.flatMap(({ notes }) => notes),
      sampled && warning("targets-from-sample", sampling),
      failures.size > 0 && warning("targets-from-failed-fit", failing),
    ),
  };
}
