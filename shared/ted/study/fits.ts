/** Sections 6.1 and 6.2 for one day's episodes: the log-linear model, its best subsets, and the families. */
import { InputError } from "../../errors.ts";
import { borrowing } from "../../memory.ts";
import type { Coefficient } from "../../regression/coefficients.ts";
import { type DurationFamily, durationFamilies } from "../../regression/families/index.ts";
import type { Context } from "../../regression/gamlss/fitter.ts";
import { compareFamilies } from "../../regression/gamlss/index.ts";
import { summariseLinear } from "../../regression/linear/index.ts";
import { linearFrame, solveLeastSquares } from "../../regression/linear/least-squares.ts";
import { bestSubsets } from "../../regression/linear/subsets.ts";
import type { Table } from "../../table/table.ts";
import { allCovariates, type Covariate } from "../covariates.ts";
import { byGain, type Candidate, covariatesIn, formulaOf, heldOutGains } from "../held-out.ts";
import { candidatesOf } from "../resilience.ts";

export const LOG_LINEAR = "log-linear";

/** Neighbouring droughts are alike. */
const standardErrors = "serial" as const;

export interface FitOptions {
  readonly covariates?: readonly Covariate[];
  readonly formula?: string;
  readonly sigma?: string;
  readonly families: readonly DurationFamily[];
  readonly subsets: boolean;
}

type DayCoefficient = Pick<Coefficient, "term" | "estimate" | "standardError" | "pValue"> & {
  readonly parameter: string;
};

export interface DayModel {
  readonly model: typeof LOG_LINEAR | DurationFamily;
  readonly status: string;
  readonly observations: number;
  /** Of the families, which alone share their rows and response. */
  readonly deviance?: number;
  readonly aic?: number;
  readonly adjustedR2: number;
  readonly coefficients: readonly DayCoefficient[];
}

export interface Subsets {
  readonly terms: readonly string[];
  /** Of the best subset of each size, from 1. */
  readonly adjustedR2: readonly number[];
  /** A row for each size and a column for each term: its p-value, or `LEFT_OUT`. */
  readonly pValues: Float64Array;
}

export const LEFT_OUT = -1;

export interface DayFits {
  readonly models: readonly DayModel[];
  readonly subsets?: Subsets;
  /** As the day's report would choose it. Version 1 stored none. */
  readonly best?: { readonly family: Candidate; readonly heldOutGain?: number };
  readonly failures: readonly { readonly stage: "log-linear" | "subsets" | "families"; readonly detail: string }[];
}

type Failure = DayFits["failures"][number];
type FitContext = Context & Parameters<typeof bestSubsets>[2];

/** A fit that did not converge is never the best. */
export const bestFamily = (models: readonly DayModel[], by: "deviance" | "aic"): DayModel | undefined =>
  models
    .filter(({ model, status }) => model !== LOG_LINEAR && status === "converged")
    .sort((a, b) => (a[by] as number) - (b[by] as number))[0];

function brief({ term, estimate, standardError, pValue }: Coefficient, parameter: string): DayCoefficient {
  return { parameter, term, estimate, standardError, pValue };
}

async function logLinear(episodes: Table, formula: string, context: FitContext): Promise<DayModel> {
  const frame = await linearFrame(episodes, { formula, standardErrors }, context);
  const { adjustedR2, coefficients } = summariseLinear(frame, solveLeastSquares(frame));
  if (!Number.isFinite(adjustedR2)) throw new InputError("They are too few or too alike to leave anything to explain.");
  return {
    model: LOG_LINEAR,
    status: "converged",
    observations: frame.rowCount,
    adjustedR2,
    coefficients: coefficients.map((each) => brief(each, "mu")),
  };
}

async function subsetsOf(episodes: Table, formula: string, context: FitContext): Promise<Subsets> {
  const { rows, coefficients } = await bestSubsets(episodes, { formula, standardErrors }, context);
  const terms: string[] = allCovariates.filter((name) => coefficients.some(({ term }) => term === name));
  const pValues = new Float64Array(rows.length * terms.length).fill(LEFT_OUT);
  for (const { size, term, pValue } of coefficients) {
    if (terms.includes(term)) pValues[(size - 1) * terms.length + terms.indexOf(term)] = pValue;
  }
  return { terms, adjustedR2: rows.map(({ adjustedR2 }) => adjustedR2), pValues };
}

async function familyFits(
  episodes: Table,
  { formula, sigma, families }: FitOptions,
  context: FitContext,
): Promise<DayModel[]> {
  const spec = { formula: formula ?? formulaOf(covariatesIn(episodes)), sigma, families, standardErrors };
  const { ranking, coefficients, observations } = await compareFamilies(episodes, spec, context);
  return ranking
    .toSorted((a, b) => families.indexOf(a.family) - families.indexOf(b.family))
    .map(({ family, status, deviance, aic, adjustedR2 }) => ({
      model: family,
      status,
      observations,
      deviance,
      aic,
      adjustedR2,
      coefficients: coefficients.flatMap((each) => (each.family === family ? brief(each, each.parameter) : [])),
    }));
}

/** The hazard model is entered where all four families are, and is not fitted to the whole day. */
async function bestOf(episodes: Table, models: readonly DayModel[], options: FitOptions, context: FitContext) {
  const isOpen = durationFamilies.every((family) => options.families.includes(family));
  const entered = candidatesOf({ ...options, families: isOpen ? undefined : options.families });
  const gains = await heldOutGains(episodes, options, entered, context);
  const rows = models.map(({ model, status, aic }) => ({ family: model as Candidate, status, aic }));
  const [best] = byGain(
    [...rows, ...(gains.has("hazard") ? [{ family: "hazard" as const, status: "converged" }] : [])],
    gains,
  );
  return best && { family: best.family, heldOutGain: gains.get(best.family) };
}

/** A fit that the day's episodes cannot bear is reported, and the others go on. */
export async function fitDay(episodes: Table, options: FitOptions, context: FitContext): Promise<DayFits> {
  const failures: Failure[] = [];
  const attempt = <Fit>(stage: Failure["stage"], fit: (own: FitContext) => Promise<Fit>): Promise<Fit | undefined> =>
    borrowing(context.reserve, (reserve) => fit({ ...context, reserve })).catch((error: unknown): undefined => {
      if (!(error instanceof InputError)) throw error;
      failures.push({ stage, detail: `Episodes: ${episodes.rowCount}. ${error.message}` });
    });
  const terms = (options.covariates ?? allCovariates).filter((name) => episodes.columns.has(name));
  const formula = formulaOf(terms, "log(durationMs)");
  const full = await attempt("log-linear", (own) => logLinear(episodes, formula, own));
  const subsets =
    full && options.subsets ? await attempt("subsets", (own) => subsetsOf(episodes, formula, own)) : undefined;
  const families =
    options.families.length > 0 ? await attempt("families", (own) => familyFits(episodes, options, own)) : [];
  const best = families?.length
    ? await attempt("families", (own) => bestOf(episodes, families, options, own))
    : undefined;
  return { models: [...(full ? [full] : []), ...(families ?? [])], subsets, best, failures };
}
