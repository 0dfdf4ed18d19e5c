/** An exchange's rules for its designated market makers, as data. Amounts are in `currency`. */

/** From `fromPrice` up to the next band, a spread may be at most the lesser of `percent` and `amount`. */
export interface SpreadBand {
  readonly fromPrice: number;
  readonly percent?: number;
  readonly amount?: number;
}

export interface LiquidityClass {
  readonly name: string;
  /** In basis points. The class without one takes all that the others leave. */
  readonly maxXlm?: number;
  readonly minQuoteSize: number;
  readonly maxSpread: readonly SpreadBand[];
}

export interface Rules {
  readonly currency: string;
  /** The cash amount of the round trip that XLM prices. */
  readonly xlmAmount: number;
  /** An asset that passes needs no sponsor. */
  readonly liquid: { readonly maxXlm: number; readonly minTurnover: number; readonly months: number };
  readonly classMonths: number;
  readonly classes: readonly LiquidityClass[];
  /** The price that picks the band, and that a percentage is taken of. */
  readonly referencePrice: "bid" | "mid";
  readonly minPresence: number;
}

const xetraBands = (percent: number, amount: number): SpreadBand[] => [
  { fromPrice: 8, percent },
  { fromPrice: 1, percent: 10, amount },
  { fromPrice: 0, amount: 0.1 },
];

/** Section 2 and Table 1. The table prints ≤ 500 bp for LC3 too, and price bands that overlap: see docs/obligations.md. */
export const xetra: Rules = {
  currency: "EUR",
  xlmAmount: 25_000,
  liquid: { maxXlm: 100, minTurnover: 2_500_000, months: 4 },
  classMonths: 3,
  classes: [
    { name: "LC1", maxXlm: 100, minQuoteSize: 20_000, maxSpread: xetraBands(2.5, 0.2) },
    { name: "LC2", maxXlm: 500, minQuoteSize: 15_000, maxSpread: xetraBands(4, 0.32) },
    { name: "LC3", minQuoteSize: 10_000, maxSpread: xetraBands(5, 0.4) },
  ],
  referencePrice: "bid",
  minPresence: 0.9,
};

/** A value on a rule's boundary meets the rule, though decimal prices reach it only to within rounding. */
const ROUNDING = 1e-11;
export const atMost = (value: number, limit: number): boolean => value <= limit * (1 + ROUNDING);
export const atLeast = (value: number, limit: number): boolean => value >= limit * (1 - ROUNDING);

export function classOf(xlm: number, { classes }: Rules): LiquidityClass {
  const ceiling = ({ maxXlm = Number.MAX_VALUE }: LiquidityClass): number => maxXlm;
  const mostLiquidFirst = classes.toSorted((a, b) => ceiling(a) - ceiling(b));
  return mostLiquidFirst.find((each) => atMost(xlm, ceiling(each))) ?? mostLiquidFirst[classes.length - 1];
}

export function maxSpreadAt(price: number, bands: readonly SpreadBand[]): number {
  let band: SpreadBand | undefined;
  for (const each of bands) {
    if (atLeast(price, each.fromPrice) && each.fromPrice > (band?.fromPrice ?? -1)) band = each;
  }
  if (!band) return 0;
  return Math.min(band.amount ?? Infinity, band.percent === undefined ? Infinity : (band.percent / 100) * price);
}
