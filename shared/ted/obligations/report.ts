/** The verdicts on a period's days, at one threshold and one exchange rate. */
import { InputError } from "../../errors.ts";
import { rememberedFold } from "../../journal.ts";
import { type Measure, measureOf } from "../../market/measures.ts";
import type { PassContext } from "../../market/pass.ts";
import { sum } from "../../numerics/sums.ts";
import type { TedContext } from "../analyse.ts";
import { longest } from "./account.ts";
import { type CheckedDay, type CheckOptions, checkDay, type Duties, type LateDrought } from "./check.ts";
import type { JudgedDay, Threshold } from "./day.ts";
import { addLengths, LENGTHS_BYTES, type Lengths, noLengths, totalsOf } from "./lengths.ts";
import { classify, type DayLiquidity, type Liquidity, measureLiquidity } from "./liquidity.ts";
import { eachDay, type Period } from "./period.ts";
import { type Shares, sharesOf } from "./presence.ts";
import { judge, leastTargets, type Verdict } from "./replenishment.ts";
import { atMost, type LiquidityClass } from "./rules.ts";
import { allMet, isObserved } from "./verdicts.ts";

export interface Quoting {
  readonly of: "book" | "sponsor";
  readonly class: string;
  readonly byClock: Shares;
  readonly byActivity: Shares;
}

/** The rest is there if a target was given. Both shares are of the observed time. */
interface Droughts extends Partial<Omit<Verdict, "met" | "lateMs">> {
  readonly droughts: number;
  readonly droughtShare: number;
  readonly lateShare?: number;
  readonly met?: boolean | null;
}

export interface Replenishment extends Droughts {
  readonly measure: Measure["name"];
  readonly unit: string;
  readonly threshold: number;
  /** In currency, if the threshold is in ticks. */
  readonly tick?: number;
  /** What each side must hold within the threshold, in the rules' currency, if any size is asked. */
  readonly minSize?: number;
  readonly thresholdFrom: "fixed" | "history" | "same-days";
  readonly leastTargets: ReturnType<typeof leastTargets>;
}

export interface DayReport extends Partial<DayLiquidity>, Partial<Droughts> {
  readonly dataset?: string;
  /** The share of the trading hours. */
  readonly observed: number;
  readonly presenceByClock?: number;
  readonly presenceByActivity?: number;
  readonly replenishmentMet?: boolean | null;
}

export interface ObligationsReport {
  /** Of all the duties over all the days. */
  readonly met?: boolean | null;
  readonly liquidity?: Liquidity;
  readonly quoting?: Quoting;
  /** Absent where the threshold would be infinite. */
  readonly replenishment?: Replenishment;
  readonly days: readonly DayReport[];
  readonly breaches: readonly LateDrought[];
  /** What the notes and the recommendation must know. */
  readonly caveats: Readonly<Record<"areTargetsRounded" | "isWindowObserved" | "isTickInDoubt", boolean>> & {
    readonly needsRate?: boolean;
  };
}

function classNamed(name: string, { rules: { classes } }: CheckOptions): LiquidityClass {
  const found = classes.find((each) => each.name === name);
  if (found) return found;
  const names = classes.map((each) => each.name).join(", ");
  throw new InputError(`The rules have the classes ${names}. Name one.`, { field: "class" });
}

const totalOf = (days: readonly CheckedDay[], name: "observedMs" | "windowMs"): number =>
  sum(days.map((day) => day[name]));

const isWindowObserved = (days: readonly CheckedDay[], { minObserved }: CheckOptions): boolean =>
  isObserved({ observedMs: totalOf(days, "observedMs"), owedMs: totalOf(days, "windowMs") }, minObserved);

function droughtsOf(days: readonly CheckedDay[], lengths: Lengths, options: CheckOptions): Droughts {
  const { withinMs, judgesShares, maxLateShare, maxDroughtShare } = options;
  const observedMs = totalOf(days, "observedMs");
  const { droughts, totalMs } = totalsOf(lengths);
  const droughtShare = totalMs / observedMs;
  if (withinMs === undefined) return { droughts, droughtShare };
  const { share, timeShare } = judgesShares ? options : { share: 0, timeShare: 0 };
  const { lateMs, met, ...counts } = judge(lengths, {
    withinMs,
    share,
    timeShare,
    maxLateMs: maxLateShare * observedMs,
  });
  const verdict = isWindowObserved(days, options) ? met && atMost(droughtShare, maxDroughtShare) : null;
  return { ...counts, droughtShare, lateShare: lateMs / observedMs, met: verdict };
}

/** The verdict on every duty that was checked. A sponsor owes its quotes even when no class says which. */
function metOver(
  days: readonly CheckedDay[],
  droughts: Droughts | undefined,
  { liquidityClass, hasSponsor }: Duties & { hasSponsor: boolean },
  options: CheckOptions,
): boolean | null | undefined {
  const quoting = (["byClock", "byActivity"] as const).map((by) => sharesOf(days, by, options));
  const presence = quoting.filter((shares) => !Number.isNaN(shares.presence)).map(({ met }) => met);
  const verdicts = [
    ...(liquidityClass ? presence : hasSponsor ? [null] : []),
    ...(droughts?.met === undefined ? [] : [droughts.met]),
  ];
  if (verdicts.length === 0) return undefined;
  return days.some((day) => isObserved(day, options.minObserved)) ? allMet(verdicts) : null;
}

