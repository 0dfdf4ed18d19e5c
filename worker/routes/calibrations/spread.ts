import * as z from "zod";
import { calibrateEmpirical, empiricalBytes } from "../../../shared/calibration/empirical/calibrate.ts";
import { calibrateSpread as calibrate, spreadBytes } from "../../../shared/calibration/spread/calibrate.ts";
import { spreadTypes } from "../../../shared/calibration/spread/closings.ts";
import { escapeMethods } from "../../../shared/calibration/spread/escape.ts";
import { spreadSeriesOf } from "../../../shared/calibration/spread/from-tape.ts";
import { Clock, SECOND } from "../../../shared/market/clock.ts";
import { windowOf } from "../../../shared/market/window.ts";
import { paced } from "../../../shared/memory.ts";
import { dayOf } from "../../datasets/stored.ts";
import { operation } from "../../http/operation.ts";
import { Estimate, real } from "../../schemas/answers.ts";
import { outcome } from "../../schemas/calibration.ts";
import { marketFiles, oneKindOfThreshold } from "../../schemas/market.ts";
import { CalibratedSpreadModel } from "../../schemas/models.ts";
import { describeWindow, type InputCall, inputOptions, whileReading } from "./inputs.ts";
import {
  answerOf,
  checkOptions,
  checkTables,
  decayRate,
  distributionFields,
  mergedTies,
  residuals,
  timeOfDayOption,
} from "./schemas.ts";

const seconds = z.number().min(1e-6).max(1e9);

const options = z
  .strictObject({
    model: z
      .enum([...spreadTypes, "empirical"])
      .optional()
      .describe("`empirical` for a real market. By default the best of the paper's three by BIC"),
    timeOfDay: timeOfDayOption,
    beta: decayRate.optional().describe("The decay β per second. It is fitted unless given"),
    barrier: z
      .int()
      .min(1)
      .max(1e9)
      .optional()
      .describe(
        "N: a crisis is a spread of N + 1 ticks. By default one tick more than the greatest rise seen within a horizon, or for `empirical` the spread's 99.9% quantile",
      ),
    horizon: seconds.optional().describe("The seconds within which a crisis counts. By default those of 300 openings"),
    replicas: z.int().min(10).max(1_000_000).optional().describe("The paths behind a simulated chance of a crisis"),
    windowSeconds: seconds
      .optional()
      .describe("The length of a rolling window. By default a twelfth of the sample, or more"),
    stepSeconds: seconds.optional().describe("The time between windows. By default half their length"),
    windowRisk: z
      .boolean()
      .default(false)
      .describe("Give each window that passes its tests a chance of a crisis and an escape time"),
    ...checkOptions,
    ...inputOptions,
  })
  .refine(...oneKindOfThreshold)
  .superRefine((given, context) => {
    for (const name of ["beta", "windowSeconds", "stepSeconds", "windowRisk"] as const) {
      const message = "The empirical model has no single β and no rolling windows. Leave this out.";
      if (given.model === "empirical" && given[name]) context.addIssue({ code: "custom", path: [name], message });
    }
  });

const regime = z.enum(["stable", "critical", "growing", "explosive"]).nullable();
const Bounded = Estimate.omit({ standardError: true }).meta({
  id: "RiskValue",
  description: "With a 95% interval from the fit's uncertainty",
});
const FeedbackTest = z
  .object({
    ...Estimate.shape,
    statistic: z.number().describe("Twice the gain in log-likelihood, or for the branching ratio Wald's"),
    pValue: z.number(),
  })
  .meta({ id: "FeedbackTest", description: "An estimate, and the test that it is 0" });

const misfits = {
  openingKs: real.describe("Kolmogorov's distance of the openings' rescaled times from their law"),
  closingKs: real.describe("The same of the closings'"),
};

const moment = {
  seconds: z.number().describe("After midnight or the file's own zero"),
  timeOfDay: z.string(),
};

const Risk = z
  .object({
    supported: z.boolean().describe("False unless the verdict is `not-rejected`. The rest is then null"),
    reason: z.string().optional().describe("Why not"),
    regime,
    alphaC: real,
    alphaStar: real,
    branchingRatio: Bounded.nullable().describe("The openings that each opening begets. In the paper's models, α·E[d]"),
    margin: Bounded.nullable().describe("1 less the branching ratio. At 0 the feedback sustains itself"),
    distanceToAlphaC: Bounded.nullable().describe("(α_c − α)/α*, which is free of the tick"),
    distanceToAlphaStar: Bounded.nullable().describe("(α* − α)/α*, which is the margin"),
    crisis: z
      .object({
        spread: z.int(),
        horizon: z.number(),
        ...Bounded.shape,
        method: z
          .enum(["exact", "simulation", "sample"])
          .describe("`sample` where `observed` belies the simulation, and takes its place"),
        replicas: z.int().optional(),
        observed: real
          .optional()
          .describe("For `empirical`: the share of the sample's own horizons that had such a spread"),
      })
      .nullable()
      .describe(
        "The chance of reaching `spread` within `horizon` seconds: from one tick, or for `empirical` from a random moment of the day",
      ),
    escape: z
      .object({ method: z.enum(escapeMethods), meanTime: Bounded, logMeanTime: Bounded })
      .nullable()
      .describe("The quadratic model's mean time to explode, in seconds, if `supported`"),
  })
  .meta({ id: "SpreadRisk" });

