import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { significant } from "../../../shared/numerics/rounding.ts";
import { allCovariates } from "../../../shared/ted/covariates.ts";
import type { CheckOptions } from "../../../shared/ted/obligations/check.ts";
import { isFuture, valuationsOf } from "../../../shared/ted/obligations/currency.ts";
import type { JudgedDay } from "../../../shared/ted/obligations/day.ts";
import { activityNames } from "../../../shared/ted/obligations/duties.ts";
import { xetra } from "../../../shared/ted/obligations/rules.ts";
import { currency, datasetOption, label, selectionOptions, storedDays } from "../../datasets/option.ts";
import { amount, minObserved, replenishmentFields, share, spreadBands } from "../../schemas/duties.ts";
import { feedOptions, oneKindOfThreshold, tedOptions } from "../../schemas/market.ts";

const months = z.int().min(1).max(24);

const LiquidityClass = z.strictObject({
  name: label,
  maxXlm: amount.optional().describe("In basis points. The least liquid class needs none"),
  minQuoteSize: amount.describe("In currency, on each side"),
  maxSpread: spreadBands,
});

const { liquid } = xetra;

const Rules = z
  .strictObject({
    currency: currency.default(xetra.currency).describe("Of every amount and price in the rules"),
    xlmAmount: z.number().min(1e-9).max(1e15).default(xetra.xlmAmount).describe("The round trip that XLM prices"),
    liquid: z
      .strictObject({
        maxXlm: amount.default(liquid.maxXlm).describe("In basis points"),
        minTurnover: amount.default(liquid.minTurnover).describe("A day, on average"),
        months: months.default(liquid.months),
      })
      .prefault({})
      .describe("The test of an asset that needs no sponsor"),
    classMonths: months.default(xetra.classMonths).describe("The period whose XLM sets the class"),
    classes: z
      .array(LiquidityClass)
      .min(1)
      .max(20)
      .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "Two classes share a name")
      .prefault(xetra.classes as z.input<typeof LiquidityClass>[]),
    referencePrice: z
      .enum(["bid", "mid"])
      .default(xetra.referencePrice)
      .describe("The quote's price that picks the band, and that a percentage is taken of"),
    minPresence: share.default(xetra.minPresence),
  })
  .meta({ id: "ExchangeRules", description: "Whatever is left out is Xetra's, as in the paper's Table 1" });

export const obligationOptions = z
  .strictObject({
    ...datasetOption,
    ...selectionOptions,
    history: storedDays.describe(
      'Earlier stored days, which set the class and the threshold: ids, or a selection such as `{"collection": "xetra"}`, ' +
        "from which the asset's days before the first checked one are taken",
    ),
    sponsorDays: storedDays.describe("The sponsor's own quotes as stored days, matched to the checked ones by date"),
    sponsorFeed: z
      .strictObject(feedOptions)
      .optional()
      .describe("How to read `sponsor`. It shares `date` and `timeZone`"),
    rules: Rules.prefault({}),
    class: label.optional().describe("The liquidity class to check against, in place of the one that XLM gives"),
    currency: currency
      .optional()
      .describe("Of the prices. By default the data sets', or USD for US stocks and for pairs in USDT or USDC"),
    exchangeRate: z
      .number()
      .min(1e-9)
      .max(1e9)
      .optional()
      .describe(
        "The worth of one unit of `currency` in the rules' currency. Without it, a verdict that a plausible rate would change is null",
      ),
    multiplier: z.number().min(1e-9).max(1e9).optional().describe("A contract is worth its price times this"),
    activity: z.enum(activityNames).default("turnover").describe("What presence by activity is weighted by"),
    withinMs: replenishmentFields.withinMs.describe("The replenishment target. It needs `threshold` or `history`"),
    share: z
      .number()
      .gt(0)
      .lt(1)
      .optional()
      .describe(
        "The share of droughts that must end within the target; by default 0.95. More short droughts raise it, so a " +
          "sponsor is held to it only if it or `timeShare` is given",
      ),
    timeShare: share
      .optional()
      .describe("The same by their time, so that flickers count for little. By default `share`"),
    maxLateShare: share
      .optional()
      .describe(
        "The most of the observed time that droughts past the target may take. By default half of 1 − `timeShare`",
      ),
    maxDroughtShare: replenishmentFields.maxDroughtShare,
    holdMs: replenishmentFields.holdMs,
    minObserved,
    droughtsOf: z
      .enum(["book", "sponsor"])
      .default("book")
      .describe("A sponsor answers for having no quote within the threshold only while the book has none, or always"),
    maxBreaches: z.int().min(0).max(20_000).default(1000).describe("The most breaches to list, longest first"),
    recommend: z.boolean().default(true).describe("Fit the book's droughts, and recommend a target"),
    conditions: z
      .array(z.partialRecord(z.enum(allCovariates), z.number().min(-1e15).max(1e15)))
      .min(1)
      .max(100)
      .default([{}])
      .describe(
        'States of the book to recommend a target for, such as `[{"spreads": 20}]`. Other covariates vary as they did',
      ),
    ...tedOptions,
    ...feedOptions,
  })
  .refine(...oneKindOfThreshold);

export type ObligationOptions = z.output<typeof obligationOptions>;

/** With the defaults that depend on other options, or on the days. */
export function checkOptionsOf(
  given: ObligationOptions,
  currency: string | undefined,
  { info, sponsor }: JudgedDay,
): ObligationOptions & CheckOptions {
  const { rules, share = 0.95, timeShare = share, maxLateShare = significant((1 - timeShare) / 2, 12) } = given;
  // Amounts that callers wrote themselves are for their own market, unless its prices are known to be in another currency.
  const areOwnAmounts = rules.currency !== xetra.currency || !isDeepStrictEqual(rules.classes, xetra.classes);
  const mayDiffer = currency === undefined ? !areOwnAmounts : currency !== rules.currency;
  const valuations = valuationsOf(given, [currency, rules.currency], {
    isRateOpen: given.exchangeRate === undefined && mayDiffer,
    isMultiplierOpen: given.multiplier === undefined && isFuture(info) && !areOwnAmounts,
  });
  const judgesShares = !sponsor || given.share !== undefined || given.timeShare !== undefined;
  return { ...given, currency, share, timeShare, maxLateShare, judgesShares, ...valuations };
}
