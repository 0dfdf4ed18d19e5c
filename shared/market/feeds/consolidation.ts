/**
 * The best bid and ask of all venues, each with the size of every venue that is at it. As in Holden and Jacobsen (2014),
 * a quote stands until its venue's next, and one that is not firm or crosses itself withdraws the venue. Beyond them,
 * a side that another venue's newer quote has gone through is stale: it was taken, and the file lacks the row that says so.
 */
import { tidy } from "../book/ladder.ts";
import { LONGEST_TRUE_CROSSING } from "../book/lost-orders.ts";
import { BookRows } from "../tape/book-rows.ts";
import { type VenueQuote, venuesOf } from "./carry.ts";
import type { Rows, Words } from "./cells.ts";
import type { Reading } from "./feed.ts";
import { isAllVenues } from "./options.ts";

const MOST_VENUES = 200;
const [ASKS, BIDS] = [0, 1];

export class Consolidation {
  /** The sides that were dropped as stale. */
  stale: number;
  readonly #venues: Words<VenueQuote>;
  readonly #quotes: VenueQuote[];
  readonly #best = new BookRows(1, 1);

  /** Undefined unless it was asked for and the file has venues. */
  static of(reading: Reading): Consolidation | undefined {
    const column = isAllVenues(reading.options) ? reading.header.optional("venue") : undefined;
    return column === undefined ? undefined : new Consolidation(reading, column);
  }

  constructor({ cells, carry, before }: Reading, index: number) {
    carry.venues = venuesOf(carry);
    const { venues } = carry;
    this.stale = before?.lostLevels ?? 0;
    this.#quotes = [...venues.values()];
    this.#venues = cells.words(index, (word, row) => {
      const name = word.toLowerCase();
      if (!venues.has(name)) {
        if (venues.size === MOST_VENUES) throw cells.refuse(row, { index }, `one of at most ${MOST_VENUES} venues`);
        venues.set(name, { prices: [0, 0], sizes: [0, 0], time: -Infinity, metAt: Infinity });
        this.#quotes.push(venues.get(name) as VenueQuote);
      }
      return venues.get(name) as VenueQuote;
    });
  }

  /** Each row's book is its venue's. */
  consolidate({ count, kept, times }: Rows, shown: BookRows, isFirm?: (row: number) => boolean): BookRows {
    const [asks, bids] = [shown.levels[0], shown.levels[shown.askDepth]];
    const best = this.#best;
    best.begin(count);
    for (let k = 0; k < count; k++) {
      const quote = this.#venues.at(kept[k]);
      const crossesItself = bids.price[k] > asks.price[k] && bids.size[k] > 0 && asks.size[k] > 0;
      const stands = !crossesItself && (isFirm?.(kept[k]) ?? true);
      quote.prices[ASKS] = asks.price[k];
      quote.prices[BIDS] = bids.price[k];
      quote.sizes[ASKS] = stands ? asks.size[k] : 0;
      quote.sizes[BIDS] = stands ? bids.size[k] : 0;
      quote.time = times[k];
      quote.metAt = Infinity;
      do {
        this.#showBest(k, ASKS, 1);
        this.#showBest(k, BIDS, -1);
      } while (best.levels[BIDS].price[k] >= best.levels[ASKS].price[k] && this.#dropStale(k, times[k]));
    }
    return best;
  }

  #showBest(k: number, side: number, worse: number): void {
    let best = worse * Infinity;
    let total = 0;
    for (const { prices, sizes } of this.#quotes) {
      if (sizes[side] === 0 || worse * (prices[side] - best) > 0) continue;
      total = prices[side] === best ? total + sizes[side] : sizes[side];
      best = prices[side];
    }
    this.#best.levels[side].price[k] = best;
    this.#best.levels[side].size[k] = tidy(total);
  }

  /**
   * Drops the older of the best bid and ask, and says whether it did. Venues that go on quoting may truly cross, and any
   * may lock for a moment. So a crossed quote must be old, and a locked one must have been so for as long.
   */
  #dropStale(k: number, now: number): boolean {
    const [ask, bid] = [ASKS, BIDS].map((side) =>
      this.#quotes
        .filter(({ prices, sizes }) => sizes[side] > 0 && prices[side] === this.#best.levels[side].price[k])
        .reduce((oldest, quote) => (quote.time < oldest.time ? quote : oldest)),
    );
    if (ask.time === bid.time) return false;
    const [older, side] = ask.time < bid.time ? [ask, ASKS] : [bid, BIDS];
    older.metAt = Math.min(older.metAt, now);
    const since = bid.prices[BIDS] > ask.prices[ASKS] ? older.time : older.metAt;
    if (now - since <= LONGEST_TRUE_CROSSING) return false;
    older.sizes[side] = 0;
    this.stale++;
    return true;
  }
}
