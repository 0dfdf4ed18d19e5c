/** What a reader of the check should know beside its numbers, and why any of them is null. */
import { info, type Note, notesAmong, warning } from "../../notes.ts";
import { percent } from "../../spelling.ts";
import type { CheckOptions } from "./check.ts";
import type { Liquidity } from "./liquidity.ts";
import type { Shares } from "./presence.ts";
import type { ObligationsReport } from "./report.ts";
import { atLeast } from "./rules.ts";
import { presenceVerdict } from "./verdicts.ts";

const daysOf = (count: number): string => `${count} ${count === 1 ? "day" : "days"}`;

function liquidityNotes(liquidity: Liquidity, { rules }: CheckOptions): Note[] {
  const { xlm, turnover, measured, days, daysAsked, classDays, classDaysAsked } = liquidity;
  const short = (code: string, what: string, count: number, months: number): Note =>
    warning(code, `The ${what} rests on ${daysOf(count)}. The rule asks for ${months} months.`);
  const thin = "XLM is infinite, and so not given: most of the time the book is too thin for the round trip.";
  const partial = `XLM is the mean over the ${percent(measured, 3)} of the time in which the visible book could fill the round trip.`;
  return notesAmong(
    days < daysAsked && short("short-liquidity-period", "liquidity test", days, rules.liquid.months),
    classDays < classDaysAsked && short("short-class-period", "class", classDays, rules.classMonths),
    xlm === Infinity && warning("infinite-xlm", thin),
    Number.isNaN(xlm) &&
      info("no-xlm", "XLM is unknown, since the feed has no sizes or never shows enough of the book."),
    Number.isFinite(xlm) && measured < 0.999 && warning("partial-xlm", partial),
    Number.isNaN(turnover) && info("no-turnover", "Turnover is unknown, since the feed has no trades."),
  );
}

function quotingNotes({ quoting, liquidity, met }: ObligationsReport, { class: given, rules }: CheckOptions): Note[] {
  if (!quoting) {
    const orClass = !liquidity?.class && given === undefined ? ", and a class. If the feed has sizes, give class" : "";
    const orTarget = met === undefined ? " For a verdict on the droughts alone, give threshold and withinMs." : "";
    const fact = `Quotes are not checked: that needs a book with sizes${orClass}.`;
    return [warning("quotes-not-checked", `${fact}${orTarget}`)];
  }
  const decides = ({ presence, outOfView }: Shares): boolean =>
    outOfView > 0 && presenceVerdict(presence, outOfView, rules.minPresence) === null;
  const undecided = [quoting.byClock, quoting.byActivity].find(decides);
  const { presence, outOfView } = undecided ?? quoting.byClock;
  const bounds = `The levels that the feed shows are too few to tell presence more closely than ${percent(presence, 3)} to ${percent(presence + outOfView, 3)}`;
  const remedy = `and ${percent(rules.minPresence, 3)} is asked, so send a book of more levels, or a firm's own quotes as sponsor.`;
  const idle =
    'Presence by activity is unknown, since the window has no trades. Set activity to "messages" to weigh by those.';
  return notesAmong(
    undecided ? warning("out-of-view", `${bounds}, ${remedy}`) : outOfView > 0 && info("out-of-view", `${bounds}.`),
    Number.isNaN(quoting.byActivity.presence) && info("no-activity", idle),
  );
}

function replenishmentNotes(
  { replenishment, breaches, caveats: { areTargetsRounded, isTickInDoubt } }: ObligationsReport,
  { withinMs }: CheckOptions,
): Note[] {
  const infinite =
    "Droughts are not looked for, since the book is so often one-sided or under the minimum size that the threshold would be infinite. Lower quantile.";
  if (!replenishment) return [warning("infinite-threshold", infinite)];
  const { droughts, breaches: all = 0 } = replenishment;
  return notesAmong(
    withinMs === undefined && info("no-target", "Replenishment is measured and not judged. Give a target as withinMs."),
    isTickInDoubt &&
      warning(
        "tick-in-doubt",
        `The prices keep to steps of ${replenishment.tick}, and the tick may be finer. Give tick.`,
      ),
    droughts === 0 && info("no-drought", "There is no drought at this threshold, so there are no least targets."),
    areTargetsRounded &&
      info("targets-rounded", "With so many droughts, the least targets may be rounded up, by 0.4% at most."),
    all > breaches.length && info("breaches-cut", `Only the longest ${breaches.length} breaches are listed.`),
  );
}

function valuationRemedy({ rivalValuations: [least, most], rules }: CheckOptions): string {
  const rate = `what the prices' currency is worth in ${rules.currency}`;
  return least.multiplier === most.multiplier
    ? `${rate}: give exchangeRate, which is 1 if they are in ${rules.currency}`
    : `what a contract is worth in ${rules.currency}: give multiplier and exchangeRate`;
}

function undecidedNotes({ days, quoting, caveats }: ObligationsReport, options: CheckOptions): Note[] {
  const unseen = days.filter(({ observed }) => !atLeast(observed, options.minObserved));
  const most = percent(Math.max(...unseen.map(({ observed }) => observed)), 3);
  const barely =
    days.length === 1 && quoting?.of !== "sponsor" && caveats.isWindowObserved
      ? `Only ${most} of the trading hours was observed, so the verdicts hold for the hours that the file covers, and not for the day.`
      : `There is no verdict on ${daysOf(unseen.length)}, of whose hours no more than ${most} was observed. To judge a part of a day, give its start and end.`;
  return notesAmong(
    unseen.length > 0 && warning("barely-observed", barely),
    caveats.needsRate === true &&
      warning("needs-exchange-rate", `Some verdicts are withheld, since they depend on ${valuationRemedy(options)}.`),
  );
}

export const notesOnReport = (report: ObligationsReport, options: CheckOptions): Note[] => [
  ...(report.liquidity ? liquidityNotes(report.liquidity, options) : []),
  ...undecidedNotes(report, options),
  ...quotingNotes(report, options),
  ...replenishmentNotes(report, options),
];
