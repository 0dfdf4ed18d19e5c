/** What a fit's passes over the rows cost. */

import { NANOSECOND } from "../../work.ts";
import { requireWork } from "../admission.ts";
import { denseColumns } from "./data.ts";
import type { Likelihood } from "./likelihood.ts";

/** In nanoseconds: one row's density and survival, by whether the shape is fixed or free. */
const [FIXED_SHAPE, FREE_SHAPE] = [
  { density: 80, survival: 300 },
  { density: 150, survival: 900 },
];
/** Hessians that a usual fit needs on all its rows, starts and null model included. */
const USUAL_PASSES = 8;

/** Of one evaluation, with derivatives up to `order`. */
export function evaluationWork(likelihood: Likelihood, order: number): number {
  const { data, censoredRows, family, predictors, smooths, size } = likelihood;
  const row = family.freeShape ? FREE_SHAPE : FIXED_SHAPE;
  const dense = denseColumns(predictors);
  const sparse = 5 * smooths.length;
  const gradient =
    censoredRows * (order > 0 ? row : FIXED_SHAPE).survival + data.y.length * (row.density + 3 * (dense + sparse));
  const hessian = data.y.length * (0.12 * dense * dense + 2 * sparse * (dense + sparse)) + 0.4 * size ** 3;
  return NANOSECOND * (order === 2 ? gradient + hessian : gradient);
}

export const inverseWork = ({ size }: Likelihood): number => 1.5 * NANOSECOND * size ** 3;

export function admitWork(likelihoods: readonly Likelihood[], limit: number): void {
  const passes = ({ smooths }: Likelihood): number => USUAL_PASSES * (smooths.length > 0 ? 3 : 1);
  const needed = likelihoods.reduce((sum, likelihood) => sum + passes(likelihood) * evaluationWork(likelihood, 2), 0);
  requireWork(needed, limit, "rows, terms or families");
}
