/** What /v1/ted and /v1/resilience share: from a call's files to episodes, and the description of the day. */

import * as z from "zod";
import { Clock, dateOf } from "../../../shared/market/clock.ts";
import type { FeedOptions } from "../../../shared/market/feeds/options.ts";
import { takingIndex } from "../../../shared/market/feeds/read.ts";
import { measureNames } from "../../../shared/market/measures.ts";
import { feedFormats, type MemoryTape, type TapeInfo } from "../../../shared/market/tape/tape.ts";
import { timeUnits } from "../../../shared/table/times.ts";
import { type Analysis, analyse } from "../../../shared/ted/analyse.ts";
import { extendedCovariates } from "../../../shared/ted/covariates.ts";
import type { GatheringOptions } from "../../../shared/ted/gathering.ts";
import { notesOn } from "../../../shared/ted/notes.ts";
import type { TedOptions } from "../../../shared/ted/scan.ts";
import { timelineTable } from "../../../shared/ted/timeline.ts";
import { datasetOption } from "../../datasets/option.ts";
import { dayOf } from "../../datasets/stored.ts";
import type { Answer, Call, FileSpec } from "../../http/operation.ts";
import { noteFields } from "../../schemas/answers.ts";
import { feedOptions, marketFiles } from "../../schemas/market.ts";

export const tedFiles = {
  ...marketFiles,
  index: { description: "LOBSTER messages or orders of the index's stocks, which `indact` counts", repeats: true },
} satisfies Record<string, FileSpec>;

export const dayOptions = {
  profile: z.boolean().default(false).describe("Add the time-of-day profile of Fig. 1, in about 100 spans"),
  path: z.boolean().default(false).describe("Add the day's measure in about 1,000 spans, with its peaks kept"),
  ...feedOptions,
  ...datasetOption,
};

export const Stamp = z
  .string()
  .describe(
    "Nanoseconds since 1970, or since the file's midnight if its clock is local and no `timeZone` ties it down",
  );

const completed = (what: string) => z.number().nullable().describe(`${what} of the completed episodes`);

export const EpisodeSummary = z
  .object({
    droughts: z.int().describe("Every drought seen, whole or not: `episodes` and `unseenStarts`"),
    quantiles: z
      .array(
        z.object({
          quantile: z.number(),
          byCountMs: z.number().nullable().describe("This share of the droughts lasted at most so long"),
          byTimeMs: z
            .number()
            .nullable()
            .describe("This share of the time in droughts was in those of at most this length"),
        }),
      )
      .describe("Kaplan–Meier's, over every drought. Null, with a warning, beyond the longest one that was seen whole"),
    longestMs: z.number().nullable().describe("Over every drought, for as long as it was seen"),
    episodes: z.int().describe("The droughts whose start was seen, censored ones included"),
    censored: z.int(),
    openAtEnd: z.int().describe("Censored by the end of the window"),
    interrupted: z.int().describe("Censored by a halt, or a crossing of 250 ms or more"),
    unseenStarts: z.int().describe("Droughts under way when first seen. They count as censored, and are no episodes"),
    tooShort: z.int().describe("Droughts shorter than `minMs`, which count in nothing else"),
    instantaneous: z.int().describe("Droughts that opened and closed at one timestamp, which count in nothing else"),
    medianMs: completed("The median"),
    meanMs: completed("The mean"),
    p90Ms: completed("The 90th percentile"),
    p99Ms: completed("The 99th percentile"),
    minMs: completed("The shortest"),
    maxMs: completed("The longest"),
    underOneMs: z.int().describe("Completed episodes shorter than a millisecond"),
    observedMs: z
      .number()
      .describe("The window, less the time that the book was crossed or halted, or the feed paused"),
    exceedanceMs: z.number().describe("The time spent beyond the threshold"),
  })
  .meta({ id: "EpisodeSummary" });

