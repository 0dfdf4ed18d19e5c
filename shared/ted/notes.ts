/** What a reader of an analysis should know beside its numbers. */

import { Clock, MS, SECOND } from "../market/clock.ts";
import { columnInDoubt } from "../market/feeds/venue-signs.ts";
import { pausesOf } from "../market/pauses.ts";
import { marketOf } from "../market/sessions.ts";
import { ASK, type TapeInfo } from "../market/tape/tape.ts";
import { FEW_ROWS } from "../market/tape/tick.ts";
import { info, type Note, notesAmong, warning } from "../notes.ts";
import { significant } from "../numerics/rounding.ts";
import { brief, percent } from "../spelling.ts";
import { shortened } from "../table/columns.ts";
import type { Analysis, ThresholdResult } from "./analyse.ts";
import { RUN_LENGTH } from "./gathering.ts";
import { type TedOptions, type TedScan, wanted } from "./scan.ts";
import type { Capacity } from "./threshold.ts";

type DayOptions = TedOptions & { readonly tick?: number };
type Findings = Omit<Analysis, "scan">;

const seconds = (nanos: number): string => `${brief(nanos / SECOND)} s`;

/** Rounded down to three digits, so that the amount that is advised does fit. */
function roundedDown(cash: number): number {
  const step = 10 ** (Math.floor(Math.log10(cash)) - 2);
  return significant(Math.floor(cash / step) * step, 3);
}

function whyInfinite(capacity: readonly Capacity[] | undefined, { cash }: TedOptions): string {
  const [enough, safe] = capacity?.filter((each) => each.cash > 0) ?? [];
  if (!enough) return "the book is one-sided for too much of the time. Lower quantile, or give threshold";
  const takes = (each: Capacity): string => `cash=${roundedDown(each.cash)} for ${percent(each.share)} of the time`;
  const more = safe ? `, and ${takes(safe)}` : "";
  return `the levels that the feed shows are too thin for cash=${cash}. They can take ${takes(enough)}, which gives a threshold${more}`;
}

/** A quantile rests on the droughts beyond it, and needs about this many. */
const FEW_BEYOND = 5;

function figureNotes({ threshold, summary, episodes }: ThresholdResult): Note[] {
  const { droughts, quantiles, unseenStarts, censored, tooShort, longestMs, maxMs } = summary;
  const over = `over the threshold ${threshold}`;
  const unknown = (["byCountMs", "byTimeMs"] as const).flatMap((name) => {
    const levels = quantiles.flatMap((row) => (Number.isNaN(row[name]) ? row.quantile : []));
    return levels.length > 0 ? `${name} at ${levels.join(", ")}` : [];
  });
  const thin = quantiles.flatMap(({ quantile }) => (droughts * (1 - quantile) < FEW_BEYOND - 1e-9 ? quantile : []));
  const longest = `The longest drought ${over} was not seen whole: it lasted at least ${seconds(longestMs * MS)}.`;
  const partial = `${unseenStarts} under way when first seen, ${summary.interrupted} cut by a crossing or pause, and ${summary.openAtEnd} open at the end`;
  return notesAmong(
    summary.episodes === censored &&
      warning("no-completed-episode", `No episode ${over} is seen from start to end, so no quantile is known.`),
    longestMs > maxMs &&
      (unknown.length > 0
        ? warning(
            "unknown-quantiles",
            `${longest} A quantile beyond the longest whole one, of ${seconds(maxMs * MS)}, cannot be known and is null: ${unknown.join(" and ")}.`,
          )
        : info("longest-censored", longest)),
    summary.episodes > censored &&
      thin.length > 0 &&
      warning(
        "few-droughts",
        `Droughts ${over}: ${droughts}. That is too few to trust the quantiles at ${thin.join(", ")}.`,
      ),
    unseenStarts + censored > 0 &&
      info(
        "censored-droughts",
        `Droughts ${over} that count as lasting at least as long as they were seen: ${partial}.`,
      ),
    tooShort > 0 && info("short-droughts", `Droughts ${over} that are shorter than minMs, and left out: ${tooShort}.`),
    episodes.rowCount < summary.episodes &&
      info(
        "sampled-episodes",
        `The summary is of every drought. The rest is of ${episodes.rowCount} of the ${summary.episodes} episodes, taken evenly in runs of ${RUN_LENGTH} neighbours.`,
      ),
  );
}

export function thresholdNotes({ results, capacity }: Findings, options: TedOptions): Note[] {
  return results.flatMap((result) => {
    if (Number.isFinite(result.threshold)) return figureNotes(result);
    const fact = `The threshold at the quantile ${result.quantile} is infinite, so it is null and nothing exceeds it`;
    return warning("infinite-threshold", `${fact}: ${whyInfinite(capacity, options)}.`);
  });
}

export function covariateNotes(
  { covariates }: Findings,
  feed: TapeInfo,
  options: TedOptions,
  hasIndex: boolean,
): Note[] {
  if (covariates.length === 0) return [];
  const absent = wanted(options).filter((name) => !covariates.includes(name));
  const undefinedAt = "before five episodes have ended, or on an empty side";
  const estimates = "counts and ages of orders are estimates, and mostly low";
  return notesAmong(
    info("null-covariates", `A covariate is null where it is undefined: ${undefinedAt}.`),
    absent.length > 0 &&
      options.lags > 0 &&
      info("absent-covariates", `This feed cannot give the covariates ${absent.join(", ")}.`),
    !hasIndex &&
      covariates.includes("indact") &&
      info("no-index", "No index feed was sent, so indact counts the stock's own messages."),
    feed.content === "levels" &&
      feed.details.includes("orderIds") &&
      info("unseen-orders", `The feed does not show every order, so ${estimates}.`),
  );
}

