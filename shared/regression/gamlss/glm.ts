/** Section 4.2: the mean has a formula and the dispersion is constant. Errors and deviances follow R's `glm`. */

import { InputError } from "../../errors.ts";
import { info, notesAmong } from "../../notes.ts";
import { cholesky, invertCholesky } from "../../numerics/cholesky.ts";
import { sandwich } from "../../numerics/dense.ts";
import type { Table } from "../../table/table.ts";
import { vouchForMean } from "../censoring.ts";
import { scoreCovariance } from "../dependence/covariance.ts";
import type { DependentMethod } from "../dependence/grouping.ts";
import { scoreProducts, scoresOf } from "../dependence/parts.ts";
import { type ExponentialForm, exponentialForms, type GlmFamily } from "../families/exponential.ts";
import type { Link } from "../families/family.ts";
import { familyOf } from "../families/index.ts";
import { blockDiagonal } from "../model.ts";
import { nullOf, type Predictor, totalWeight } from "./data.ts";
import type { Fitted } from "./fitted.ts";
import { type Context, prepareFitter } from "./fitter.ts";
import type { FitSpec } from "./index.ts";
import { type FitReport, report } from "./report.ts";
import { predictorValues } from "./terms.ts";

export interface GlmSpec extends Omit<FitSpec, "sigma" | "nu" | "standardErrors"> {
  readonly family: GlmFamily;
  readonly link: Link;
  readonly standardErrors?: "expected" | "robust" | DependentMethod;
}

export interface GlmFit extends FitReport {
  readonly family: GlmFamily;
  readonly link: Link;
  readonly residualDeviance: number;
  readonly nullDeviance: number;
  readonly residualDf: number;
  readonly dispersion: number;
}

/** Sums over the rows that ended, at the coefficients `x`, and each one's share of the information and its score's slope. */
function residualsOf({ frame, choice: { link } }: Fitted, form: ExponentialForm, mu: Predictor, x: Float64Array) {
  const { response, censored, weights } = frame;
  const [information] = predictorValues([mu], x);
  const scores = new Float64Array(information.length);
  const devianceOf = form.devianceAt(Math.exp(x[x.length - 1]));
  let [deviance, pearson] = [0, 0];
  for (let i = 0; i < information.length; i++) {
    if (censored?.[i]) continue;
    const weight = weights ? weights[i] : 1;
    const mean = link === "log" ? Math.exp(information[i]) : information[i];
    const deviation = form.deviation(mean);
    const residual = (response.values[i] - mean) / deviation;
    deviance += weight * devianceOf(response.values[i], mean);
    pearson += weight * residual ** 2;
    const reach = (link === "log" ? mean : 1) / deviation;
    information[i] = weight * reach ** 2;
    scores[i] = weight * reach * residual;
  }
  return { deviance, pearson, information, scores };
}

export async function fitGlm(table: Table, spec: GlmSpec, context: Context): Promise<GlmFit> {
  const { family, link, standardErrors } = spec;
  const form = exponentialForms[family];
  const scoring = link === form.scoringLink;
  const fitter = await prepareFitter(table, { ...spec, scoring }, [family], context);
  const [smooth] = fitter.frame.designs.mu.smooths;
  if (smooth) {
    const message = `A GLM has no penalised terms, such as ${smooth.label}.`;
    throw new InputError(message, { field: "formula", remedy: "distribution-fit" });
  }
  const { rowCount, censored, grouping, weights } = fitter.frame;
  const meanWeight = totalWeight(fitter.data) / rowCount;
  // No mean is orthogonal to σ where rows are censored, and the errors are then of both.
  const isJoint = !form.isOrthogonal || censored !== undefined;
  // Pearson's dispersion needs whole durations. Without it, the sandwich is what holds if the family is wrong.
  const isRobust = standardErrors === "robust" || (standardErrors === undefined && !!censored && form.isOrthogonal);
  const fitted = await fitter.fit(family, { isRobust: isRobust && isJoint, unitWeight: meanWeight });
  const [mu] = fitted.predictors;
  const size = mu.matrix.columnCount;
  const residualDf = rowCount - size;
  const { deviance: residualDeviance, pearson, information, scores } = residualsOf(fitted, form, mu, fitted.x);
  const sigma = Math.exp(fitted.x[size]);
  const dispersion = censored ? form.dispersionAt(sigma) * meanWeight : pearson / residualDf;

  const covarianceOf = (): Float64Array | undefined => {
    const { reportedCovariance: joint } = fitted;
    if (isJoint || !joint) return joint;
    const factor = cholesky(mu.matrix.gram(information), size);
    if (!factor || fitted.fault) return undefined;
    const [bread, parts] = [invertCholesky(factor), [{ matrix: mu.matrix, slopes: scores, start: 0 }]];
    const independent = isRobust
      ? sandwich(bread, scoreProducts(parts, size))
      : bread.map((entry) => entry * dispersion);
    const ofMean = scoreCovariance(grouping, { bread, independent, ...scoresOf(parts, size, weights) });
    return blockDiagonal(ofMean.covariance, joint.slice(-1));
  };
  const covariance = covarianceOf();
  const pearsonSigma = form.sigmaAt?.(dispersion / meanWeight);
  const x = pearsonSigma ? fitted.x.with(size, Math.log(pearsonSigma)) : fitted.x;
  const fault = fitted.fault ?? (covariance ? undefined : "flat");
  const method = grouping?.method ?? (isRobust ? "robust" : "expected");
  const errors = { method, df: Math.min(fitted.errors.df ?? Infinity, residualDf) } as const;
  const {
    model,
    notes: own,
    ...reported
  } = report({ ...fitted, x, fault, covariance, reportedCovariance: covariance, errors }, spec);
  const reliance = fault
    ? []
    : vouchForMean(fitter.frame, () => reported.checks, familyOf({ family }).logResponse ? undefined : sigma);

  const bare = form.isOrthogonal ? await fitter.fitNull(family) : undefined;
  const nullDeviance = bare
    ? residualsOf(fitted, form, nullOf(fitter.data).predictors[0], bare.x).deviance
    : Number.NaN;
  const unshared =
    "nullDeviance is null: the Weibull's residual deviance depends on its shape, which changes with the terms.";
  const notes = notesAmong(...reliance, ...own, !bare && info("no-null-deviance", unshared));
  return { family, link, ...reported, residualDeviance, nullDeviance, residualDf, dispersion, notes, model };
}
