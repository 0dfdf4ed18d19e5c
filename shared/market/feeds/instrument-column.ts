/** Finds the column that names the instrument, where no usual name does. */
import { LevelsColumn } from "../../table/typed-columns.ts";
import type { Sample } from "./sample.ts";

const INSTRUMENT_NAME =
  /^(ric|isin|cusip|sedol|figi|epic|pair|ccypair|contract|conid|(security|product|stock|asset|sec|inst)(id|code|name)?|instrument(code|name)|\w*(symbol|ticker))$/;

const VENUE_NAME = /^(exch|(exch|exchange|venue)(code|id|name)|mic|marketcenter|(liquidity)?provider|lp|contributor)$/;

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
