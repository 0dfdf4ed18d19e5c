/** Which model of a day's droughts forecasts best: each is fitted to the earlier droughts and scored on the later. */
import { InputError, LimitError } from "../errors.ts";
import { borrowing } from "../memory.ts";
import { kaplanMeier } from "../numerics/kaplan-meier.ts";
import { countBelow, median } from "../numerics/select.ts";
import { type DurationFamily, durationFamilies } from "../regression/families/index.ts";
import { modelOf } from "../regression/gamlss/fitted.ts";
import { type Context, prepareFitter } from "../regression/gamlss/fitter.ts";
import { fitHazardFormula, type HazardSpec } from "../regression/hazard/index.ts";
import { hazardRegression } from "../regression/hazard/model.ts";
import { eachDistribution, type WholeModel } from "../regression/prediction/index.ts";
import { type Column, Table } from "../table/table.ts";
import { NANOSECOND } from "../work.ts";
import { addedCovariates, type Covariate, extendedCovariates, papersNine } from "./covariates.ts";

export const candidates = [...durationFamilies, "hazard"] as const;
export type Candidate = (typeof candidates)[number];

export interface Formulas {
  /** By default the families take the paper's nine covariates, and the hazard model takes all. */
  readonly formula?: string;
  readonly sigma?: string;
  readonly nu?: string;
}

/** The droughts that every candidate can use, and how each kind is fitted to them. */
export interface Contest {
  readonly episodes: Table;
  readonly families: Formulas & { readonly formula: string };
  readonly hazard: HazardSpec;
  /** The caller wrote one of the formulas. */
  readonly isOwn: boolean;
}

export const FEWEST_TO_HOLD_OUT = 40;
/** With fewer, the hazard model too takes just the paper's nine. */
const DROUGHTS_PER_COVARIATE = 2;
const EARLY_SHARE = 0.7;
/** A longer day is judged on its last so many droughts. */
const MOST_JUDGED = 10_000;
/** The score takes the chance given to the quarter of a decade in which a drought ended, so ties do not sway it. */
const BINS_PER_DECADE = 4;
/** This share of the chance is spread over so many bins, so that one wild forecast cannot decide. */
const [SPREAD_SHARE, SPREAD_BINS] = [0.005, 42];

export const heldOutWork = (episodes: number): number =>
  episodes < FEWEST_TO_HOLD_OUT ? 0 : NANOSECOND * (100e6 + 40_000 * Math.min(episodes, MOST_JUDGED));

export const formulaOf = (names: readonly string[], response = "durationMs"): string =>
  `${response} ~ ${names.join(" + ") || "1"}`;

export const wordsOf = (...formulas: (string | undefined)[]): string[] => formulas.join(" ").match(/[\w.]+/g) ?? [];

/** The covariates that a formula names, or without one the paper's nine. */
export function covariatesIn(episodes: Table, formula?: string): Covariate[] {
  const words = wordsOf(formula);
  const named = formula ? extendedCovariates.filter((name) => words.includes(name) || words.includes(".")) : papersNine;
  return named.filter((name) => episodes.columns.has(name));
}

export function rowsBetween(table: Table, from: number, to: number): Table {
  return new Table([...table.columns].map(([name, { values }]) => [name, { values: values.subarray(from, to) }]));
}

function withMedian(values: Float64Array): Float64Array {
  const typical = median(values.filter(Number.isFinite));
  return values.map((value) => (Number.isFinite(value) ? value : typical));
}

/** A drought that lacks a covariate of the families is left out. One that only the hazard takes stands at its median. */
export async function contestOf(all: Table, { formula, sigma, nu }: Formulas, { reserve }: Context): Promise<Contest> {
  await reserve(16 * all.rowCount);
  const needed = [formula, ...[sigma, nu].filter(Boolean)].flatMap((text) => covariatesIn(all, text));
  const columns = needed.map((name) => all.valuesOf(name));
  const rows = Int32Array.from(all.valuesOf("durationMs").keys()).filter((row) =>
    columns.every((values) => !Number.isNaN(values[row])),
  );
  // Mostly just the first few droughts are left out, and the rest need no copy.
  const isOneRun = rows[rows.length - 1] - rows[0] + 1 === rows.length;
  if (!isOneRun) await reserve(8 * rows.length * all.columns.size);
  const kept = isOneRun ? rowsBetween(all, rows[0], rows[0] + rows.length) : all.take(rows);
  const known = extendedCovariates.filter((name) => kept.columns.get(name)?.values.some(Number.isFinite));
  const gappy = known.filter((name) => !kept.valuesOf(name).every(Number.isFinite));
  await reserve(8 * rows.length * gappy.length);
  const filled = gappy.map((name): [string, Column] => [name, { values: withMedian(kept.valuesOf(name)) }]);
  const episodes = new Table([...kept.columns, ...filled]);
  const borne = episodes.rowCount >= DROUGHTS_PER_COVARIATE * known.length ? known : covariatesIn(all);
  const optional = formula ? [] : addedCovariates.filter((name) => borne.includes(name));
  // Ranks bound an effect where the book drifts beyond what was seen.
  const hazard = { formula: formula ?? formulaOf(borne), transform: "rank", isInOrder: true, optional } as const;
  return {
    episodes,
    families: { formula: formula ?? formulaOf(covariatesIn(all)), sigma, nu },
    hazard,
    isOwn: !!(formula || sigma || nu),
  };
}

