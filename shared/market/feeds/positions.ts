/** The roles of columns whose names tell nothing, where the first rows leave no doubt. */
import { parseCell } from "../../table/numerals.ts";
import type { Heading } from "../../table/source.ts";
import type { FeedOptions, Role } from "./options.ts";

/** A bid and its ask lie within this share of each other, and no other two columns do. */
const WIDEST_SPREAD = 0.1;
/** A count since 1970 is larger, in any unit. */
const EPOCH = 1e9;
const MOST_COLUMNS = 16;

const DATE = /^(\d{1,4}[-./]\d\d?[-./]\d{1,4}|(19|20)\d\d[01]\d[0-3]\d)$/;
const TIME = /\d:\d\d|^\d{8}[ T]\d{6}/;

const sole = <T>(candidates: readonly T[]): T | undefined => (candidates.length === 1 ? candidates[0] : undefined);
const shareOf = (values: readonly number[], holds: (value: number, row: number) => boolean): number =>
  values.filter(holds).length / values.length;

export function isSpread(bids: readonly number[], asks: readonly number[]): boolean {
  const isNear = (bid: number, row: number): boolean => asks[row] >= bid && asks[row] - bid < WIDEST_SPREAD * bid;
  return shareOf(bids, isNear) > 0.9 && shareOf(bids, (bid, row) => asks[row] > bid) > 0.5;
}

const rises = (values: readonly number[]): boolean =>
  values.every((value, row) => value >= (values[row - 1] ?? 0)) &&
  (values[0] < values[values.length - 1] || values[0] > EPOCH);

export function rolesByData({ sample, width, decimalComma }: Heading): Partial<Record<Role, number>> {
  if (width > MOST_COLUMNS) return {};
  const all = Array.from({ length: width }, (_, column) => column);
  const spelt = (pattern: RegExp): number[] => all.filter((j) => sample.every((row) => pattern.test(row[j] ?? "")));
  const values = all.map((j) => sample.map((row) => parseCell(row[j] ?? "", decimalComma) ?? Number.NaN));
  const [clocks, dates] = [spelt(TIME), spelt(DATE)];
  const counts = all.filter((j) => !clocks.includes(j) && !dates.includes(j));
  // Two clocks lie close together too, but they rise at every row.
  const prices = counts.filter((j) => !(rises(values[j]) && values[j][0] > EPOCH));
  const pairs = prices.flatMap((bid) =>
    prices.filter((ask) => isSpread(values[bid], values[ask])).map((ask) => [bid, ask]),
  );
  const [bid, ask] = sole(pairs) ?? [];
  const time = sole(clocks.length > 0 ? clocks : counts.filter((j) => j !== bid && j !== ask && rises(values[j])));
  const isSize = (j: number): boolean => j !== time && counts.includes(j) && values[j].every((size) => size > 0);
  const hasSizes = ask === bid + 2 && isSize(bid + 1) && isSize(ask + 1) && !isSize(bid - 1);
  return {
    time,
    date: sole(dates),
    symbol: sole(spelt(/^(?!true$|false$)\p{L}[^:]+$/iu)),
    bid,
    ask,
    ...(hasSizes && { bidSize: bid + 1, askSize: ask + 1 }),
  };
}

/** LEAN's ticks count milliseconds from the midnight of the date in their file's name: 20140501_eurusd_tick_quote.csv. */
const LEAN_NAME = /(?:^|\/)(\d{4})(\d\d)(\d\d)_(?:[^/]*_)?quote/i;

/** The options for a file with no header, with what its name tells. */
export function headerlessOptions(filename: string, options: FeedOptions): FeedOptions {
  const date = LEAN_NAME.exec(filename)?.slice(1).join("-");
  return date ? { ...options, date: options.date ?? date, timeUnit: options.timeUnit ?? "ms" } : options;
}
