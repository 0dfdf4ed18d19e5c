import { Clock } from "../../../shared/market/clock.ts";
import type { WindowOptions } from "../../../shared/market/window.ts";
import { warning } from "../../../shared/notes.ts";
import { type JudgedDay, windowOfDay } from "../../../shared/ted/obligations/day.ts";
import { reportOn } from "../../../shared/ted/obligations/index.ts";
import { notesOnReport } from "../../../shared/ted/obligations/notes.ts";
import { recommend } from "../../../shared/ted/obligations/recommendation.ts";
import { type Operation, operation } from "../../http/operation.ts";
import { marketFiles } from "../../schemas/market.ts";
import { Obligations } from "./answer.ts";
import { gatherDays } from "./days.ts";
import { obligationOptions } from "./options.ts";

function hoursOf(day: JudgedDay, options: WindowOptions) {
  const [clock, { start, end }] = [new Clock(day.info), windowOfDay(day, options)];
  return { start: clock.timeOfDay(start), end: clock.timeOfDay(end) };
}

const obligations = operation({
  id: "obligations",
  method: "post",
  path: "/v1/obligations",
  tag: "Market data",
  summary: "Check a market maker's obligations",
  description:
    "For one asset, on a day's files or on stored days: its liquidity class, how much of the time and of the trading " +
    "a quote of the class's size and spread stood, and whether liquidity came back within a target. It also " +
    "recommends a target. The rules are Xetra's unless you give your own.",
  access: "compute",
  options: obligationOptions,
  files: {
    ...marketFiles,
    sponsor: { description: "A sponsor's own quotes or orders, to be checked in place of the book", table: true },
  },
  answer: Obligations,
  tables: ["days", "breaches", "recommendation.targets"],
  example: { threshold: 2, withinMs: 30_000 },
  async handle(call) {
    const { options, ...gathered } = await gatherDays(call);
    const { days } = gathered;
    const { currency } = options;

    const report = await reportOn(gathered, options, call);
    const { caveats, ...verdicts } = report;
    const advice =
      options.recommend && report.replenishment && !days[0].isSponsorAlone
        ? await recommend(days, report.replenishment, caveats, options, call)
        : undefined;
    const notes = [...gathered.notes, ...notesOnReport(report, options), ...(advice?.notes ?? [])];
    const { rules, exchangeRate, judgesShares, rivalValuations: _, ...shown } = options;
    const isRateGiven = call.options.exchangeRate !== undefined;
    const readIn = isRateGiven || exchangeRate !== 1 ? rules.currency : currency;
    if ((report.liquidity?.class || report.quoting) && !isRateGiven && currency !== rules.currency) {
      const rate = exchangeRate === 1 ? "" : `, at about ${exchangeRate.toPrecision(2)} ${rules.currency} each`;
      const reading = `The rules' amounts in ${rules.currency} are read as ${currency ?? "the prices' own currency"}${rate}.`;
      notes.push(warning("currency-not-converted", `${reading} Give exchangeRate to convert them.`));
    }
    return {
      ...verdicts,
      hours: days.length === 1 ? hoursOf(days[0], options) : undefined,
      liquidity: report.liquidity && { currency: readIn ?? null, ...report.liquidity },
      recommendation: advice?.recommendation,
      options: { ...shown, rules, exchangeRate, ...(!judgesShares && { share: undefined, timeShare: undefined }) },
      notes,
    };
  },
});

export const obligationOperations: readonly Operation[] = [obligations];
