import * as z from "zod";
import { CHAIN_BYTES } from "../../../shared/spread/chain/chain.ts";
import { hasOneTickJumps } from "../../../shared/spread/jumps.ts";
import {
  type FirstPassage,
  passageMethods,
  firstPassage as solve,
} from "../../../shared/spread/passage/first-passage.ts";
import { scalingFunction, scalingPoint } from "../../../shared/spread/passage/scaling-function.ts";
import { MULTIPLY_ADD } from "../../../shared/work.ts";
import { operation } from "../../http/operation.ts";
import { Problem } from "../../problem.ts";
import { CalibratedSpreadModel, SpreadModel, strength } from "../../schemas/models.ts";
import { maybe, openOperation, pointOrRows, VARYING_HELP } from "./answers.ts";
import {
  barrier,
  faultInObject,
  modelName,
  modelOptions,
  modelOrRates,
  overModel,
  rateOptions,
  varying,
  withPriceStep,
} from "./options.ts";
import { answerEach } from "./rows.ts";

const passageModel = z.enum([...modelName.options, "quadratic"]).describe("Eq. 8, Eq. 13, Eq. 25 or Eq. 14");

const options = z.strictObject({
  ...modelOptions,
  model: passageModel.default("linear"),
  epsilon: varying(strength, "For quadratic: ε, the strength of the quadratic feedback").optional(),
  barrier: varying(barrier, "N: the crisis time τ is when the spread reaches N + 1 ticks"),
  horizon: varying(z.number().min(1e-9).max(1e15), "T"),
});

const givenOptions = options.extend({
  ...modelOrRates,
  model: z
    .union([passageModel, SpreadModel], {
      error: ({ input }) => faultInObject(input) ?? `Give ${passageModel.options.join(", ")} or a model object.`,
    })
    .optional()
    .describe(modelOrRates.model.description ?? ""),
  barrier: options.shape.barrier.optional(),
});

/** As in the quadratic model's object. */
const QUADRATIC_DEFAULTS = { alpha: 0, lambdaMinus: 1 };

function flatten({ model, ...given }: z.output<typeof givenOptions>): z.output<typeof options> {
  const [object, name] = typeof model === "object" ? [model, model.type] : [undefined, model];
  const defaults = model === "quadratic" && QUADRATIC_DEFAULTS;
  const flat = withPriceStep(overModel(object, { ...defaults, ...given, model: name }, options));
  if ((name === "quadratic") === (flat.epsilon !== undefined)) return flat;
  const fault =
    name === "quadratic" ? "Missing. Give a number." : "Only the quadratic model has one. Add model=quadratic.";
  throw new Problem("invalid-option", `epsilon: ${fault}`, { field: "epsilon" });
}

const Approximation = z.object({
  probability: maybe("P[τ ≤ T]"),
  meanTime: maybe("The mean of min(τ, T)"),
  susceptibility: maybe("χ, the variance of min(τ, T)"),
});

const scalingFields = {
  x: z.number().describe("N/√T"),
  y: z.number().describe("√T·(α − α_c)"),
  value: z.number().describe("𝒢(x, y): the limit of χ/T² for large N and T, by free Brownian motion"),
};

const fields = {
  method: z
    .enum(passageMethods)
    .describe(
      "Past the work limit: the same chain to about 1% or better, else Brownian motion with a wall at S = 1, or for " +
        "α ≥ 1 a branching approximation. `simulated` where the model has no formula, or simulated paths do not bear it out. " +
        "`bounded` where the chance is known only to be below `probabilityHigh`, and under 1e-14",
    ),
  probability: maybe("P[τ ≤ T]. Null for a rare crisis where the work limit allows only an approximation"),
  probabilityLow: z
    .number()
    .nullish()
    .describe("The 95% interval of a simulated `probability`, or the range of a bounded one"),
  probabilityHigh: z.number().nullish(),
  meanTime: z.number().describe("The mean of min(τ, T)"),
  susceptibility: maybe("χ, the variance of min(τ, T)"),
  approximations: z.object({
    free: Approximation.describe("Eqs. 11 and 12 with the sign of V repaired"),
    reflected: Approximation.describe("The same with a wall at S = 1"),
  }),
  scaling: z.object(scalingFields).optional().describe("For the linear model: section 4.3's scaling function here"),
};

