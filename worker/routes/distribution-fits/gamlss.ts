import * as z from "zod";
import { durationFamilies } from "../../../shared/regression/families/index.ts";
import { formulaSpec } from "../../../shared/regression/gamlss/fitter.ts";
import { fitDistribution } from "../../../shared/regression/gamlss/index.ts";
import { operation } from "../../http/operation.ts";
import { dataFile, readFitTable } from "../linear-fits/schemas.ts";
import { distributionOptions, distributionShape, exampleData } from "./schemas.ts";

const family = z.enum([...durationFamilies]);

const options = z.strictObject({
  family: family.default("generalized-gamma"),
  ...distributionOptions,
});

export const gamlss = operation({
  id: "fitGamlss",
  method: "post",
  path: "/v1/fits/gamlss",
  tag: "Fits",
  summary: "Fit a duration's whole distribution",
  description:
    "A GAMLSS (Eqs. 10 to 15): a formula for each parameter, with the links of Table 3, right-censoring, P-splines as " +
    "`pb(x)` and random intercepts as `random(group)`. It reaches a verified maximum from several starts, or says why there is none.",
  access: "compute",
  options,
  files: dataFile,
  answer: z.object({ family, ...distributionShape, options }).meta({ id: "GamlssFit" }),
  tables: ["coefficients", "quantiles", "smooths", "groups", "checks.coverage", "checks.residuals"],
  example: { data: exampleData, family: "gamma", formula: "durationMs ~ spreads" },
  async handle(call) {
    const { options } = call;
    const table = await readFitTable(call, formulaSpec(options));
    return { ...(await fitDistribution(table, options, call)), options };
  },
});
