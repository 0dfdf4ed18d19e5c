/** A whole check. It gives no verdict that rests on a guess at the tick, the exchange rate or the multiplier. */
import { InputError } from "../../errors.ts";
import type { PassContext } from "../../market/pass.ts";
import type { TedContext } from "../analyse.ts";
import type { CheckOptions } from "./check.ts";
import type { Valuation } from "./currency.ts";
import { classify } from "./liquidity.ts";
import type { Period } from "./period.ts";
import { checkPeriod, classOver, type Measured, measurePeriod, type ObligationsReport } from "./report.ts";
import { thresholdOf } from "./threshold.ts";

/** Leaves undecided whatever the other report decides otherwise. */
function agreedWith(other: ObligationsReport, report: ObligationsReport): ObligationsReport {
  let { needsRate } = report.caveats;
  const agreed = <Part extends object>(part: Part, rival: Part | undefined, ...names: (keyof Part)[]): Part => {
    const disputed = names.filter((name) => typeof part[name] === "boolean" && part[name] !== rival?.[name]);
    needsRate ||= disputed.length > 0;
    return { ...part, ...Object.fromEntries(disputed.map((name) => [name, null])) };
  };
  const { liquidity, quoting, replenishment, days } = report;
  return {
    ...agreed(report, other, "met"),
    liquidity: liquidity && agreed(liquidity, other.liquidity, "liquid"),
    quoting: quoting && {
      ...quoting,
      byClock: agreed(quoting.byClock, other.quoting?.byClock, "met"),
      byActivity: agreed(quoting.byActivity, other.quoting?.byActivity, "met"),
    },
    replenishment: replenishment && agreed(replenishment, other.replenishment, "met"),
    days: days.map((day, at) => agreed(day, other.days[at], "met", "replenishmentMet")),
    caveats: { ...report.caveats, needsRate },
  };
}

/** XLM is measured again only if the change of rate, squared, would take it past one of the rules' bounds. */
function isNearBound({ basis }: Measured, change: number, { rules }: CheckOptions): boolean {
  const bounds = [rules.liquid, ...rules.classes].flatMap(({ maxXlm }) => maxXlm ?? []);
  const isFar = (xlm: number, bound: number): boolean =>
    Math.abs(Math.log(xlm / bound)) > 2 * Math.abs(Math.log(change));
  return basis.some(({ xlm }) => xlm === Infinity || (xlm > 0 && bounds.some((bound) => !isFar(xlm, bound))));
}

/** The days are judged again only while a verdict stands that another minimum size could change. */
function restsOnAmounts({ quoting, replenishment, days }: ObligationsReport): boolean {
  const ofDays = days.flatMap(({ met, replenishmentMet }) => [met, replenishmentMet]);
  const verdicts = [quoting?.byClock.met, quoting?.byActivity.met, replenishment?.met, ...ofDays];
  return (quoting ?? replenishment?.minSize) !== undefined && verdicts.some((met) => typeof met === "boolean");
}

export async function reportOn(
  period: Period,
  options: CheckOptions,
  context: TedContext & PassContext,
): Promise<ObligationsReport> {
  const measured = await measurePeriod(period, options, context);
  const { droughtSize } = classOver(period, measured, options);
  const threshold = await thresholdOf(period, { ...options, minSize: droughtSize }, context);
  let report = await checkPeriod(period, measured, threshold, options, context);
  const mayPass = [report.replenishment?.met, ...report.days.map((day) => day.replenishmentMet)].includes(true);
  if (report.caveats.isTickInDoubt && options.threshold !== undefined && mayPass) {
    const fault = `threshold is in ticks, and the prices do not tell theirs: it may be finer than ${threshold.tick}.`;
    throw new InputError(`${fault} Give tick, with the upload if the day is stored.`, { field: "tick" });
  }
  const worthOf = ({ exchangeRate, multiplier = 1 }: Valuation): number => exchangeRate * multiplier;
  for (const valuation of options.rivalValuations) {
    const [rival, change] = [{ ...options, ...valuation }, worthOf(valuation) / worthOf(options)];
    const remeasured = isNearBound(measured, change, options)
      ? await measurePeriod(period, rival, context)
      : { own: [], basis: measured.basis.map((day) => ({ ...day, turnover: change * day.turnover })) };
    const other = restsOnAmounts(report)
      ? await checkPeriod(period, remeasured, threshold, rival, context)
      : { ...report, liquidity: report.liquidity && classify(remeasured.basis, options.rules) };
    report = agreedWith(other, report);
  }
  return report;
}
