/** Tables that list the book at each time with a row for each rank: the best bid and ask, then the second best, and so on. */
import { ASK, BID, MOST_LEVELS } from "../tape/tape.ts";
import type { Feed, FeedReader, Reading } from "./feed.ts";
import { firstQuotes } from "./first-quotes.ts";
import type { Header } from "./header.ts";
import { LevelTape } from "./level-tape.ts";
import { describeLevels } from "./level-updates.ts";
import { byRank } from "./sided-rows.ts";
import { Units } from "./units.ts";

const TELLING_ROWS = 4;

/** Most rows share the time of the row above, and lie outside its quote on both sides. A run of quotes moves one side. */
function rowsBehind(header: Header): number[] {
  if (!header.plays("time", "bid", "ask")) return [];
  const { bids, asks, quoted, tied } = firstQuotes(header);
  const behind = tied.filter((row) => bids[row] < bids[row - 1] && asks[row] > asks[row - 1]);
  return behind.length >= Math.max(TELLING_ROWS, 0.4 * quoted.length, 0.8 * tied.length) ? behind : [];
}

/** Where a column counts the ranks, each time of a whole book begins with the same one. */
function skipsRanks(header: Header): boolean {
  const [behind, times] = [rowsBehind(header), header.sampleOf(header.columnOf("time"))];
  const ranks = header.spareColumns
    .map((column) => header.sample.numbers(column))
    .find((ranks) => Math.max(...ranks) <= MOST_LEVELS && behind.every((row) => ranks[row] - ranks[row - 1] >= 1));
  return behind.length > 0 && new Set(ranks?.filter((_, row) => times[row] !== times[row - 1])).size > 1;
}

function open(reading: Reading): FeedReader {
  const { header, cells, carry } = reading;
  if (!reading.before && skipsRanks(header)) throw byRank(cells.file);
  const [tape, units] = [new LevelTape(reading), new Units(reading)];
  const { book } = tape;
  const hasSizes = header.plays("bidSize", "askSize");
  const sides = (
    [
      [BID, "bid"],
      [ASK, "ask"],
    ] as const
  ).map(([side, name]) => ({
    levels: book.levelsOf(side),
    prices: cells.numbers(header.required(name)),
    sizes: hasSizes ? cells.numbers(header.required(`${name}Size`)) : undefined,
  }));
  carry.sided ??= { kind: "books", isMarked: false, hasSizes, countsByOne: false };

  const priceAt = (row: number, { prices }: (typeof sides)[number]): number => units.price(prices, row) || Number.NaN;
  const beginsAgain = (row: number): boolean =>
    sides.some(
      ({ levels }, j) =>
        levels.count > 0 &&
        levels.rankOf(priceAt(row, sides[j])) < levels.count &&
        !Number.isNaN(priceAt(row, sides[j])),
    );

  return {
    traits: {},
    read({ count, kept, times }) {
      for (let k = 0; k < count; k++) {
        const row = kept[k];
        if (tape.reach(times[k]) || beginsAgain(row)) book.beginSnapshot(times[k]);
        for (const side of sides) {
          const price = priceAt(row, side);
          if (!Number.isNaN(price)) book.set(side.levels.side, price, side.sizes ? units.size(side.sizes, row) : 1);
        }
      }
      tape.checkSize();
    },
    describe: () => describeLevels(reading, tape, units),
  };
}

export const rankedRows: Feed = {
  format: "level-updates",
  recognises: (header) => rowsBehind(header).length > 0,
  open,
};