/** The checked days so far. */
interface Checked {
  readonly days: CheckedDay[];
  readonly rows: DayReport[];
  readonly lengths: Lengths;
  readonly breaches: LateDrought[];
}

/** Each checked day's liquidity, and that of the days which set the class. */
export type Measured = Readonly<Record<"own" | "basis", readonly DayLiquidity[]>>;

export async function measurePeriod(
  { days, history }: Period,
  options: CheckOptions,
  context: PassContext,
): Promise<Measured> {
  const { info, isSponsorAlone } = days[0];
  const liquidityOf = (some: readonly JudgedDay[]): Promise<DayLiquidity[]> =>
    eachDay(info.content === "series" ? [] : some, context, (day) => measureLiquidity(day, options, context));
  const own = await liquidityOf(isSponsorAlone ? [] : days);
  const earlier = await liquidityOf(history);
  return { own, basis: earlier.length > 0 ? earlier : own };
}

/** The asset's liquidity, and the class whose duties are checked, if they can be. */
export function classOver({ days }: Period, { basis }: Measured, options: CheckOptions) {
  const liquidity = basis.length > 0 ? classify(basis, options.rules) : undefined;
  const className = options.class ?? liquidity?.class;
  const named = className ? classNamed(className, options) : undefined;
  const hasSponsor = days[0].sponsor !== undefined;
  const liquidityClass = hasSponsor || days.every((day) => day.info.details.includes("sizes")) ? named : undefined;
  // Without a class no size is asked of the book, and of a sponsor the least that any class asks.
  const unclassed = hasSponsor ? Math.min(...options.rules.classes.map((each) => each.minQuoteSize)) : 0;
  const minSize = liquidityClass?.minQuoteSize ?? unclassed;
  // The book is judged by the paper's droughts. A sponsor answers for those of the minimum size, so a target is set on them.
  const judgesBook = !hasSponsor && options.withinMs !== undefined;
  return { liquidity, liquidityClass, hasSponsor, minSize, droughtSize: judgesBook ? 0 : minSize };
}

export async function checkPeriod(
  period: Period,
  measured: Measured,
  threshold: Threshold,
  options: CheckOptions,
  context: PassContext & TedContext,
): Promise<ObligationsReport> {
  const { days, history } = period;
  const { liquidity, liquidityClass, hasSponsor, minSize, droughtSize } = classOver(period, measured, options);
  const duties = {
    liquidityClass,
    hasSponsor,
    minSize,
    droughtSize,
    threshold: Number.isFinite(threshold.value) ? threshold : undefined,
  };

  const release = await context.reserve(2 * LENGTHS_BYTES);
  const none: Checked = { days: [], rows: [], lengths: noLengths(options.withinMs), breaches: [] };
  const checked = await rememberedFold(context, days, none, async (before, day): Promise<Checked> => {
    const { figures, lengths, breaches } = await checkDay(day, duties, options, context);
    const droughts = duties.threshold && droughtsOf([figures], lengths, options);
    const row: DayReport = {
      observed: figures.observedMs / figures.owedMs,
      presenceByClock: liquidityClass && figures.byClock.valid,
      presenceByActivity: liquidityClass && figures.byActivity.valid,
      ...droughts,
      replenishmentMet: droughts?.met,
      met: metOver([figures], droughts, duties, options),
    };
    addLengths(before.lengths, lengths);
    return {
      days: [...before.days, figures],
      rows: [...before.rows, row],
      lengths: before.lengths,
      breaches: longest([...before.breaches, ...breaches], options.maxBreaches),
    };
  });
  release();

  // One day's book is judged over the hours that its file covers. A sponsor owes whole days, and so does a period.
  const judged =
    days.length === 1 && !hasSponsor ? checked.days.map((day) => ({ ...day, owedMs: day.windowMs })) : checked.days;
  const { name: measure, unit } = measureOf(days[0].info, options);
  const { share, timeShare, maxLateShare } = options;
  const maxLateMs = maxLateShare * totalOf(checked.days, "observedMs");
  const replenishment: Replenishment | undefined = duties.threshold && {
    measure,
    unit,
    threshold: threshold.value,
    tick: threshold.tick,
    minSize: droughtSize || undefined,
    thresholdFrom: options.threshold !== undefined ? "fixed" : history.length > 0 ? "history" : "same-days",
    ...droughtsOf(checked.days, checked.lengths, options),
    leastTargets: leastTargets(checked.lengths, { share, timeShare, maxLateMs }),
  };
  return {
    met: metOver(judged, replenishment, duties, options),
    liquidity,
    quoting: liquidityClass && {
      of: hasSponsor ? "sponsor" : "book",
      class: liquidityClass.name,
      byClock: sharesOf(judged, "byClock", options),
      byActivity: sharesOf(judged, "byActivity", options),
    },
    replenishment,
    days: days.map(({ dataset, date }, at) => ({ dataset, date, ...measured.own[at], ...checked.rows[at] })),
    breaches: checked.breaches,
    caveats: {
      areTargetsRounded: checked.lengths.isRounded,
      isWindowObserved: isWindowObserved(checked.days, options),
      isTickInDoubt: threshold.tick !== undefined && checked.days.every((day) => day.isTickInDoubt),
    },
  };
}
