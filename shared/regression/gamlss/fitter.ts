/** One table and one set of formulas, ready to be fitted by any family. */

import { InputError } from "../../errors.ts";
import { paced } from "../../memory.ts";
import type { Table } from "../../table/table.ts";
import { WorkMeter } from "../../work.ts";
import { requireCoefficients } from "../admission.ts";
import { scoreBytes } from "../dependence/covariance.ts";
import type { DesignLimits } from "../design/design.ts";
import { type FitContext, type Frame, type FrameSpec, modelFrame } from "../design/frame.ts";
import { type FamilyName, familyOf } from "../families/index.ts";
import { type ErrorRequest, reportedCovariance } from "./covariance.ts";
import { denseColumns, type FitData, fitDataOf, nullOf } from "./data.ts";
import type { Fitted } from "./fitted.ts";
import { Likelihood } from "./likelihood.ts";
import type { Optimum } from "./optimum.ts";
import { Search, type SearchOptions } from "./search.ts";
import { groupVariances } from "./smoothing.ts";
import { admitWork } from "./work.ts";

export interface FitLimits {
  readonly coefficients: number;
  readonly work: number;
}

export interface Context extends FitContext {
  readonly limits: { readonly tables: DesignLimits; readonly fits: FitLimits };
}

export interface Formulas
  extends Pick<
    FrameSpec,
    "formula" | "weights" | "offset" | "censored" | "cluster" | "invalidRows" | "standardErrors"
  > {
  /** One-sided, such as `~ spreads`. A parameter without a formula is constant. */
  readonly sigma?: string;
  readonly nu?: string;
}

export const formulaSpec = ({ sigma, nu, ...spec }: Formulas) => ({ ...spec, others: { sigma, nu } });

/** The logarithms, the predictors' values, and the residuals with their order and their curve. */
export const ROW_BYTES = 8 * 10;
/** Hessians of the starts and of the line search, their factors, and the model's covariance. */
const MATRICES = 16;

function logsOf(values: Float64Array): Float64Array {
  const logs = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) logs[i] = Math.log(values[i]);
  return logs;
}

export interface Fitter {
  readonly frame: Frame<"sigma" | "nu">;
  readonly data: FitData;
  fit(family: FamilyName, errors?: ErrorRequest): Promise<Fitted>;
  /** The same family with no covariates. */
  fitNull(family: FamilyName): Promise<Optimum>;
}

/** Refuses, before any of them starts, fits of these families that the rows or the limits cannot bear. */
function admit(data: FitData, families: readonly FamilyName[], { coefficients, work }: FitLimits): void {
  requireCoefficients(
    data.predictors[2].end,
    coefficients,
    "with 23 for each pb() and one for each group of a random()",
  );
  const likelihoods = families.map((family) => new Likelihood(data, familyOf({ family })));
  const columns = Math.max(...likelihoods.map(({ predictors }) => denseColumns(predictors)));
  if (data.y.length < columns) {
    const fault = `The fit has ${columns} coefficients and only ${data.y.length} rows can be used.`;
    throw new InputError(`${fault} Send more rows, or use fewer terms.`, { field: "formula" });
  }
  admitWork(likelihoods, work);
}

export async function prepareFitter(
  table: Table,
  spec: Formulas & Pick<FrameSpec, "censoring"> & SearchOptions,
  families: readonly FamilyName[],
  context: Context,
): Promise<Fitter> {
  const positive = familyOf({ family: families[0] }).logResponse;
  const frame = await modelFrame(table, { ...formulaSpec(spec), positive }, context);
  const { response, weights, censored, rowCount, designs } = frame;
  await context.reserve(ROW_BYTES * rowCount);
  const data = fitDataOf({ y: positive ? logsOf(response.values) : response.values, weights, censored }, designs);
  admit(data, families, context.limits.fits);
  await context.reserve(
    MATRICES * 8 * data.predictors[2].end ** 2 + scoreBytes(frame.grouping, data.predictors[2].end),
  );

  const { work } = context.limits.fits;
  // A censored row has an expected information of its own.
  const options = { ...spec, scoring: spec.scoring && !censored };
  const search = new Search(data, new WorkMeter(work), options);
  let nullSearch: Search | undefined;
  return {
    frame,
    data,
    async fit(family, { isRobust = spec.standardErrors === "robust", unitWeight } = {}) {
      const { likelihood, best, ...found } = await paced(search.solve(familyOf({ family })), context.reserve);
      const reported = reportedCovariance(likelihood, best, frame.grouping, { isRobust, unitWeight });
      return {
        ...best,
        ...found,
        choice: { family, link: likelihood.family.link },
        frame,
        predictors: likelihood.predictors,
        groupVariances: groupVariances(likelihood, best),
        reportedCovariance: reported?.covariance,
        errors: { method: frame.grouping?.method ?? (isRobust ? "robust" : "observed"), df: reported?.df },
      };
    },
    async fitNull(family) {
      // It has a meter of its own, so as not to fail because the full fit was hard.
      nullSearch ??= new Search(nullOf(data), new WorkMeter(work / 4), options);
      return (await paced(nullSearch.solve(familyOf({ family })), context.reserve)).best;
    },
  };
}
