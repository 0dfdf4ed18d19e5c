import * as z from "zod";
import { glmFamilies } from "../../../shared/regression/families/exponential.ts";
import { fitGlm } from "../../../shared/regression/gamlss/glm.ts";
import { operation } from "../../http/operation.ts";
import { real } from "../../schemas/answers.ts";
import { errorOptions, fitRoute, readFitTable, withOptions } from "../linear-fits/schemas.ts";
import { link } from "./model.ts";
import { exampleData, reportOptions, reportShape } from "./schemas.ts";

const family = z.enum(glmFamilies);

const options = z.strictObject({
  family: family.default("gamma"),
  link: link.optional().describe("By default the logarithm, and for the Gaussian the identity"),
  ...reportOptions,
  ...errorOptions(
    ["expected", "robust"],
    "That is from the expected information and Pearson's dispersion. `robust` is the sandwich",
  ),
});

export const glm = operation({
  ...fitRoute,
  id: "fitGlm",
  path: "/v1/fits/glm",
  summary: "Fit a generalized linear model",
  description: "A formula for the mean, and a constant dispersion (Eqs. 3 to 8). Censored rows count as lower bounds.",
  options,
  answer: z
    .object({
      family,
      link,
      ...reportShape,
      residualDeviance: real.describe(
        "The sum of the unit deviances of the rows that ended, which R's `glm` calls the deviance",
      ),
      nullDeviance: real.describe("The same with only an intercept and the offset"),
      residualDf: z.int(),
      dispersion: real.describe(
        "Pearson's: the variance over the squared mean, or for the Gaussian the variance. With censored rows, the most likely",
      ),
      options,
    })
    .meta({ id: "GlmFit" }),
  tables: ["coefficients", "quantiles", "checks.coverage", "checks.residuals"],
  example: { data: exampleData, formula: "durationMs ~ spreads" },
  async handle(call) {
    const { family, link = family === "gaussian" ? "identity" : "log" } = call.options;
    const options = { ...call.options, link };
    return withOptions(await fitGlm(await readFitTable(call, options), options, call), options);
  },
});
