/** The market that quotes are held against: its own book, or else the best of the firms' quotes. */
import { marketOf } from "../../market/sessions.ts";
import type { TapeInfo } from "../../market/tape/tape.ts";
import { type Prices, sizedAsk, sizedBid, takeAsSized } from "./quote.ts";
import type { View } from "./views.ts";

/** Two clocks, or two venues, that are out of step cross by less than this share of the price or this many ticks. */
const FAR_SHARE = 0.1;
const FAR_TICKS = 10;

const isFarAbove = (bid: number, ask: number): boolean => bid - ask > Math.max(FAR_SHARE * Math.abs(ask), FAR_TICKS);

/** The two cannot be prices of one asset at one time. */
export const areFarApart = (one: Prices, other: Prices): boolean =>
  isFarAbove(one.bid, other.ask) || isFarAbove(other.bid, one.ask);

function takeBest(market: View, firms: readonly View[], limits: number): void {
  const quote = market.quotes[limits];
  market.bid = quote.bid = -Infinity;
  market.ask = quote.ask = Infinity;
  market.isDry = true;
  for (const firm of firms) {
    if (firm.bid >= market.bid) market.bidSize = firm.bidSize + (firm.bid === market.bid ? market.bidSize : 0);
    if (firm.ask <= market.ask) market.askSize = firm.askSize + (firm.ask === market.ask ? market.askSize : 0);
    market.bid = Math.max(market.bid, firm.bid);
    market.ask = Math.min(market.ask, firm.ask);
    market.isDry &&= firm.isDry || !firm.isObserved;
    quote.bid = Math.max(quote.bid, sizedBid(firm.quotes[limits]));
    quote.ask = Math.min(quote.ask, sizedAsk(firm.quotes[limits]));
  }
  if (market.bid === -Infinity) market.bidSize = 0;
  if (market.ask === Infinity) market.askSize = 0;
  takeAsSized(quote, quote);
}

/**
 * Venues lock and cross each other all day, and the market is still judged. A firm that is far from most others is left
 * out. Where there is no such majority, the market's price is not known.
 */
export function consolidate(market: View, firms: readonly View[], limits: number): void {
  takeBest(market, firms, limits);
  market.isObserved = true;
  if (!areFarApart(market, market)) return;
  const quoting = firms.filter(({ bidSize, askSize }) => bidSize + askSize > 0);
  const agreed = quoting.filter(
    (firm) => 2 * quoting.filter((other) => areFarApart(firm, other)).length < quoting.length,
  );
  takeBest(market, agreed, limits);
  market.isObserved = agreed.length > 0 && !areFarApart(market, market);
}

const isUsStock = (info: TapeInfo): boolean => marketOf(info)?.name === "US stocks";

/** So many different best prices show a grid. */
export const TELLING_PRICES = 10;
const CENT = 0.01;
/** Few markets have a tick of more than this share of the price. */
const COARSE = 0.002;

/** Prices show only a grid that they keep to, and a book that is quoted in whole dollars keeps to that one. */
export function isTickInDoubt(tick: number, bestPrices: readonly number[], info?: TapeInfo): boolean {
  if (info && isUsStock(info)) return tick > CENT;
  const isFine = bestPrices.some((price) => 1 / Math.abs(price) <= COARSE);
  const signs = [tick <= CENT, isFine, bestPrices.length >= TELLING_PRICES];
  return signs.filter(Boolean).length < 2;
}
