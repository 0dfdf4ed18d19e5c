/** Liquidity at a class's minimum size, so that a smaller quote neither ends a drought nor narrows the threshold. */
import { type Measure, type MeasureOptions, measureOf, WALKED_LEVELS } from "../../market/measures.ts";
import type { Replay } from "../../market/replay.ts";
import type { TapeInfo } from "../../market/tape/tape.ts";
import { type ScanLimits, type ScanState, type TedOptions, TedScan } from "../scan.ts";
import type { Valuation } from "./currency.ts";
import { BASIS_POINTS } from "./limits.ts";
import { noQuote, readSides, sizedAsk, sizedBid } from "./quote.ts";

/** `minSize` is in the rules' currency. */
export type Sizing = Valuation & { readonly minSize: number };

const isSized = ({ details }: TapeInfo, { minSize }: Sizing): boolean => minSize > 0 && details.includes("sizes");

/**
 * A spread is that of the prices within which each side holds the size, and any measure is at its worst while a side
 * lacks it. Where the size may lie beyond the levels in view, the measure is no better than it was `before`.
 */
export function sizedMeasure(
  info: TapeInfo,
  options: MeasureOptions & Sizing,
  before?: (replay: Replay) => number,
): Measure {
  const measure = measureOf(info, options);
  if (!isSized(info, options)) return measure;
  const { name, sign } = measure;
  const { minSize, exchangeRate, multiplier = 1 } = options;
  const size = { minValue: minSize / (info.tick * exchangeRate * multiplier), minShares: 0 };
  const sight = { scale: 1, levels: Math.min(info.levels || Infinity, WALKED_LEVELS) };
  const quote = noQuote();
  const of = (replay: Replay): number => {
    const plain = measure.of(replay);
    if (Number.isNaN(plain)) return plain;
    readSides(quote, replay, size, sight);
    const spread = quote.ask - quote.bid;
    if (spread === Infinity) return sign * Infinity;
    const mid = (quote.ask + quote.bid) / 2;
    const value = name === "spread" ? spread : name === "spread-bps" ? (BASIS_POINTS * spread) / mid : plain;
    const earlier = before && sizedAsk(quote) - sizedBid(quote) === Infinity ? before(replay) : value;
    return sign * earlier > sign * value ? earlier : value;
  };
  return { ...measure, of };
}

/** Its droughts are the market's in the rules engine. */
export class SizedScan extends TedScan {
  override readonly measure: Measure;

  constructor(info: TapeInfo, options: TedOptions & Sizing, limits: ScanLimits, saved?: ScanState) {
    super(info, options, limits, saved);
    // How much of the time before the window is read depends on how the day was stored.
    this.measure = sizedMeasure(info, options, ({ time }) =>
      time > this.window.start ? this.measure.sign * this.progress.value : Number.NaN,
    );
    if (isSized(info, options)) this.settledSpreads = undefined;
  }
}