/** The work of one Brownian quadrature. */
const QUADRATURE_WORK = 250_000 * MULTIPLY_ADD;

const cost = { leastWork: 3 * QUADRATURE_WORK, bytes: CHAIN_BYTES };

function passageOf(
  ...[model, horizon, budget]: Parameters<typeof solve>
): FirstPassage & { scaling?: ReturnType<typeof scalingPoint> } {
  const hasScaling = model.type === "linear" && hasOneTickJumps(model) && !model.schedule?.length;
  return {
    ...solve(model, horizon, budget),
    ...(hasScaling && { scaling: scalingPoint(model, { barrier: model.barrier, horizon }) }),
  };
}

export const firstPassage = operation({
  ...openOperation,
  id: "firstPassage",
  path: "/v1/analytics/first-passage",
  summary: "Find the chance and time of a crisis",
  description:
    "When the spread first passes a barrier, starting from one tick. The answer is that of the jump process itself " +
    `whenever the work limit allows, with the paper's Brownian forms beside it. ${VARYING_HELP}`,
  options: givenOptions,
  answer: pointOrRows(fields, options).meta({ id: "FirstPassage" }),
  tables: ["rows"],
  example: { lambdaPlus: 0.5, lambdaMinus: 1, alpha: 0.5, barrier: 40, horizon: 200 },
  handle: (call) =>
    answerEach(call, flatten(call.options), {
      ...cost,
      solve: ({ model: type, epsilon = 0, horizon, ...rates }, budget) =>
        passageOf({ ...rates, type, epsilon }, horizon, budget),
    }),
});

const postedOptions = z.strictObject({
  model: CalibratedSpreadModel,
  alpha: rateOptions.alpha.optional(),
  barrier: options.shape.barrier.optional(),
  horizon: options.shape.horizon,
});

export const postedFirstPassage = operation({
  id: "postFirstPassage",
  method: "post",
  path: "/v1/analytics/first-passage",
  tag: "Analytics",
  summary: "Find the chance and time of a crisis for a calibrated model",
  description:
    "The same for a model that is too long for a URL, as the empirical one is. `alpha` and `barrier` override the " +
    "model's own, and one of them or `horizon` may be a list or a range.",
  access: "compute",
  options: postedOptions,
  answer: pointOrRows(fields, postedOptions).meta({ id: "PostedFirstPassage" }),
  tables: ["rows"],
  example: { model: { type: "linear", lambdaPlus: 0.5, lambdaMinus: 1, alpha: 0.5, barrier: 40 }, horizon: 200 },
  handle: (call) =>
    answerEach(call, call.options, {
      ...cost,
      solve: ({ model, alpha = model.alpha, barrier = model.barrier, horizon }, budget) =>
        passageOf({ ...model, alpha, barrier }, horizon, budget),
    }),
});

const scalingOptions = z.strictObject({
  lambdaPlus: rateOptions.lambdaPlus,
  lambdaMinus: rateOptions.lambdaMinus,
  x: varying(z.number().min(1e-9).max(1e9), "N/√T"),
  y: varying(z.number().min(-1e9).max(1e9), "√T·(α − α_c)"),
});

export const linearScalingFunction = operation({
  ...openOperation,
  id: "scalingFunction",
  path: "/v1/analytics/scaling-function",
  summary: "Evaluate the linear model's scaling function",
  description: `The 𝒢 of χ = T²·𝒢(N/√T, √T(α − α_c)) in section 4.3, with its sign repaired. ${VARYING_HELP}`,
  options: scalingOptions,
  answer: pointOrRows({ value: scalingFields.value }, scalingOptions).meta({ id: "ScalingFunction" }),
  tables: ["rows"],
  example: { lambdaPlus: 0.5, lambdaMinus: 1, x: 3, y: "-2:6:9" },
  handle: (call) =>
    answerEach(call, call.options, {
      leastWork: QUADRATURE_WORK,
      solve: (point) => ({ value: scalingFunction(point, point.x, point.y), notes: [] }),
    }),
});