/** The columns of an interval's ends, beside that of its estimate. */
const endsOf = (name: string, end: z.ZodType = real) => ({ [`${name}Low`]: end, [`${name}High`]: end });

const RollingWindow = z.object({
  ...moment,
  outcome: outcome.describe("The verdict on the model in this window. Its distances are null unless it passes"),
  openings: z.int(),
  lambdaPlus: z.number(),
  lambdaMinus: z.number(),
  alpha: z.number(),
  ...endsOf("alpha"),
  alphaC: real,
  alphaStar: real,
  distanceToAlphaC: real,
  ...endsOf("distanceToAlphaC"),
  distanceToAlphaStar: real,
  ...endsOf("distanceToAlphaStar"),
  probability: real
    .optional()
    .describe("With `windowRisk`: the chance of a crisis, unless the window's verdict is against the model"),
  ...endsOf("probability", real.optional()),
  logEscapeTime: real.optional().describe("Likewise, for the quadratic model: ln of the mean escape time in seconds"),
  ...endsOf("logEscapeTime", real.optional()),
});

const SpreadCalibration = answerOf(options, {
  model: CalibratedSpreadModel.describe("As /v1/simulations and /v1/sweeps take it. Rates are per second"),
  estimates: z.object({
    lambdaPlus: Estimate,
    lambdaMinus: Estimate,
    alpha: Estimate,
    beta: Estimate,
    epsilon: Estimate.optional(),
  }),
  logLikelihood: z.number().describe("Of the times of the jumps. Their sizes add the same to every model"),
  tests: z.object({
    alpha: FeedbackTest.describe("α of the linear model"),
    epsilon: FeedbackTest.describe("ε of the quadratic model"),
    branchingRatio: FeedbackTest.optional().describe("For `empirical`"),
  }),
  memories: z
    .array(z.object({ seconds: z.number(), branchingRatio: z.number() }))
    .optional()
    .describe("For `empirical`: the part of the branching ratio that each memory holds"),
  heldOut: z
    .object({ ...misfits, openings: z.int(), closings: z.int() })
    .describe("The misfit on the last 30% of the changes, of fits to earlier ones. The verdict rests on these changes"),
  comparison: z
    .array(
      z.object({
        model: z.enum(spreadTypes),
        outcome,
        pValue: real.describe("The verdict's"),
        ...misfits,
        converged: z.boolean(),
        logLikelihood: z.number(),
        parameters: z.int(),
        aic: z.number(),
        bic: z.number(),
        regime,
      }),
    )
    .describe("The paper's three models, best first by BIC"),
  risk: Risk,
  ...distributionFields.shape,
  residuals,
  dailyShape: z
    .array(z.object({ ...moment, level: z.number() }))
    .describe("The factor on the baseline rate of openings, from each time until the next"),
  rolling: z
    .array(RollingWindow)
    .describe("One of the paper's models, refitted with β held on windows about these times"),
  sample: z.object({
    seconds: z.number().describe("The time observed"),
    openings: z.int(),
    closings: z.int(),
    mergedTies,
  }),
}).meta({ id: "SpreadCalibration" });

function readSeries(call: InputCall) {
  return whileReading(call, async (reading) => {
    const tape = await dayOf({ ...reading, options: { ...call.options, measure: "spread" } });
    const { info } = tape;
    const window = windowOf(info, call.options);
    const reader = { tick: call.options.tick, capacity: call.limits.calibrations.events };
    return { info, window, ...(await spreadSeriesOf(tape, window, reader, call)) };
  });
}

export const calibrateSpread = operation({
  id: "calibrateSpread",
  method: "post",
  path: "/v1/calibrations/spread",
  tag: "Calibration",
  summary: "Fit the spread models, and measure their distance from a crisis",
  description:
    "Fits the linear, stabilized and quadratic models (Eqs. 8, 13 and 14), or with `model=empirical` one that resembles " +
    "a real market. The verdict comes first, and a model that fails on held-out data gives no distance and no chance.",
  access: "compute",
  options,
  files: { ...marketFiles, data: { description: "A series: `time` in seconds and `spread` in ticks", table: true } },
  answer: SpreadCalibration,
  tables: ["rolling", "comparison", "dailyShape", "memories", ...checkTables],
  example: { model: "stabilized" },
  async handle(call) {
    const { info, window, series, mergedTies, notes } = await readSeries(call);
    const { model } = call.options;
    await call.reserve(model === "empirical" ? empiricalBytes(series) : spreadBytes(series, call.options));
    const clock = new Clock(info);
    const label = (elapsed: number): object => {
      const time = Math.round(window.start + elapsed * SECOND);
      return { seconds: clock.sinceMidnight(time) / SECOND, timeOfDay: clock.timeOfDay(time) };
    };
    const limits = call.limits.calibrations;
    const answer =
      model === "empirical"
        ? await paced(calibrateEmpirical(series, call.options, limits, label), call.reserve)
        : await paced(calibrate(series, { ...call.options, model }, limits, label), call.reserve);
    return {
      ...answer,
      sample: { ...answer.sample, mergedTies },
      notes: [...notes, ...answer.notes],
      options: { ...call.options, ...answer.options, ...describeWindow(info, window) },
    };
  },
});
