/** What a flux calibration and a flux job share. */
import * as z from "zod";
import { curveNames } from "../../../shared/calibration/flux/report.ts";
import { MOST_SCALES } from "../../../shared/calibration/flux/scales.ts";
import { checkOptions, decayOptions, decayRate, Estimate, estimateFields, listOf, real } from "./schemas.ts";

const rates = z.union([decayRate, z.array(decayRate).min(1).max(MOST_SCALES)]).optional();

export const fluxOptions = {
  beta: rates.describe(
    "β, the decay of the past trend and volatility per second, or a list. By default a grid that suits the sample",
  ),
  betaPrime: rates.describe("β′, the decay of the forward flux per second, or a list"),
  ...decayOptions,
  ...checkOptions,
};

type Given = z.output<z.ZodObject<typeof fluxOptions>>;

export const withLists = <Options extends Given>({ beta, betaPrime, decays, ...rest }: Options) => ({
  ...rest,
  beta: listOf(beta),
  betaPrime: listOf(betaPrime),
  decays: listOf(decays),
});

const FluxCoefficient = z
  .object({ ...estimateFields, pValue: real.describe("That it is zero; where there is a map, at every point of it") })
  .meta({ id: "FluxCoefficient", description: "With a jackknife error over blocks of time" });

export const fluxMap = z
  .array(
    z.object({
      beta: z.number(),
      betaPrime: z.number(),
      total: real.describe("Cor(F − H, R²) for the total flux b+a"),
      totalError: real,
      signed: real.describe("Cor(F − H, R) for the signed flux b−a"),
      signedError: real,
      totalAsPrinted: real.describe("Cor(F, R²), as the paper has it. It mixes the feedback with the Hawkes flux"),
      C0: real,
      C1: real,
      C2: real,
      C3: real,
    }),
  )
  .describe("Fig. 3");

export const reportFields = z.object({
  beta: z.number().describe("The point of the map where the trend's correlation is clearest"),
  betaPrime: z.number(),
  correlation: FluxCoefficient.describe("Cor(F − H, R²) there. It is negative where trends drain liquidity"),
  coefficients: z
    .object({
      C0: Estimate.describe("The constant of Eq. 2"),
      C1: FluxCoefficient.describe("Of the squared trend 2βR²: the Zumbach effect"),
      C2: FluxCoefficient.describe("Of the volatility 2βΣ²"),
      C3: FluxCoefficient.describe("Of the trend √β·R in Eq. 3"),
    })
    .describe("Table 1, with fluxes in events per second and prices in ticks"),
  blocks: z.int().describe("The blocks of time behind the errors"),
  curves: z
    .array(
      z.object({
        variable: z.enum(curveNames).describe("2βR² or 2βΣ² against the total flux, or √β·R against the signed flux"),
        value: z.number(),
        observed: z.number().describe("The mean of β′(F − H) in the bin"),
        predicted: real.describe("The regression's mean there"),
        seconds: z.number(),
      }),
    )
    .describe("Fig. 4"),
});
