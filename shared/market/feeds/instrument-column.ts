/** Finds the column that names the instrument, where no usual name does. */
import { LevelsColumn } from "../../table/typed-columns.ts";
import { RANK_NAMES } from "./level-signs.ts";
import type { RoleColumns } from "./options.ts";
import type { Sample } from "./sample.ts";
import { sideOf } from "./side-words.ts";
import { outnumbers } from "./venue-signs.ts";

const INSTRUMENT_NAME =
  /^(ric|isin|cusip|sedol|figi|epic|pair|ccypair|contract|conid|(security|product|stock|asset|sec|inst)(id|code|name)?|instrument(code|name)|\w*(symbol|ticker))$/;

const VENUE_NAME = /^(exch|(exch|exchange|venue)(code|id|name)|mic|marketcenter|(liquidity)?provider|lp|contributor)$/;

export const MOST_LABELS = 16;
const MOST_NUMBERED = 3;

/** A few words, or fewer whole numbers, as ids are. */
export function holdsLabels(sample: Sample, column: number): boolean {
  const labels = new Set(sample.texts(column));
  const numbers = sample.numbers(column);
  if (numbers.every(Number.isInteger)) return labels.size <= MOST_NUMBERED && numbers.some((id) => id > 0);
  const isWords = numbers.every(Number.isNaN) && ![...labels].some((label) => /\d:\d\d/.test(label));
  return isWords && labels.size <= MOST_LABELS && [...labels].some(Boolean);
}

/** Whether the labels take turns, and a quote lies far from that of another label for how far it lies from its own last. */
function splitsPrices(labels: readonly string[], bids: readonly number[], asks: readonly number[]): boolean {
  const lastMids = new Map<string, number>();
  let [turns, apart, above] = [0, 0, -1];
  for (const [row, label] of labels.entries()) {
    if (!(bids[row] > 0 && asks[row] > 0)) continue;
    const mid = (bids[row] + asks[row]) / 2;
    const ownStep = Math.abs(mid - (lastMids.get(label) ?? mid));
    if (above >= 0 && labels[above] !== label) {
      turns++;
      if (Math.max(bids[row] - asks[above], bids[above] - asks[row]) > 2 * ownStep) apart++;
    }
    lastMids.set(label, mid);
    above = row;
  }
  return turns > lastMids.size + 1 && 2 * lastMids.size <= labels.length && apart > 0.75 * turns;
}

/** The best bid and ask that each row lists. An update of one side gives its price for both. */
export function quotesInLists(sample: Sample, bids: number, asks: number): [number[], number[]] {
  const bestOf = (index: number, better: (a: number, b: number) => number): number[] => {
    const column = new LevelsColumn(index);
    return sample.texts(index).map((text) => {
      column.begin(1);
      column.set(0, text);
      return column.prices.length > 0 ? column.prices.reduce((best, price) => better(best, price)) : Number.NaN;
    });
  };
  const [highest, lowest] = [bestOf(bids, Math.max), bestOf(asks, Math.min)];
  return [highest.map((bid, row) => bid || lowest[row]), lowest.map((ask, row) => ask || highest[row])];
}

/** Of the `free` columns, one of a few labels that splits the prices. Words come before numbers, which may be sizes. */
export function splitterAmong(
  sample: Sample,
  free: readonly number[],
  bids: readonly number[],
  asks: readonly number[],
): number | undefined {
  const isWords = (column: number): boolean => sample.numbers(column).some(Number.isNaN);
  const isPrices = (column: number): boolean =>
    sample.numbers(column).every((value, row) => !(Math.abs(value / bids[row] - 1) > 0.1));
  const splitters = free.filter(
    (column) => (isWords(column) || !isPrices(column)) && splitsPrices(sample.texts(column), bids, asks),
  );
  return splitters.find(isWords) ?? splitters[0];
}

const turnsOf = (labels: readonly string[]): number[] =>
  [...labels.keys()].filter((row) => row > 0 && labels[row] !== labels[row - 1]);

/** Each label has bids and asks, and its prices lie clear of every other's. */
function partsBooks(labels: readonly string[], sides: readonly number[], prices: readonly number[]): boolean {
  const books = [...new Set(labels)].map((label) => {
    const rows = [...labels.keys()].filter((row) => labels[row] === label && sides[row] && prices[row] > 0);
    const own = rows.map((row) => prices[row]);
    return { sides: new Set(rows.map((row) => sides[row])).size, least: Math.min(...own), most: Math.max(...own) };
  });
  books.sort((a, b) => a.least - b.least);
  return books.every(({ sides, least }, at) => sides === 2 && !(least <= books[at - 1]?.most));
}

/** Where a row has one price or value: a column whose labels take turns, and part the books or share each time. */
export function splitterOfRows(
  sample: Sample,
  free: readonly number[],
  { time, side, action, price, size }: RoleColumns & { readonly price: number },
): number | undefined {
  const sides = sample.texts(side ?? action ?? -1).map(sideOf);
  const times = sample.texts(time ?? -1);
  return free.find((column) => {
    const labels = sample.texts(column);
    const [turns, count] = [turnsOf(labels), new Set(labels).size];
    if (turns.length <= count + 1 || 2 * count > labels.length) return false;
    if (sides.some(Boolean)) return partsBooks(labels, sides, sample.numbers(price));
    const tied = turns.filter((row) => times[row] === times[row - 1]);
    const isOnceATime = new Set(labels.map((label, row) => `${label} ${times[row]}`)).size === labels.length;
    return size === undefined && isOnceATime && tied.length > 0.4 * labels.length;
  });
}

/**
 * Among best bids and asks by turns, a column whose label's price is nearer its own last than the side's. One that only
 * tells which venue is at the best of all has it the other way.
 */
export function venueOfSides(sample: Sample, free: readonly number[], type: number, price: number): number | undefined {
  const [sides, prices] = [sample.texts(type).map(sideOf), sample.numbers(price)];
  return free.find((column) => {
    const labels = sample.texts(column);
    const nearer = { own: 0, above: 0 };
    for (const [row, side] of sides.entries()) {
      const last = (label?: string): number =>
        prices[sides.findLastIndex((each, at) => at < row && each === side && labels[at] === (label ?? labels[at]))];
      const lead = Math.abs(prices[row] - last()) - Math.abs(prices[row] - last(labels[row]));
      if (side && lead) nearer[lead > 0 ? "own" : "above"]++;
    }
    // Numbers are more often sizes or flags than venues, so they must show it more plainly.
    const odds = sample.numbers(column).every(Number.isNaN) ? 1 : 4;
    const isRank = RANK_NAMES.split(" ").includes(sample.plainNames[column]);
    return holdsLabels(sample, column) && !isRank && outnumbers(nearer.own, odds * nearer.above);
  });
}

/** Of the `free` columns, one that holds the symbol asked for, or is named as identifiers are. */
export function instrumentAmong(sample: Sample, free: readonly number[], asked?: string | number): number | undefined {
  const holdsAsked = (column: number): boolean =>
    sample.texts(column).some((text) => text.toLowerCase() === String(asked).toLowerCase());
  const named = free.find((column) => INSTRUMENT_NAME.test(sample.plainNames[column]));
  return named ?? (typeof asked === "string" ? free.find(holdsAsked) : undefined);
}

/** Venues quote the same prices, so only a name can tell their column. */
export const venueAmong = (sample: Sample, free: readonly number[]): number | undefined =>
  free.find((column) => VENUE_NAME.test(sample.plainNames[column]));
