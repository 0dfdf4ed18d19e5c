/** The options and files of every operation that reads market data. Spread the shapes into a strict object. */
import * as z from "zod";
import { roles } from "../../shared/market/feeds/options.ts";
import { measureNames } from "../../shared/market/measures.ts";
import { MOST_LEVELS } from "../../shared/market/tape/tape.ts";
import { timeUnits } from "../../shared/table/times.ts";
import type { FileSpec } from "../http/operation.ts";

const MOST_THRESHOLDS = 10;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

const name = z.union([z.string().min(1).max(100), z.int()]);
const moment = z.union([z.string().min(1).max(60), z.number()]);
const columnMap = z.partialRecord(z.enum(roles), z.union([z.string().min(1).max(200), z.int().min(1)])).optional();
const scale = z.number().min(1e-12).max(1e12);

/** How a file is read into a tape. */
export const feedOptions = {
  tick: scale.optional().describe("The price step in currency, such as 0.01. By default the grid of the book's prices"),
  date: z.iso.date().optional().describe("The day to take from a file of several, or the day of one without dates"),
  timeZone: z
    .string()
    .max(60)
    .refine(isTimeZone, "Not a time zone. Give a name such as America/New_York or UTC")
    .optional()
    .describe("The zone of `start`, `end` and `date`, and of the file's times if they name none"),
  venue: name
    .optional()
    .describe("The venue to take from a file of several, such as N in TAQ, or `all` for their best quote"),
  symbol: name.optional().describe("The symbol to take from a file of several"),
  participant: name.optional().describe("The firm to take from a file of several firms' quotes or orders"),
  timeUnit: z.enum(timeUnits).optional().describe("Of times that are plain numbers. By default their size tells"),
  dateOrder: z.enum(["day-first", "month-first"]).optional().describe("How to read a date such as 02/01/2018"),
  priceScale: scale.optional().describe("The file's prices are divided by this: 10,000 for LOBSTER, else mostly 1"),
  lotSize: scale
    .optional()
    .describe("The file's sizes are multiplied by this: 100 for round lots, 1e-8 for satoshis, else 1"),
  blanks: z
    .enum(["empty", "unchanged"])
    .optional()
    .describe(
      "What a blank price says of its side of a quote. By default `empty`, unless the sides are blank by turns",
    ),
  signed: z
    .boolean()
    .optional()
    .describe("Whether 0 and -1 are prices, and not marks of an empty side. By default, if a price is below zero"),
  pauses: z
    .boolean()
    .optional()
    .describe(
      "A silence far beyond the feed's own gaps is unobserved time. False lets the last quote stand through it",
    ),
  columns: columnMap.describe(
    'The name, or position from 1, of each column that is not recognised: `{"time": "stamp", "ask": 3}`',
  ),
  tradeColumns: columnMap.describe("The same for the file of `trades`"),
};

const HOURS = "A time of day or a full timestamp. By default, where the feed tells its market, continuous trading's";

export const windowOptions = {
  start: moment.optional().describe(`${HOURS} start: 09:31 in New York, or CME's open. Otherwise the first row`),
  end: moment.optional().describe(`${HOURS} end: 15:59 in New York, or CME's close. Otherwise the last row`),
};

const measureOptions = {
  measure: z
    .enum(measureNames)
    .optional()
    .describe("`spread` (in ticks) by default. A ready series is the measure that its column names, or else `value`"),
  worse: z
    .enum(["higher", "lower"])
    .optional()
    .describe("Which way a ready series is less liquid; `higher` but for depth"),
  levels: z
    .int()
    .min(1)
    .max(MOST_LEVELS)
    .default(5)
    .describe("The best levels a side that depth and the covariates cover"),
  cash: z.number().min(1e-9).max(1e15).default(25_000).describe("The amount that XLM buys and sells, in currency"),
};

const quantile = z.number().gt(0).lt(1);
const threshold = z.number().min(-1e18).max(1e18);
const QUANTILE = "The threshold is the level that the measure is at or better than for this share of the time";
const THRESHOLD = "A fixed threshold in the measure's unit, in place of `quantile`";

export const thresholdOptions = {
  quantile: quantile.optional().describe(`${QUANTILE}; 0.5 by default`),
  threshold: threshold.optional().describe(THRESHOLD),
};

const oneOrSeveral = (one: z.ZodNumber) => z.union([one, z.array(one).min(1).max(MOST_THRESHOLDS)]).optional();

export const severalThresholdOptions = {
  quantile: oneOrSeveral(quantile).describe(`${QUANTILE}; 0.5 by default. A list gives the episodes for each`),
  threshold: oneOrSeveral(threshold).describe(`${THRESHOLD}, or a list of them`),
};

/** For `.refine(...oneKindOfThreshold)`. */
export const oneKindOfThreshold: [
  (options: { quantile?: unknown; threshold?: unknown }) => boolean,
  z.core.$ZodCustomParams,
] = [
  (options) => options.quantile === undefined || options.threshold === undefined,
  { path: ["threshold"], error: "Give quantile or threshold, not both" },
];

const lagOptions = {
  lags: z.int().min(0).max(60).default(5).describe("d of Eq. 17: the past values in each lagged covariate; 0 for none"),
  lagSeconds: z.number().min(1e-6).max(600).default(1).describe("Δ of Eq. 17: the time between them"),
  lagWeight: z.number().gt(0).max(1).default(0.75).describe("w of Eq. 17: the n-th past value has the weight w^n"),
};

export const flickerOptions = {
  holdMs: z.number().min(0).max(1e8).default(0).describe("A recovery shorter than this does not end a drought"),
  minMs: z.number().min(0).max(1e8).default(0).describe("A drought shorter than this is left out"),
};

/** From a tape to episodes over one threshold. */
export const tedOptions = { ...measureOptions, ...thresholdOptions, ...windowOptions, ...lagOptions };

export const marketFiles = {
  messages: { description: "LOBSTER's message file, or its zip of both files. Any file may be gzip or Zstandard" },
  orderbook: { description: "LOBSTER's order book file" },
  data: { description: "A ready series: a time and one measure", table: true },
  snapshots: {
    description: "Snapshots that are kept apart from the level updates, as Binance's are. They go first",
    table: true,
  },
  orders: { description: "Order by order: Databento MBO, or events as Bitstamp gives them", table: true },
  quotes: {
    description: "Best quotes, levels or level updates: TAQ, Tardis, Databento MBP, or any such table",
    table: true,
  },
  trades: {
    description: "Trades beside `quotes`: a time, a price, a size and perhaps the aggressor's side",
    table: true,
  },
} satisfies Record<string, FileSpec>;