/** A moment's crossing is usual. Past this share of the window, the time left out may change the figures. */
const MUCH_UNOBSERVED = 0.01;

function hoursNotes({ window, judged }: TedScan, feed: TapeInfo, { start, end }: DayOptions): Note[] {
  const clock = new Clock(feed);
  const isCut = (start === undefined && window.start > feed.first) || (end === undefined && window.end < feed.last);
  const hours = (): string => `${clock.timeOfDay(window.start)} to ${clock.timeOfDay(window.end)}`;
  const zone = feed.timeZone ?? (feed.clock === "utc" ? "UTC" : "the file's time");
  const wait = judged.start - window.start;
  return notesAmong(
    isCut &&
      info(
        "trading-hours",
        `The window keeps to the continuous trading of ${marketOf(feed)?.name}: ${hours()} in ${zone}. Set start and end for other hours.`,
      ),
    wait > 0 &&
      info(
        "book-filling",
        `The book of orders starts empty, and is not judged for the ${seconds(wait)} that it takes to fill.`,
      ),
  );
}

function evictionNote({ count, named }: TedScan["progress"]["evictions"], feed: TapeInfo): Note {
  const clock = new Clock(feed);
  const orders = named.map(({ id, side, price, time }) => {
    const quote = `${side === ASK ? "an ask" : "a bid"} at ${significant(price * feed.tick, 12)}`;
    return `order ${id} (${quote}, at ${clock.timeOfDay(time)})`;
  });
  const list = `${orders.join(", ")}${count > named.length ? ` and ${count - named.length} more` : ""}`;
  return warning(
    "evicted-orders",
    `The feed seems to have lost the deletion of orders that kept the book crossed, so they were evicted: ${list}.`,
  );
}

const lostLevelsNote = ({ format, lostLevels }: TapeInfo): Note =>
  format === "level-updates"
    ? warning("evicted-levels", `Levels that kept the book crossed, and were taken for lost deletions: ${lostLevels}.`)
    : warning(
        "stale-quotes",
        `Venues' quotes that another venue's newer quote had reached, and were dropped as stale: ${lostLevels}. If they are many, the file lacks rows and the spread is too narrow, so choose one venue.`,
      );

function pauseNotes({ start, end }: TedScan["judged"], feed: TapeInfo): Note[] {
  const clock = new Clock(feed);
  const spans = pausesOf(feed)
    .filter(({ from, to }) => to > start && from < end)
    .map(({ lastRow, to }) => `from ${clock.timeOfDay(lastRow)} to ${clock.timeOfDay(to)}`);
  const fact = `The feed is silent ${spans.join(" and ")}, far beyond its other gaps, so that time is unobserved.`;
  return notesAmong(
    spans.length > 0 && warning("feed-pauses", `${fact} If the quote stood, read the file with pauses=false.`),
  );
}

export function feedNotes(scan: TedScan, feed: TapeInfo, options: DayOptions): Note[] {
  const { progress, judged: window } = scan;
  const { tick, rows, levels = Infinity, lateRows = 0, gaps = 0, lostLevels = 0 } = feed;
  const unobserved = window.end - window.start - progress.observed;
  const noteOnGaps = unobserved > MUCH_UNOBSERVED * (window.end - window.start) ? warning : info;
  const cause = feed.content === "series" ? "The series has no value" : "The book is crossed, halted or not yet known";
  const isTickInDoubt = options.tick === undefined && rows < FEW_ROWS && !Number.isInteger(Math.log10(tick));
  const doubtful = columnInDoubt(feed);
  const shown = `${levels} ${levels === 1 ? "level" : "levels"}`;
  return notesAmong(
    ...hoursNotes(scan, feed, options),
    ...pauseNotes(window, feed),
    progress.evictions.count > 0 && evictionNote(progress.evictions, feed),
    gaps > 0 &&
      warning(
        "sequence-gaps",
        `Gaps where the feed lost messages, each unobserved until the book is given again: ${gaps}.`,
      ),
    doubtful !== undefined &&
      warning(
        "one-book-in-doubt",
        `The rows are read as one book, though both sides mostly change where the column "${shortened(doubtful)}" does. ` +
          "If it tells venues apart, name it in columns.venue.",
      ),
    lostLevels > 0 && lostLevelsNote(feed),
    isTickInDoubt &&
      warning("tick-in-doubt", `The tick is taken to be ${tick}, from few prices. Give tick if it is another.`),
    levels < options.levels &&
      info("few-levels", `The feed shows ${shown} a side, so depth and the covariates cover no more.`),
    unobserved > 0 &&
      noteOnGaps("unobserved-time", `${cause} for ${unobserved / MS} ms of the window, which is left out.`),
    progress.strays > 0 &&
      info("stray-messages", `Messages about an order that was not on the book: ${progress.strays}.`),
    lateRows > 0 && info("late-rows", `Rows that were stamped before the row above, and given its time: ${lateRows}.`),
  );
}

export const notesOn = (analysis: Analysis, feed: TapeInfo, options: DayOptions, hasIndex: boolean): Note[] => [
  ...thresholdNotes(analysis, options),
  ...feedNotes(analysis.scan, feed, options),
  ...covariateNotes(analysis, feed, options, hasIndex),
];
