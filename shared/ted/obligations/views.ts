/** What the engine needs of a book, kept in a queue until every other feed has come as far. */
import { Ladder } from "../../market/book/ladder.ts";
import { type Book, WALKED_LEVELS } from "../../market/measures.ts";
import type { Consumer, Replay } from "../../market/replay.ts";
import { ASK, BID, Kind, type TapeInfo } from "../../market/tape/tape.ts";
import type { Activity, DayRules } from "./duties.ts";
import type { Limits } from "./limits.ts";
import { noQuote, type Prices, priceAt, type Quote, readQuote, type Sight, takeAsSized } from "./quote.ts";

/** The best prices, and the quote under each of the schedule's limits. */
export interface View extends Prices {
  /** False while the book is crossed, halted or not yet known. */
  isObserved: boolean;
  /** By a `LevelTest`. */
  isDry: boolean;
  /** Of the messages that led to it. */
  hasTraded: boolean;
  activity: number;
  readonly quotes: Quote[];
}

export const emptyView = (limits: readonly Limits[]): View => ({
  bid: -Infinity,
  ask: Infinity,
  bidSize: 0,
  askSize: 0,
  isObserved: false,
  isDry: false,
  hasTraded: false,
  activity: 0,
  quotes: limits.map(noQuote),
});

/** Each view is its time and its fields in a row of `cells`, from `head` up to `tail`. */
export interface Queue {
  cells: Float64Array;
  head: number;
  tail: number;
  /** The time of the last view that was added. */
  reached: number;
  /** The view that is being gathered. */
  readonly next: View;
}

export const emptyQueue = (limits: readonly Limits[]): Queue => ({
  cells: new Float64Array(0),
  head: 0,
  tail: 0,
  reached: -Infinity,
  next: emptyView(limits),
});

export const nextTime = ({ cells, head, tail }: Queue): number => (head < tail ? cells[head] : Infinity);

function enqueue(queue: Queue, time: number): void {
  const { next: view, head, tail } = queue;
  const width = 9 + 5 * view.quotes.length;
  if (tail + width > queue.cells.length) {
    const waiting = queue.cells.subarray(head, tail);
    if (2 * (waiting.length + width) > queue.cells.length) queue.cells = new Float64Array(2 * (waiting.length + width));
    queue.cells.set(waiting);
    queue.head = 0;
    queue.tail = waiting.length;
  }
  const { cells } = queue;
  let at = queue.tail;
  cells[at++] = time;
  cells[at++] = Number(view.isObserved);
  cells[at++] = Number(view.isDry);
  cells[at++] = Number(view.hasTraded);
  cells[at++] = view.activity;
  at = writePrices(cells, at, view);
  for (const quote of view.quotes) {
    cells[at++] = quote.standing;
    at = writePrices(cells, at, quote);
  }
  queue.tail = at;
  queue.reached = time;
}

function writePrices(cells: Float64Array, at: number, { bid, ask, bidSize, askSize }: Prices): number {
  cells[at] = bid;
  cells[at + 1] = ask;
  cells[at + 2] = bidSize;
  cells[at + 3] = askSize;
  return at + 4;
}

/** Says whether a price moved, or a side's size came to 0 or left it. */
function readPrices(cells: Float64Array, at: number, prices: Prices): boolean {
  const hasMoved =
    prices.bid !== cells[at] ||
    prices.ask !== cells[at + 1] ||
    prices.bidSize > 0 !== cells[at + 2] > 0 ||
    prices.askSize > 0 !== cells[at + 3] > 0;
  prices.bid = cells[at];
  prices.ask = cells[at + 1];
  prices.bidSize = cells[at + 2];
  prices.askSize = cells[at + 3];
  return hasMoved;
}

/** Moves the earliest view into `view`, and says whether more than its sizes changed. */
export function dequeue(queue: Queue, view: View): boolean {
  const { cells, head } = queue;
  const { isObserved, isDry } = view;
  view.isObserved = cells[head + 1] === 1;
  view.isDry = cells[head + 2] === 1;
  view.hasTraded = cells[head + 3] === 1;
  view.activity = cells[head + 4];
  let hasChanged = readPrices(cells, head + 5, view) || isObserved !== view.isObserved || isDry !== view.isDry;
  let at = head + 9;
  for (const quote of view.quotes) {
    quote.standing = cells[at];
    hasChanged = readPrices(cells, at + 1, quote) || hasChanged;
    at += 5;
  }
  queue.head = at;
  return hasChanged;
}

function activityOf({ kind, traded, price }: Replay, activity: Activity): number {
  if (activity === "messages") return 1;
  if (traded === 0 || kind === Kind.Auction) return 0;
  return activity === "turnover" ? traded * Math.abs(price) : activity === "volume" ? traded : 1;
}

export interface Feed {
  readonly info: TapeInfo;
  /** Added to its times to put them on the market's clock. */
  readonly shift: number;
  readonly isMarket: boolean;
}

const NO_BOOK: Book = { asks: new Ladder(ASK), bids: new Ladder(BID) };
/** A ready series has no prices, so its value alone decides its droughts. */
const NO_SPREAD: Prices = { bid: 0, ask: 0, bidSize: 0, askSize: 0 };

/** A firm's feed shows all that it quotes, and a firm whose own quotes cross has none. */
export function viewer(queue: Queue, feed: Feed, limits: readonly Limits[], rules: DayRules): Consumer {
  const { info, shift, isMarket } = feed;
  const { activity = "turnover", replenishment } = rules;
  const test = replenishment && "excessOn" in replenishment.threshold ? replenishment.threshold : undefined;
  const excessOf = test?.excessOn(info);
  const levels = Math.min((isMarket && info.levels) || Infinity, WALKED_LEVELS);
  const sight: Sight = { scale: info.tick / rules.tick, levels };
  const hasSizes = info.details.includes("sizes");
  const isSeries = info.content === "series";
  const hasActivity = isMarket && (activity === "messages" || info.details.includes("executions"));
  const { next: view } = queue;
  const message = (replay: Replay): void => {
    view.activity += activityOf(replay, activity);
    view.hasTraded ||= replay.traded > 0;
  };
  return {
    takesOrdersAsGiven: !isMarket,
    message: hasActivity ? message : undefined,
    settled(replay) {
      const excess = excessOf ? excessOf(replay) : 0;
      view.isObserved = isSeries ? !Number.isNaN(excess) : replay.observed;
      const book = view.isObserved ? replay : NO_BOOK;
      const { bids, asks } = book;
      view.isDry = excess > 0;
      view.bid = bids.count > 0 ? priceAt(bids, 0, sight) : -Infinity;
      view.ask = asks.count > 0 ? priceAt(asks, 0, sight) : Infinity;
      view.bidSize = bids.count > 0 ? bids.at(0).size : 0;
      view.askSize = asks.count > 0 ? asks.at(0).size : 0;
      for (let at = 0; at < limits.length; at++) {
        if (hasSizes) readQuote(view.quotes[at], book, limits[at], sight);
        else takeAsSized(view.quotes[at], isSeries ? NO_SPREAD : view);
      }
      enqueue(queue, replay.time + shift);
      view.activity = 0;
      view.hasTraded = false;
    },
  };
}
