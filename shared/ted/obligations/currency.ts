/** What can be said of an exchange rate or a multiplier that was not given. */
import { marketOf } from "../../market/sessions.ts";
import type { TapeInfo } from "../../market/tape/tape.ts";

/** A pair that is named for a dollar stablecoin is priced in it. One that ends in USD may have its sizes in dollars too. */
export const currencyOfFeed = (info: TapeInfo): string | undefined =>
  marketOf(info)?.currency ?? (/.{2}USD[TC]$/i.test(info.symbol ?? "") ? "USD" : undefined);

export const isFuture = (info: TapeInfo): boolean => marketOf(info)?.name === "CME Globex";

/** Bounds on each currency's worth in dollars, wide enough for any day since 2000. */
const inDollars: Readonly<Record<string, readonly [low: number, high: number]>> = {
  USD: [1, 1],
  EUR: [0.8, 1.65],
  GBP: [1, 2.15],
  CHF: [0.5, 1.5],
  CAD: [0.6, 1.15],
  AUD: [0.45, 1.15],
  JPY: [0.005, 0.014],
  CNY: [0.11, 0.18],
  HKD: [0.12, 0.14],
  INR: [0.009, 0.027],
  KRW: [0.0006, 0.0012],
};
const UNLISTED = [1e-6, 1e6] as const;
/** Prices that name no currency may be in any of those. */
const UNNAMED = [inDollars.KRW[0], inDollars.GBP[1]] as const;

const worthOf = (name?: string): readonly [low: number, high: number] =>
  name === undefined ? UNNAMED : Object.hasOwn(inDollars, name) ? inDollars[name] : UNLISTED;

/** The rate to read amounts at when none is given: 1 if that is plausible, else the middle of the range. */
const likelyRate = ([low, high]: readonly number[]): number => (low <= 1 && high >= 1 ? 1 : Math.sqrt(low * high));

/** The least and the most that one unit of `from` may be worth in `to`. */
function plausibleRates(from: string | undefined, to: string): readonly [low: number, high: number] {
  if (from === to) return [1, 1];
  const [source, target] = [from, to].map(worthOf);
  return [source[0] / target[1], source[1] / target[0]];
}

/** In dollars, for a point of a future's price: from a hundredth of a bitcoin to a contract on the yen or the won. */
const POINT_WORTH = [0.01, 2e8] as const;

/** How a price and a size are turned into an amount in the rules' currency. */
export interface Valuation {
  readonly exchangeRate: number;
  readonly multiplier?: number;
}

interface Unknowns {
  readonly isRateOpen: boolean;
  readonly isMultiplierOpen: boolean;
}

/** The rate for the figures, and the least and the most generous valuations, under which a verdict must hold too. */
export function valuationsOf(
  given: Partial<Valuation>,
  [from, to]: readonly [string | undefined, string],
  { isRateOpen, isMultiplierOpen }: Unknowns,
): { exchangeRate: number; rivalValuations: Valuation[] } {
  const { exchangeRate = 1, multiplier } = given;
  const rates = isRateOpen
    ? plausibleRates(from ?? (isMultiplierOpen ? "USD" : undefined), to)
    : [exchangeRate, exchangeRate];
  const rivals = rates.map((rate, end) => ({
    exchangeRate: rate,
    multiplier: isMultiplierOpen ? POINT_WORTH[end] : multiplier,
  }));
  return {
    exchangeRate: isRateOpen ? likelyRate(rates) : exchangeRate,
    rivalValuations: isRateOpen || isMultiplierOpen ? rivals : [],
  };
}
