/** The days of a check: which earlier ones count, whose quotes go with each, and what reading them all costs. */
import { InputError } from "../../errors.ts";
import { rememberedFold } from "../../journal.ts";
import { type PassContext, workOfPass } from "../../market/pass.ts";
import { sum } from "../../numerics/sums.ts";
import { EPISODE_ROW_WORK, type TedOptions } from "../scan.ts";
import { currencyOfFeed, type Valuation } from "./currency.ts";
import { type JudgedDay, type Source, windowOfDay } from "./day.ts";
import { latestMonths } from "./liquidity.ts";
import type { Rules } from "./rules.ts";

/** Each list is in date order. The class and the threshold come from `history`, if it has any day. */
export interface Period {
  readonly days: readonly JudgedDay[];
  readonly history: readonly JudgedDay[];
}

export const eachDay = <T>(
  days: readonly JudgedDay[],
  context: PassContext,
  of: (day: JudgedDay) => Promise<T>,
): Promise<T[]> => rememberedFold(context, days, [] as T[], async (results, day) => [...results, await of(day)]);

export const dayBefore = (date: string): string => new Date(Date.parse(date) - 86_400_000).toISOString().slice(0, 10);

/** Of the days offered as history for an asset's check from `date` on, those that the rules look back to. */
export function historyAmong(
  days: readonly JudgedDay[],
  date: string,
  asset: string | undefined,
  rules: Rules,
): JudgedDay[] {
  const refuse = (message: string): InputError => new InputError(message, { field: "history" });
  const late = days.find((day) => day.date === undefined || day.date >= date);
  if (late) throw refuse(`History must be dated before ${date}, and ${late.dataset} is ${late.date ?? "undated"}.`);
  const other = days[0].asset;
  if (other && asset && other !== asset) throw refuse(`The history is of ${other}, and the checked days of ${asset}.`);
  return latestMonths(days, Math.max(rules.liquid.months, rules.classMonths));
}

export function pairedByDate(days: readonly JudgedDay[], sponsorDays: readonly JudgedDay[]): JudgedDay[] {
  const [{ asset }, { asset: other }] = [days[0], sponsorDays[0]];
  if (asset && other && asset !== other)
    throw new InputError(`The sponsor's days are of ${other}, and the checked days of ${asset}.`, {
      field: "sponsorDays",
    });
  return days.map((day) => {
    const [sponsor, ...others] = sponsorDays.filter(({ date }) => date === day.date);
    if (sponsor && others.length === 0) return { ...day, sponsor };
    const fault = `The sponsor has ${sponsor ? "several data sets" : "no data set"} for ${day.date ?? "the undated day"}.`;
    const advice = "Store one with that date; for a day of absence, one row with no prices.";
    throw new InputError(`${fault} ${advice}`, { field: "sponsorDays" });
  });
}

/** The prices' currency, if anything tells it. */
export function currencyOf({ days, history }: Period, given?: string): string | undefined {
  const stated = [...new Set([{ currency: given }, ...days, ...history].flatMap(({ currency }) => currency ?? []))];
  const fault = `The days are in several currencies: ${stated.join(", ")}.`;
  if (stated.length > 1) throw new InputError(`${fault} Check each apart.`, { field: "currency" });
  return stated[0] ?? currencyOfFeed(days[0].info);
}

/** The quantile of a measure with many values takes several passes to find. */
const SEARCH_PASSES = 3;

/** Every day is read for its XLM, and a checked one again for its duties at each exchange rate. */
export function workOfCheck(
  { days, history }: Period,
  options: TedOptions & { recommend: boolean; rivalValuations: readonly Valuation[] },
): number {
  const { measure = "spread", threshold, recommend } = options;
  const passOver = (
    some: readonly JudgedDay[],
    rowWork?: number,
    sourceOf = (day: JudgedDay): Source | undefined => day,
  ): number =>
    sum(
      some.map((day) => {
        const source = sourceOf(day);
        return source?.dataset ? workOfPass(source.info, rowWork, windowOfDay(day, options)) : 0;
      }),
    );
  const checks = 1 + options.rivalValuations.length;
  const searches = threshold !== undefined ? 0 : measure === "spread" ? 1 : SEARCH_PASSES;
  return (
    passOver(history) +
    searches * passOver(history.length > 0 ? history : days) +
    passOver(days) +
    checks * (passOver(days) + passOver(days, undefined, ({ sponsor }) => sponsor)) +
    (recommend ? passOver(days, EPISODE_ROW_WORK) : 0)
  );
}
