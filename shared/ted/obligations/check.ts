/** One day of the book, or of a sponsor, under a class's duties and a target. */
import { InputError } from "../../errors.ts";
import { Clock, MS } from "../../market/clock.ts";
import type { PassContext } from "../../market/pass.ts";
import type { TapeInfo } from "../../market/tape/tape.ts";
import { hoursOwed } from "../../market/window.ts";
import type { Drought } from "../droughts.ts";
import type { TedOptions } from "../scan.ts";
import type { Valuation } from "./currency.ts";
import { type JudgedDay, type Threshold, thresholdOn, windowOfDay } from "./day.ts";
import type { Activity, Breach, DayRules, Figures, LevelTest, ReplenishmentTerms, Terms, Width } from "./duties.ts";
import { runEngine, shiftOf } from "./judge.ts";
import type { Lengths } from "./lengths.ts";
import type { LiquidityClass, Rules } from "./rules.ts";
import { type Sizing, sizedMeasure } from "./sized.ts";

export interface CheckOptions extends TedOptions, Omit<ReplenishmentTerms, "threshold" | "droughtsOf" | "holdMs"> {
  readonly holdMs: number;
  readonly threshold?: number;
  readonly class?: string;
  readonly rules: Rules;
  /** The worth of one unit of the prices' currency in the rules' own. */
  readonly exchangeRate: number;
  readonly multiplier?: number;
  /** The bounds on those two, if either is not known. */
  readonly rivalValuations: readonly Valuation[];
  readonly activity: Activity;
  readonly droughtsOf: "book" | "sponsor";
  readonly share: number;
  readonly timeShare: number;
  /** Those two shares decide the verdict too. More short droughts raise both, so they do not for a sponsor unless asked. */
  readonly judgesShares: boolean;
  readonly minObserved: number;
  readonly maxBreaches: number;
}

export interface Duties {
  /** Without one, quotes are not checked. */
  readonly liquidityClass?: LiquidityClass;
  /** Of each side of a quote, in the rules' currency. */
  readonly minSize: number;
  /** What each side must hold within the threshold to end a drought: that size, or none. */
  readonly droughtSize: number;
  /** Without one, droughts are not looked for. */
  readonly threshold?: Threshold;
}

export interface LateDrought extends Omit<Drought, "start" | "end"> {
  readonly date?: string;
  readonly start: string;
  readonly end: string;
  readonly timeOfDay: string;
}

/** `owedMs` is the whole of the trading hours, however little of them the file covers. */
export interface CheckedDay extends Pick<Figures, "owedMs" | "observedMs" | "byClock" | "byActivity"> {
  /** The hours that were asked for, or else those that the file covers. */
  readonly windowMs: number;
  readonly isTickInDoubt: boolean;
}

function termsOf({ liquidityClass, minSize: money }: Duties, { rules }: CheckOptions): Terms {
  const minSize = { money };
  if (!liquidityClass) return { minSize };
  return { maxSpread: { bands: liquidityClass.maxSpread }, minSize, referencePrice: rules.referencePrice };
}

function levelOf(market: TapeInfo, threshold: Threshold, options: CheckOptions & Sizing): Width | LevelTest {
  if (threshold.tick !== undefined) return { ticks: thresholdOn(market, threshold) };
  return {
    excessOn(info) {
      const { sign, of } = sizedMeasure(info, options);
      return (replay) => sign * (of(replay) - threshold.value);
    },
  };
}

const SPONSOR = "the sponsor";

function refuseOtherQuotes(sponsor: TapeInfo, market: TapeInfo): void {
  try {
    shiftOf(SPONSOR, sponsor, market);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${error.message} Options for reading a sponsor's file go in sponsorFeed.`, {
      file: "sponsor",
    });
  }
}

export async function checkDay(
  day: JudgedDay,
  duties: Duties,
  options: CheckOptions,
  context: PassContext,
): Promise<{ figures: CheckedDay; lengths: Lengths; breaches: LateDrought[] }> {
  const { info, date, sponsor, isSponsorAlone } = day;
  const { holdMs, withinMs, maxLateShare, maxDroughtShare, exchangeRate, multiplier, minObserved, activity } = options;
  const window = windowOfDay(day, options);
  const rules: DayRules = {
    sessions: [{ name: "day", ...window, terms: termsOf(duties, options) }],
    replenishment: duties.threshold && {
      threshold: levelOf(info, duties.threshold, { ...options, minSize: duties.droughtSize }),
      atAnySize: duties.droughtSize === 0,
      droughtsOf: options.droughtsOf === "sponsor" || isSponsorAlone ? "firm" : "book",
      ...{ holdMs, withinMs, maxLateShare, maxDroughtShare },
    },
    tick: info.tick,
    ...{ exchangeRate, multiplier, minObserved, activity },
    maxBreaches: options.maxBreaches,
    listed: ["lateReplenishment"],
  };
  if (sponsor) refuseOtherQuotes(sponsor.info, info);
  const firms = [{ participant: SPONSOR, quotes: sponsor, isBook: !sponsor }];
  const tapes = { market: isSponsorAlone ? undefined : day, firms };
  const { verdicts, lengths } = await runEngine(tapes, rules, context, (engine) => ({
    verdicts: engine.verdicts(),
    lengths: engine.accounts[0].lengths,
  }));
  const [{ observedMs, byClock, byActivity, breaches }] = verdicts.firms;
  if (observedMs === 0)
    throw new InputError("The book is crossed or halted throughout the window. Check start and end.");

  const hours = isSponsorAlone ? window : hoursOwed(info, options);
  const asked = options.start === undefined || options.end === undefined ? window : hours;
  const [owedMs, windowMs] = [hours, asked].map(({ start, end }) => (end - start) / MS);
  const isTickInDoubt = verdicts.isTickInDoubt && !day.isTickGiven;
  const clock = new Clock(info);
  const spelt = ({ start, end, durationMs, censored }: Breach): LateDrought => ({
    date,
    start: clock.stamp(start),
    end: clock.stamp(end),
    timeOfDay: clock.timeOfDay(start),
    durationMs,
    censored,
  });
  const figures = { owedMs, windowMs, observedMs, byClock, byActivity, isTickInDoubt };
  return { figures, lengths, breaches: breaches.map(spelt) };
}
