import * as z from "zod";
import { measureNames } from "../../../shared/market/measures.ts";
import { noteFields } from "../../schemas/answers.ts";
import { echoed, Stamp } from "../market/report.ts";
import { obligationOptions } from "./options.ts";

const figure = (meaning: string) => z.number().nullable().describe(meaning);

const Liquidity = z.object({
  currency: z
    .string()
    .nullable()
    .describe("That the rules' amounts were read in, and turnover is given in; null if nothing names it"),
  xlm: figure("The mean of the days' XLM, in basis points"),
  turnover: figure("The mean of the days' turnover"),
  measured: z.number().describe("The share of the time in which the visible book could fill XLM's round trip"),
  liquid: z.boolean().nullable().describe("Whether the asset passes the test, and so needs no sponsor"),
  days: z.int(),
  daysAsked: z.int().describe("The trading days in the rule's months, at 20 a month"),
  class: z.string().nullable(),
  classXlm: figure("XLM over the class's own, shorter period"),
  classDays: z.int(),
  classDaysAsked: z.int(),
});

const Presence = z
  .object({
    presence: figure("The share in which a valid quote stood"),
    noQuote: figure("The share in which a side was empty"),
    tooSmall: figure("The share in which a side held less than the minimum size"),
    tooWide: figure("The share in which the minimum size was there, but not within the maximum spread"),
    offMarket: figure("The share in which the quote was too far through the market to have stood there"),
    outOfView: figure("The share in which the feed showed too few levels to tell"),
    met: z
      .boolean()
      .nullable()
      .describe(
        "Null if there was no activity, too little was observed, or the levels out of view or the exchange rate would decide it",
      ),
  })
  .meta({ id: "Presence", description: "Means of the days' shares" });

const verdict = {
  breaches: z.int().optional().describe("Droughts that outlasted the target, censored ones included"),
  undecided: z
    .int()
    .optional()
    .describe("Droughts censored while still within the target, which count for neither side"),
  byCount: z.number().optional().describe("The share of droughts that ended within the target"),
  byTime: z.number().optional().describe("The share of the time in droughts that those took"),
  lateShare: z.number().optional().describe("The share of the observed time that the breaches took"),
};

const met = (what: string) => z.boolean().nullable().optional().describe(`Whether ${what}. Null if it cannot be told`);

const Replenishment = z.object({
  measure: z.enum(measureNames),
  unit: z.string().describe("Of the threshold"),
  threshold: z.number(),
  tick: z.number().optional().describe("In currency, if the threshold is in ticks"),
  minSize: z
    .number()
    .optional()
    .describe(
      "In the rules' currency. A drought lasts until each side holds this within the threshold. Absent where the book is judged alone",
    ),
  thresholdFrom: z.enum(["fixed", "history", "same-days"]).describe("A target is never judged at `same-days`"),
  droughts: z.int(),
  droughtShare: z.number().describe("The share of the observed time that they take"),
  ...verdict,
  met: met("the replenishment rule was kept in the window"),
  leastTargets: z
    .object({ byCountMs: figure("By `share`"), byTimeMs: figure("By `timeShare` and `maxLateShare`") })
    .describe("The least targets that these days would have met"),
});

const Recommendation = z.object({
  withinMs: figure(
    "One target for the whole day: the least that these days would have met, rounded up to three digits",
  ),
  family: z.string().describe("Of the fit behind `targets`: `hazard`"),
  episodes: z.int().describe("The droughts that were fitted"),
  sampled: z.boolean().describe("`targets` rest on an even sample of the droughts"),
  passedChecks: z.boolean().describe("Of the fit behind `targets`"),
  targets: z
    .array(
      z.object({
        conditions: z.record(z.string(), z.number()).describe("As they were given"),
        withinMs: figure("The larger of `byCountMs` and `byTimeMs`"),
        byCountMs: figure("The fitted quantile at `share` (Eq. 27)"),
        byCountLowMs: figure("The low end of its 95% interval"),
        byCountHighMs: figure("The high end"),
        byTimeMs: figure("The fitted length that `timeShare` of the time in droughts lies within"),
      }),
    )
    .describe("For each entry of `conditions`. Each holds over the droughts that begin in those conditions"),
});

export const Obligations = z
  .object({
    met: met("all the duties were met in `hours` or over the period, by the sponsor if one is given"),
    hours: z
      .object({ start: z.string(), end: z.string() })
      .optional()
      .describe("The times of day that were judged, if there is one day"),
    liquidity: Liquidity.optional().describe("From `history` if it is given, else from the checked days"),
    quoting: z
      .object({
        of: z.enum(["book", "sponsor"]),
        class: z.string().describe("Whose size and spread were asked for"),
        byClock: Presence,
        byActivity: Presence,
      })
      .optional(),
    replenishment: Replenishment.optional(),
    recommendation: Recommendation.optional().describe("At the threshold of `replenishment`"),
    days: z.array(
      z.object({
        dataset: z.string().optional(),
        date: z.string().optional(),
        xlm: figure("In basis points").optional(),
        measured: z.number().optional(),
        turnover: figure("In `liquidity.currency`").optional(),
        presenceByClock: z.number().optional(),
        presenceByActivity: z.number().nullable().optional(),
        droughts: z.int().optional(),
        droughtShare: z.number().optional(),
        ...verdict,
        observed: z.number().describe("The share of the trading hours in which the market could be judged"),
        replenishmentMet: met("the replenishment rule was kept"),
        met: met("all the duties were, over the whole of the day's trading hours"),
      }),
    ),
    breaches: z
      .array(
        z.object({
          date: z.string().optional(),
          start: Stamp,
          end: Stamp,
          timeOfDay: z.string().describe("The start on the wall clock"),
          durationMs: z.number().describe("Less any time that the market was halted or crossed"),
          censored: z.boolean().describe("Its start or end was not seen, so it lasted at least this long"),
        }),
      )
      .describe("Longest first"),
    options: echoed(obligationOptions),
    ...noteFields,
  })
  .meta({ id: "Obligations" });
