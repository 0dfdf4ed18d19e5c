/** The words by which a row tells its side of the book, or that it is a trade. */
import { ASK, BID, type Side } from "../tape/tape.ts";

export const TRADE_WORD = /^(trades?([ _](report|tick|nb|agg?ressor on (buy|sell)))?|t|last|match|execution)$/i;

export const YES = /^(true|t|1(\.0)?|yes|y)$/i;

/** AlgoSeek marks the national best quote, among the venues' own. */
export const NATIONAL_WORD = /^quote (bid|ask) nb$/i;

export const sideOf = (word: string): Side =>
  /^((best[ _]?|quote )?bids?(_best| nb)?|buy|b|\+?1)$/i.test(word)
    ? BID
    : /^((best[ _]?|quote )?(asks?|offers?)(_best| nb)?|(quote )?sell|a|s|-1)$/i.test(word)
      ? ASK
      : 0;

/** Whether a column of any name says bid and ask, perhaps among other words. Buying and selling may be trades. */
export function spellsSides(words: readonly string[]): boolean {
  const sides = [...new Set(words)].filter((word) => /bid|ask|offer|quote/i.test(word)).map(sideOf);
  return sides.includes(BID) && sides.includes(ASK);
}

/** A and B may stand for anything, unless A has the higher price wherever they follow one another. T is a trade. */
export function initialsSides(words: readonly string[], prices: readonly number[]): boolean {
  if (!words.every((word) => /^[abt]?$/i.test(word))) return false;
  const sides = words.map(sideOf);
  const turns = [...sides.keys()].filter((row) => sides[row] * sides[row - 1] < 0);
  return turns.length > 2 && turns.every((row) => sides[row] * (prices[row - 1] - prices[row]) > 0);
}
