import { type Limit, limit } from "./limit.ts";

export const fits = {
  coefficients: limit(
    600,
    3000,
    "Coefficients of a GLM or GAMLSS over all its parameters, with those of pb() and random()",
  ),
  work: limit(15e9, 1e13, "Arithmetic of one GLM, GAMLSS, comparison or prediction, all its starts included"),
  predictedValues: limit(
    600_000,
    50_000_000,
    "Estimates in one prediction: rows × quantiles, moments, times and effects",
  ),
} satisfies Record<string, Limit>;
