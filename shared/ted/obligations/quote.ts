/** Table 1: whether a book holds a quote that is large enough on both sides, and narrow enough. */
import type { Levels } from "../../market/book/ladder.ts";
import { type Book, WALKED_LEVELS } from "../../market/measures.ts";
import { inTicks } from "../../market/tape/tick.ts";
import { NO_QUOTE, OUT_OF_VIEW, TOO_SMALL, TOO_WIDE, UNBALANCED, VALID } from "./duties.ts";
import type { Limits } from "./limits.ts";
import { atLeast, atMost } from "./rules.ts";

/** In the market's ticks. An empty side's price is infinitely far. */
export interface Prices {
  bid: number;
  ask: number;
  bidSize: number;
  askSize: number;
}

/**
 * The pair of prices within which each side holds the minimum size, so a small order inside a valid quote does no harm.
 * A side that falls short has a size of 0, and its worst price in view.
 */
export interface Quote extends Prices {
  standing: number;
}

export const noQuote = (): Quote => ({ bid: -Infinity, ask: Infinity, bidSize: 0, askSize: 0, standing: NO_QUOTE });

/** The rank of the level at which a side, summed from its best price, reaches a value in ticks and a size; or −1. */
export function reach(side: Levels, minValue: number, minShares = 0): number {
  let value = 0;
  let shares = 0;
  for (let rank = 0; rank < Math.min(side.count, WALKED_LEVELS); rank++) {
    const { price, size } = side.at(rank);
    value += Math.abs(price) * size;
    shares += size;
    if (atLeast(value, minValue) && atLeast(shares, minShares)) return rank;
  }
  return -1;
}

function sizeUpTo(side: Levels, last: number): number {
  let shares = 0;
  for (let rank = 0; rank <= last; rank++) shares += side.at(rank).size;
  return shares;
}

export const isNarrow = (bid: number, ask: number, limits: Limits): boolean =>
  atMost(ask - bid, limits.maxSpread(bid, ask));

/** How one feed shows its book. */
export interface Sight {
  /** Its tick, in the market's. */
  readonly scale: number;
  /** Where its view of the book ends. */
  readonly levels: number;
}

export function priceAt(side: Levels, rank: number, { scale }: Sight): number {
  const { price } = side.at(rank);
  return scale === 1 ? price : inTicks(price * scale, 1);
}

/** The prices and sizes of a `Quote`. */
export function readSides(
  quote: Prices,
  { asks, bids }: Book,
  { minValue, minShares }: Pick<Limits, "minValue" | "minShares">,
  sight: Sight,
): void {
  const bidRank = reach(bids, minValue / sight.scale, minShares);
  const askRank = reach(asks, minValue / sight.scale, minShares);
  const last = sight.levels - 1;
  quote.bid = bidRank < 0 && bids.count <= last ? -Infinity : priceAt(bids, bidRank < 0 ? last : bidRank, sight);
  quote.ask = askRank < 0 && asks.count <= last ? Infinity : priceAt(asks, askRank < 0 ? last : askRank, sight);
  quote.bidSize = sizeUpTo(bids, bidRank);
  quote.askSize = sizeUpTo(asks, askRank);
}

export function readQuote(quote: Quote, book: Book, limits: Limits, sight: Sight): void {
  readSides(quote, book, limits, sight);
  const { bid, ask, bidSize, askSize } = quote;
  const { maxImbalance } = limits;
  if (book.asks.count === 0 || book.bids.count === 0) quote.standing = NO_QUOTE;
  else if (ask - bid === Infinity) quote.standing = TOO_SMALL;
  else if (!isNarrow(bid, ask, limits)) quote.standing = TOO_WIDE;
  else if (bidSize === 0 || askSize === 0) quote.standing = OUT_OF_VIEW;
  else if (atLeast(Math.min(bidSize, askSize), (1 - maxImbalance) * Math.max(bidSize, askSize))) quote.standing = VALID;
  else quote.standing = UNBALANCED;
}

/** For prices whose sizes are not known, or no longer matter. */
export function takeAsSized(quote: Quote, { bid, ask }: Prices): void {
  quote.bid = bid;
  quote.ask = ask;
  quote.bidSize = Number(bid > -Infinity);
  quote.askSize = Number(ask < Infinity);
}

/** A side's price, if it holds the minimum size. */
export const sizedBid = ({ bid, bidSize }: Prices): number => (bidSize > 0 ? bid : -Infinity);
export const sizedAsk = ({ ask, askSize }: Prices): number => (askSize > 0 ? ask : Infinity);
