/** What the first quotes of one time show: whether they can be one book's. */
import type { Header } from "./header.ts";

/** A quote that lies so far beyond another, as a share of its price, is no step of the same instant. */
const FAR = 0.002;
const TELLING_ROWS = 10;

interface FirstQuotes {
  readonly bids: readonly number[];
  readonly asks: readonly number[];
  /** The rows that have both prices, and those of them with the time, symbol and venue of the row above. */
  readonly quoted: readonly number[];
  readonly tied: readonly number[];
}

export function firstQuotes(header: Header): FirstQuotes {
  const books = (["time", "symbol", "venue"] as const).map((role) => header.sampleOf(header.columnOf(role)));
  const [bids, asks] = (["bid", "ask"] as const).map((role) => header.sample.numbers(header.columnOf(role) as number));
  const quoted = [...bids.keys()].filter((row) => bids[row] && asks[row]);
  const tied = quoted.filter((row) => row > 0 && books.every((cells) => cells[row] === cells[row - 1]));
  return { bids, asks, quoted, tied };
}

/** As in a chain of options, most rows share the time of the row above and lie clear of its quote. */
export function listsInstruments(header: Header): boolean {
  const { bids, asks, quoted, tied } = firstQuotes(header);
  const gapAt = (row: number): number => Math.max(bids[row] - asks[row - 1], bids[row - 1] - asks[row]);
  const apart = tied.filter((row) => quoted.includes(row - 1) && gapAt(row) > FAR * Math.abs(bids[row]));
  return apart.length >= Math.max(TELLING_ROWS, 0.4 * quoted.length);
}
