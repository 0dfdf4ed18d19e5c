/** Table 1: whether a book holds a quote that is large enough on both sides, and narrow enough. */
import type { Levels } from "../../market/book/ladder.ts";
import { type Book, WALKED_LEVELS } from "../../market/measures.ts";
import { atLeast, atMost, type LiquidityClass, maxSpreadAt, type Rules } from "./rules.ts";

/** `outOfView` is a side that falls short within the levels that the feed shows, and may not beyond them. */
export const standings = ["valid", "noQuote", "tooSmall", "tooWide", "outOfView"] as const;
export const [VALID, NO_QUOTE, TOO_SMALL, TOO_WIDE, OUT_OF_VIEW] = standings.keys();

/** The rank of the level at which a side's value, summed from its best price, reaches `cash` in ticks; or −1. */
export function reach(side: Levels, cash: number): number {
  let value = 0;
  for (let rank = 0; rank < Math.min(side.count, WALKED_LEVELS); rank++) {
    const { price, size } = side.at(rank);
    value += price * size;
    if (atLeast(value, cash)) return rank;
  }
  return -1;
}

/**
 * The quote is the pair of prices within which each side holds the minimum size, so a small order inside a valid
 * quote does no harm. `tick` is in the rules' currency. `shownLevels` is where the feed's view of the book ends.
 */
export function quoteJudge(
  { minQuoteSize, maxSpread }: LiquidityClass,
  { referencePrice }: Rules,
  tick: number,
  shownLevels = Infinity,
): (book: Book) => number {
  const cash = minQuoteSize / tick;
  const inView = Math.min(shownLevels, WALKED_LEVELS);
  return ({ asks, bids }) => {
    if (asks.count === 0 || bids.count === 0) return NO_QUOTE;
    const askRank = reach(asks, cash);
    const bidRank = reach(bids, cash);
    if ((askRank < 0 && asks.count < inView) || (bidRank < 0 && bids.count < inView)) return TOO_SMALL;
    const ask = asks.at(askRank < 0 ? inView - 1 : askRank).price;
    const bid = bids.at(bidRank < 0 ? inView - 1 : bidRank).price;
    const reference = referencePrice === "bid" ? bid : (ask + bid) / 2;
    if (!atMost((ask - bid) * tick, maxSpreadAt(reference * tick, maxSpread))) return TOO_WIDE;
    return askRank < 0 || bidRank < 0 ? OUT_OF_VIEW : VALID;
  };
}
