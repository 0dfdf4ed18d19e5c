/** A hazard model as it is stored, and as predictions use it. */
import { rowOf } from "../../numerics/dense.ts";
import { NANOSECOND } from "../../work.ts";
import type { DistributionRegression, HazardModel } from "../model.ts";
import { damaged } from "../prediction/forms.ts";
import type { TimeBins } from "./bins.ts";
import { HazardDistribution } from "./distribution.ts";

/** Correlations are stored as whole numbers of this part, which is a third of the size of a covariance. */
const CORRELATION_UNIT = 1e-4;

export function packCovariance(covariance: Float64Array): Pick<HazardModel, "standardErrors" | "correlations"> {
  const size = Math.sqrt(covariance.length);
  const standardErrors = Array.from({ length: size }, (_, j) => Math.sqrt(covariance[j * size + j]));
  const correlations = standardErrors.map((error, j) => {
    const row: number[] = [];
    for (let k = 0; k < j; k++)
      row.push(Math.round(covariance[j * size + k] / (error * standardErrors[k] * CORRELATION_UNIT)) | 0);
    return row;
  });
  return { standardErrors, correlations };
}

const isRising = (values: readonly number[]): boolean => values.every((value, k) => k === 0 || value > values[k - 1]);

function check({
  coding,
  curves,
  edges,
  positions,
  baseline,
  effects,
  standardErrors,
  correlations,
}: HazardModel): void {
  if (!isRising([0, ...edges])) throw damaged("its edges do not rise");
  if (positions.length !== edges.length + 1 || baseline.length !== positions.length)
    throw damaged("its baseline does not match its edges");
  if (positions.some((position) => position < 0 || position > effects.length - 1))
    throw damaged("its positions do not match its effects");
  if (curves.some(({ values, scores }) => values.length !== scores.length || !isRising(values)))
    throw damaged("the values of a curve do not rise, or do not match its scores");
  if (coding.smooths.length > 0 || effects.some(({ length }) => length !== coding.columns.length))
    throw damaged("its coefficients do not match its formula");
  const size = effects.length * coding.columns.length + baseline.length;
  if (
    standardErrors.length !== size ||
    correlations.length !== size ||
    correlations.some(({ length }, j) => length !== j)
  )
    throw damaged("its covariance does not match its coefficients");
}

/** The forecasts of these coefficients, with no uncertainty. */
export function hazardRegression(
  { coding, curves, ...bins }: Pick<HazardModel, "coding" | "curves"> & TimeBins,
  coefficients: Float64Array,
): DistributionRegression {
  const p = coding.columns.length;
  const effects = Array.from({ length: bins.splines }, (_, k) => [...rowOf(coefficients, p, k)]);
  return {
    predictors: [
      ...effects.map((own) => ({ coding, curves, coefficients: own })),
      ...Array.from(coefficients.subarray(bins.splines * p), (level) => ({ coefficients: [level] })),
    ],
    covariance: [],
    holdsMissing: true,
    distribution: () => new HazardDistribution(bins),
    estimateWork: 8 * NANOSECOND * (bins.splines + bins.positions.length) ** 2,
  };
}

export function openHazard(model: HazardModel): DistributionRegression {
  check(model);
  const { coding, curves, edges, positions, baseline, effects, standardErrors: errors, residualDf } = model;
  const coefficients = Float64Array.from([...effects.flat(), ...baseline]);
  const covariance = model.correlations.map((row, j) =>
    row.map((correlation, k) => correlation * CORRELATION_UNIT * errors[j] * errors[k]).concat(errors[j] ** 2),
  );
  const regression = hazardRegression({ coding, curves, edges, positions, splines: effects.length }, coefficients);
  return { ...regression, covariance, residualDf };
}
