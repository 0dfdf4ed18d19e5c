import * as z from "zod";
import { durationFamilies } from "../../../shared/regression/families/index.ts";
import { formulaSpec } from "../../../shared/regression/gamlss/fitter.ts";
import { compareFamilies } from "../../../shared/regression/gamlss/index.ts";
import { criteria } from "../../../shared/regression/ranking.ts";
import { operation } from "../../http/operation.ts";
import { noteFields } from "../../schemas/answers.ts";
import { Dropped, ErrorMethod, fitRoute, readFitTable, withOptions } from "../linear-fits/schemas.ts";
import {
  DistributionFit,
  distributionOptions,
  durationFamily,
  exampleData,
  ParameterCoefficient,
  RankedFamily,
} from "./schemas.ts";

const options = z.strictObject({
  ...distributionOptions,
  families: z
    .array(durationFamily)
    .min(1)
    .max(durationFamilies.length)
    .default([...durationFamilies]),
  rankBy: z
    .enum(criteria)
    .default("aic")
    .describe("Table 4 ranks by deviance, which the generalized gamma cannot lose, as it contains the others"),
});

export const comparison = operation({
  ...fitRoute,
  id: "compareFamilies",
  path: "/v1/fits/comparison",
  summary: "Rank the families of Table 3",
  description: "Fits each family to the same rows, ranks those that converge, and gives the best one's whole fit.",
  options,
  answer: z
    .object({
      rows: z.array(RankedFamily).describe("The best first"),
      observations: z.int(),
      errors: ErrorMethod,
      coefficients: z
        .array(z.object({ family: durationFamily, ...ParameterCoefficient.shape }))
        .describe("Of every family"),
      best: z.union([DistributionFit, z.null()]).describe("Null if no family converged"),
      dropped: Dropped,
      ...noteFields,
      options,
    })
    .meta({ id: "Comparison" }),
  tables: ["rows", "coefficients"],
  example: { data: exampleData, formula: "durationMs ~ spreads" },
  async handle(call) {
    const { options } = call;
    const { ranking, ...rest } = await compareFamilies(await readFitTable(call, formulaSpec(options)), options, call);
    return withOptions({ rows: ranking, ...rest }, options);
  },
});