export const FeedDescription = z
  .object({
    format: z.enum(feedFormats),
    rows: z.int().describe("The rows that were kept, without any trades beside quotes"),
    trades: z.int().optional().describe("The trades that were put among the quotes"),
    levels: z.int().optional().describe("The levels a side that the feed shows; absent if it gives the whole book"),
    tick: z.number().optional().describe("In currency"),
    clock: z.enum(["utc", "local"]),
    date: z.string().optional(),
    symbol: z.string().optional(),
    venue: z.string().optional(),
    timeUnit: z.enum(timeUnits).optional(),
    priceScale: z.number().optional(),
    lotSize: z.number().optional(),
    columns: z.record(z.string(), z.string()).optional().describe("The file's column for each role"),
  })
  .meta({ id: "Feed", description: "How the files were read" });

/** Parsing keeps only the fields that an answer shows. */
export const describeFeed = (info: TapeInfo): z.output<typeof FeedDescription> =>
  FeedDescription.parse({
    ...info,
    rows: info.rows - (info.trades ?? 0),
    tick: info.content === "series" ? undefined : info.tick,
    date: dateOf(info),
  });

const share = (of: string) => z.number().nullable().describe(`The share of the observed time that ${of}`);

const Span = z
  .object({
    start: Stamp,
    timeOfDay: z.string().describe("The span's start on the wall clock; hours run on past 24"),
    seconds: z.number().describe("The same, in seconds after midnight"),
    observedMs: z.number(),
    mean: z.number().nullable().describe("The time-weighted mean of the measure while it is finite"),
    low: z.number().nullable().describe("Its lowest finite value"),
    high: z.number().nullable().describe("Its highest finite value"),
    infiniteShare: share("the book is one-sided or too thin"),
    exceedanceShare: share("the measure is beyond the threshold"),
    worstQuintileShare: share("the measure is in the day's worst fifth, as Fig. 1 shades it"),
  })
  .meta({ id: "MeasureSpan" });

export const Threshold = z.number().nullable().describe("c, in the measure's unit; null if it is infinite");

export const dayFields = {
  threshold: Threshold,
  measure: z.enum(measureNames),
  unit: z.string().describe("Of the measure and the threshold"),
  summary: EpisodeSummary,
  covariates: z.array(z.enum(extendedCovariates)),
  feed: FeedDescription,
  window: z.object({ start: Stamp, end: Stamp }),
  profile: z.array(Span).optional(),
  path: z.array(Span).optional(),
  ...noteFields,
};

export const echoed = <Shape extends z.ZodRawShape>({ shape }: { shape: Shape }): z.ZodObject<Shape> =>
  z.object(shape).describe("The options, with those that were inferred filled in");

export type DayFields<Options> = Answer<z.output<z.ZodObject<typeof dayFields>>> & { readonly options: Options };

export async function analyseDay<Options extends FeedOptions & TedOptions>(
  call: Call<Options>,
  needs: Pick<GatheringOptions, "covariates" | "sampleSize"> = {},
): Promise<{ analysis: Analysis; info: TapeInfo; day: DayFields<Options> }> {
  const options = { ...call.options, ...needs, ...(call.format === "svg" && { profile: true, path: true }) };
  const index: MemoryTape[] = [];
  const tape = await dayOf(call, takingIndex(call.uploads, options, call, index));
  const analysis = await analyse(tape, options, call, index);
  for (const each of [tape, ...index]) each.discard?.();
  const { info } = tape;
  const { measure, judged: window, progress } = analysis.scan;
  const { profile, path } = progress.timelines;
  const clock = new Clock(info);
  const feed = describeFeed(info);
  const inferred = {
    measure: measure.name,
    quantile: options.quantile ?? analysis.results[0].quantile,
    tick: feed.tick,
    start: clock.timeOfDay(window.start),
    end: clock.timeOfDay(window.end),
  };
  const day = {
    threshold: analysis.results[0].threshold,
    measure: measure.name,
    unit: measure.unit,
    summary: analysis.results[0].summary,
    covariates: analysis.covariates,
    feed,
    window: { start: clock.stamp(window.start), end: clock.stamp(window.end) },
    options: { ...call.options, ...inferred },
    notes: notesOn(analysis, info, options, index.length > 0),
    profile: profile && timelineTable(profile, clock, measure.sign),
    path: path && timelineTable(path, clock, measure.sign),
  };
  return { analysis, info, day };
}