/** Of a drought that ended at `time`, or was cut short then. */
function scoreOf(survival: (time: number) => number, time: number, isCensored: boolean): number {
  const bin = Math.ceil(BINS_PER_DECADE * Math.log10(time) - 1e-9);
  const [from, to] = [bin - 1, bin].map((edge) => 10 ** (edge / BINS_PER_DECADE));
  const chance = survival(from) - (isCensored ? 0 : survival(to));
  return Math.log((1 - SPREAD_SHARE) * (chance || 0) + SPREAD_SHARE / SPREAD_BINS);
}

function histogramOf(episodes: Table): (time: number) => number {
  const { times, survival } = kaplanMeier(episodes.valuesOf("durationMs"), { censored: episodes.valuesOf("censored") });
  return (time) => survival[countBelow(times, time, true) - 1] ?? 1;
}

/** Undefined for a fit that the rows cannot bear. */
export async function ifFits<Fit>(fit: (context: Context) => Promise<Fit>, context: Context): Promise<Fit | undefined> {
  try {
    return await borrowing(context.reserve, (reserve) => fit({ limits: context.limits, reserve }));
  } catch (error) {
    if (error instanceof InputError && !(error instanceof LimitError)) return undefined;
    throw error;
  }
}

type Gains = Map<Candidate, number>;

/** Each candidate's mean score over the histogram's, in nats a drought. One that could not be fitted has none. */
export function heldOutGains(
  day: Table,
  formulas: Formulas,
  entered: readonly Candidate[],
  context: Context,
): Promise<Gains> {
  const judged = rowsBetween(day, Math.max(0, day.rowCount - MOST_JUDGED), day.rowCount);
  return borrowing(context.reserve, async (reserve) => {
    const own = { limits: context.limits, reserve };
    return gainsIn(await contestOf(judged, formulas, own), entered, own);
  });
}

async function gainsIn(contest: Contest, entered: readonly Candidate[], context: Context): Promise<Gains> {
  const gains: Gains = new Map();
  const { rowCount } = contest.episodes;
  if (rowCount < FEWEST_TO_HOLD_OUT) return gains;
  const split = Math.round(EARLY_SHARE * rowCount);
  const [early, late] = [rowsBetween(contest.episodes, 0, split), rowsBetween(contest.episodes, split, rowCount)];
  const [durations, censored] = [late.valuesOf("durationMs"), late.valuesOf("censored")];
  const histogram = histogramOf(early);
  const plain = durations.reduce((sum, time, row) => sum + scoreOf(histogram, time, censored[row] === 1), 0);
  const judge = (candidate: Candidate, model: WholeModel): void => {
    let score = 0;
    for (const [distribution, row] of eachDistribution(model, late)) {
      score += scoreOf((time) => Math.exp(distribution.logSurvival(time)), durations[row], censored[row] === 1);
    }
    gains.set(candidate, (score - plain) / late.rowCount);
  };

  const families = entered.filter((name): name is DurationFamily => name !== "hazard");
  const judgeFamilies = async (own: Context): Promise<void> => {
    const fitter = await prepareFitter(early, { ...contest.families, standardErrors: "observed" }, families, own);
    for (const family of families) {
      const fitted = await fitter.fit(family);
      if (fitted.covariance) judge(family, modelOf(fitted, fitted.covariance));
    }
  };
  const judgeHazard = async (own: Context): Promise<void> => {
    const { bins, columns, coefficients, factor } = await fitHazardFormula(early, contest.hazard, own);
    if (factor) judge("hazard", hazardRegression({ ...columns, ...bins }, coefficients));
  };
  if (families.length > 0) await ifFits(judgeFamilies, context);
  if (entered.includes("hazard")) await ifFits(judgeHazard, context);
  return gains;
}

interface Entry {
  readonly family: Candidate;
  readonly status: string;
  readonly aic?: number;
}

/** The entries that converged, best first. Those with no gain follow the others, by AIC. */
export function byGain<Row extends Entry>(rows: readonly Row[], gains: ReadonlyMap<Candidate, number>): Row[] {
  const gainOf = ({ family }: Row): number => gains.get(family) ?? -Number.MAX_VALUE;
  return rows
    .filter(({ status }) => status === "converged")
    .sort((a, b) => gainOf(b) - gainOf(a) || (a.aic ?? 0) - (b.aic ?? 0));
}
