/** Section 4.3's regressions of a whole distribution, and section 6.2's comparison of their families. */

import { InputError } from "../../errors.ts";
import { info, notesAmong, warning } from "../../notes.ts";
import type { Table } from "../../table/table.ts";
import { type Means, meansOf } from "../checks.ts";
import type { DependentMethod } from "../dependence/grouping.ts";
import type { RowAccount } from "../design/frame.ts";
import { type DurationFamily, durationFamilies, type FamilyName, familyOf } from "../families/index.ts";
import { type Criterion, orderBy, type Ranks, ranked } from "../ranking.ts";
import type { ReportOptions } from "../report-options.ts";
import { remedyFor } from "./faults.ts";
import type { Fitted } from "./fitted.ts";
import { type Context, type Fitter, type Formulas, prepareFitter } from "./fitter.ts";
import {
  checkable,
  coefficientsOf,
  type FitReport,
  type GroupRow,
  groupRows,
  report,
  type SmoothRow,
  type Summary,
  sampleSize,
  smoothRows,
  summarise,
} from "./report.ts";

export interface FitSpec extends Formulas, ReportOptions {
  readonly standardErrors?: "observed" | "robust" | DependentMethod;
}

export interface Explained {
  readonly r2: number;
  readonly adjustedR2: number;
}

export interface DistributionFit<Name extends string = DurationFamily> extends FitReport, Explained {
  readonly family: Name;
  readonly smooths: readonly SmoothRow[];
  readonly groups: readonly GroupRow[];
}

/** Cox and Snell's R², from the same family without covariates. For the lognormal it is the R² of Eq. 2. */
export function explained(fitted: Fitted, nullLogLikelihood: number): Explained {
  const size = sampleSize(fitted);
  const unexplained = Math.exp((2 * (nullLogLikelihood - fitted.logLikelihood)) / size);
  const slopes = summarise(fitted).degreesOfFreedom - fitted.predictors.length;
  return { r2: 1 - unexplained, adjustedR2: 1 - (unexplained * (size - 1)) / (size - 1 - slopes) };
}

async function explainedBy(fitter: Fitter, fitted: Fitted): Promise<Explained> {
  const best = fitted.fault ? undefined : await fitter.fitNull(fitted.choice.family);
  // A null model whose shape runs away is as near to its supremum as matters here.
  return explained(fitted, best && (!best.fault || best.fault === "shape") ? best.logLikelihood : Number.NaN);
}

export function distributionFit<Name extends string>(
  family: Name,
  fitted: Fitted,
  r2: Explained,
  options: ReportOptions,
): DistributionFit<Name> {
  const { model, notes, ...reported } = report(fitted, options);
  const isUnknown = !fitted.fault && Number.isNaN(r2.r2);
  const unknown = isUnknown && info("no-r2", "R² is null, as the model without covariates has no maximum.");
  const [smooths, groups] = [smoothRows(fitted), groupRows(fitted)];
  return { family, ...reported, ...r2, smooths, groups, notes: notesAmong(...notes, unknown), model };
}

export function refuseNu({ nu }: Formulas, families: readonly FamilyName[]): void {
  if (nu === undefined || families.some((family) => familyOf({ family }).parameters.includes("nu"))) return;
  throw new InputError("Only the generalized gamma has a nu. Choose that family, or leave nu out.", { field: "nu" });
}

export async function fitDistribution(
  table: Table,
  spec: FitSpec & { readonly family: DurationFamily },
  context: Context,
): Promise<DistributionFit> {
  refuseNu(spec, [spec.family]);
  const fitter = await prepareFitter(table, spec, [spec.family], context);
  const fitted = await fitter.fit(spec.family);
  return distributionFit(spec.family, fitted, await explainedBy(fitter, fitted), spec);
}

export interface RankedFamily extends Summary, Explained, Means, Ranks {
  readonly family: DurationFamily;
}

export interface Comparison extends RowAccount {
  readonly errors: Fitted["errors"];
  readonly ranking: readonly RankedFamily[];
  /** Of every family. */
  readonly coefficients: readonly (FitReport["coefficients"][number] & { family: DurationFamily })[];
  readonly best: DistributionFit | null;
}

export async function compareFamilies(
  table: Table,
  spec: FitSpec & { readonly families?: readonly DurationFamily[]; readonly rankBy?: Criterion },
  context: Context,
): Promise<Comparison> {
  const families = durationFamilies.filter((family) => spec.families?.includes(family) ?? true);
  refuseNu(spec, families);
  const fitter = await prepareFitter(table, spec, families, context);
  const [fits, shares]: [Fitted[], Explained[]] = [[], []];
  for (const family of families) fits.push(await fitter.fit(family));
  for (const fitted of fits) shares.push(await explainedBy(fitter, fitted));
  const rows = fits.map((fitted, k) => ({
    family: families[k],
    ...summarise(fitted),
    ...shares[k],
    ...meansOf(...checkable(fitted)),
  }));
  const ranking = ranked(rows, orderBy(rows, spec.rankBy ?? "aic"));
  const [{ rank, family, r2, adjustedR2 }] = ranking;
  const best = rank === 1 ? distributionFit(family, fits[families.indexOf(family)], { r2, adjustedR2 }, spec) : null;
  // A rival's failure is of interest. It changes the reading only if it may have been the best, or none is left.
  const failures = rows.map(({ family, status, reason }, k) => {
    const note = best && status === "runaway" ? info : warning;
    const message = `The ${family} fit is not ranked. ${reason}`;
    return !!reason && note("family-not-ranked", message, remedyFor(fits[k].fault));
  });
  const infinite = rows.map(
    ({ family, fittedMean }) =>
      !(fittedMean < Infinity) && info("family-infinite-mean", `The ${family} fit's mean is infinite for some rows.`),
  );
  return {
    ranking,
    coefficients: fits.flatMap((fitted, k) =>
      coefficientsOf(fitted, spec.level).map((row) => ({ family: families[k], ...row })),
    ),
    best,
    errors: (best ?? fits[0]).errors,
    observations: fitter.frame.rowCount,
    dropped: fitter.frame.dropped,
    notes: notesAmong(...failures, ...infinite, ...(best ?? fitter.frame).notes),
  };
}
