/** The level past which a check counts a drought. */
import { InputError } from "../../errors.ts";
import { measureOf } from "../../market/measures.ts";
import { runPass } from "../../market/pass.ts";
import type { TapeInfo } from "../../market/tape/tape.ts";
import type { TedContext } from "../analyse.ts";
import type { ScanState } from "../scan.ts";
import type { CheckOptions } from "./check.ts";
import { type Threshold, thresholdOn } from "./day.ts";
import { eachDay, type Period } from "./period.ts";
import { SizedScan, type Sizing } from "./sized.ts";

/**
 * The fixed threshold, or else the middle one of the days' own: the stricter of the middle two. A target is never
 * judged at the same days' own threshold, which widens as the quoting gets worse.
 */
export async function thresholdOf(
  { days, history }: Period,
  options: CheckOptions & Sizing,
  context: TedContext,
): Promise<Threshold> {
  // A tick is inferred from a day's prices, and the finest of them is the likeliest to be the market's own.
  const { info } = [...days, ...history].reduce((finest, day) => (day.info.tick < finest.info.tick ? day : finest));
  const { name, sign } = measureOf(info, options);
  const levelOn = ({ content, tick }: TapeInfo, value: number): Threshold => ({
    value,
    tick: name === "spread" && content !== "series" ? tick : undefined,
  });
  if (options.threshold !== undefined) return levelOn(info, options.threshold);
  const isJudged = options.withinMs !== undefined;
  if (isJudged && history.length === 0) {
    throw new InputError(
      "A target needs a threshold that the checked days cannot move, and their own median widens when quoting gets " +
        "worse. Give threshold, or earlier days as history.",
      { field: "threshold" },
    );
  }
  const own = await eachDay(history.length > 0 ? history : days, context, async (day) => {
    const tape = await day.open();
    const scanOf = (saved?: ScanState): SizedScan =>
      new SizedScan(day.info, { ...options, covariates: false }, context.limits.market, saved);
    let scan = scanOf();
    while (scan.progress.pass === "thresholds")
      scan = await runPass(tape, (saved?: ScanState) => (saved ? scanOf(saved) : scan), context);
    return thresholdOn(info, levelOn(day.info, scan.progress.runs[0].threshold));
  });
  const middle = Float64Array.from(own).sort()[(own.length - 1) >> 1];
  if (isJudged && !Number.isFinite(middle)) {
    const fault =
      "The earlier days' book was one-sided or under the minimum size so often that their threshold is infinite.";
    throw new InputError(`${fault} Lower quantile, or give threshold.`, { field: "quantile" });
  }
  return levelOn(info, sign * middle);
}
