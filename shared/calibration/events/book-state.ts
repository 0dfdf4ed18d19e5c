/**
 * What a book with no feedback still remembers. A price move leaves a new queue and a new spread, and these alone change
 * the rates: a wide spread has room for more orders, and a queue at a new price holds few, whatever their size. A model
 * without them takes that for an effect of the move itself.
 */
import { CANCEL, type Events, LIMIT, MARKET, RESUMED } from "./events.ts";

/**
 * For one side: ln of its queue; whether the spread is above its least, and ln of their ratio. For a queue that began
 * inside the spread: 1, and ln of the orders counted into it and of its size. For one that was uncovered: ln of its age,
 * which is the rows since its price came to be on this side, the square of that, and its product with ln of the queue.
 */
export const bookTerms = [
  "queue",
  "room",
  "spread",
  "inside",
  "insideOrders",
  "insideQueue",
  "age",
  "ageSquared",
  "ageQueue",
] as const;

/** What the terms are measured from. None of it depends on the tick. */
export interface TypicalBook {
  readonly leastSpread: number;
  readonly logQueue: number;
  readonly terms: Float64Array;
}

export const UNIT_BOOK: TypicalBook = { leastSpread: 1, logQueue: 0, terms: new Float64Array(bookTerms.length) };

const LEAST_QUEUE = 1e-4;
const logOf = (queue: number): number => Math.log(Math.max(queue, LEAST_QUEUE));

/** In rows. By the second, a price has long since filled up. */
const [USUAL_AGE, OLD_AGE] = [30, 300];
const LOG_AGES = Float64Array.from({ length: OLD_AGE + 1 }, (_, rows) => Math.log((1 + rows) / (1 + USUAL_AGE)));

/** When each price near the best came to be on its side. Prices count inwards, from wherever the quote first stood. */
class PriceAges {
  /** Each advance of the quote that still stands, from the oldest: the price that it left, and its row. */
  readonly #advances: { from: number; row: number }[] = [];
  #price = 0;
  #row = 0;

  /** The age of the best price, after a row that moves it. */
  after(move: number): number {
    const advances = this.#advances;
    this.#row++;
    if (move > 0 && advances.push({ from: this.#price, row: this.#row }) > OLD_AGE) advances.shift();
    this.#price += move;
    while (move < 0 && advances.length > 0 && advances[advances.length - 1].from >= this.#price + move / 1000)
      advances.pop();
    return advances.length > 0 ? Math.min(this.#row - advances[advances.length - 1].row, OLD_AGE) : OLD_AGE;
  }
}

class Side {
  readonly #terms: Float64Array;
  queue = Number.NaN;
  #logQueue = Number.NaN;
  /** In a queue that began inside the spread, and otherwise 0. */
  #orders = 0;
  #logOrders = Number.NaN;
  readonly #ages = new PriceAges();
  readonly #typical: TypicalBook;
  readonly #adds: number;
  readonly #removes: number;

  constructor(typical: TypicalBook, typeOf: (kind: number) => number, terms: Float64Array) {
    this.#terms = terms;
    this.#typical = typical;
    this.#adds = 1 << typeOf(LIMIT);
    this.#removes = (1 << typeOf(CANCEL)) | (1 << typeOf(MARKET));
  }

  /** `inward` is the move of the mid-price away from this side. */
  see(fired: number, queue: number, inward: number, logSpread: number): void {
    const typical = this.#typical;
    const added = fired & this.#adds ? 1 : 0;
    const removed = fired & this.#removes ? 1 : 0;
    const move = (inward > 0 ? added : removed) * inward;
    const age = LOG_AGES[this.#ages.after(move)];
    const before = this.#orders;
    if (move > 0) this.#orders = 1;
    else if (move < 0 || fired & RESUMED) this.#orders = 0;
    else if (before > 0) this.#orders = Math.max(before + added - removed, 1);
    if (this.#orders !== before) this.#logOrders = Math.log(this.#orders);
    if (queue !== this.queue) this.#logQueue = logOf(queue) - typical.logQueue;
    this.queue = queue;
    const isInside = this.#orders > 0;
    const uncovered = isInside ? 0 : age;
    this.#set(0, this.#logQueue);
    this.#set(1, logSpread > 1e-6 ? 1 : 0);
    this.#set(2, logSpread);
    this.#set(3, isInside ? 1 : 0);
    this.#set(4, isInside ? this.#logOrders : 0);
    this.#set(5, isInside ? this.#logQueue : 0);
    this.#set(6, uncovered);
    this.#set(7, uncovered * age);
    this.#set(8, uncovered * this.#logQueue);
  }

  #set(term: number, value: number): void {
    this.#terms[2 * term] = value - this.#typical.terms[term];
  }
}

export class BookState {
  readonly bid: Side;
  readonly ask: Side;
  readonly #terms: Float64Array;
  readonly #leastSpread: number;
  #spread = Number.NaN;
  #logSpread = 0;

  /** It writes each of the bid's `terms` beside the ask's. */
  constructor(typical: TypicalBook, terms: Float64Array = new Float64Array(2 * bookTerms.length)) {
    this.bid = new Side(typical, (kind) => kind, terms);
    this.ask = new Side(typical, (kind) => 5 - kind, terms.subarray(1));
    this.#terms = terms;
    this.#leastSpread = typical.leastSpread;
  }

  termOf(type: number, term: number): number {
    return this.#terms[2 * term + (type < 3 ? 0 : 1)];
  }

  see(fired: number, bidQueue: number, askQueue: number, midChange: number, spread: number): void {
    if (spread !== this.#spread) this.#logSpread = spread > 0 ? Math.log(spread / this.#leastSpread) : 0;
    this.#spread = spread;
    this.bid.see(fired, bidQueue, midChange, this.#logSpread);
    this.ask.see(fired, askQueue, -midChange, this.#logSpread);
  }
}

/** The means over the rows. */
export function typicalBookOf({ fired, bidQueues, askQueues, midChanges, spreads }: Events): TypicalBook {
  const sides = 2 * fired.length;
  let [leastSpread, logQueue] = [Infinity, 0];
  for (let row = 0; row < fired.length; row++) {
    if (spreads[row] > 0 && spreads[row] < leastSpread) leastSpread = spreads[row];
    logQueue += (logOf(bidQueues[row]) + logOf(askQueues[row])) / sides;
  }
  const book = new BookState({ ...UNIT_BOOK, leastSpread, logQueue });
  const terms = new Float64Array(bookTerms.length);
  for (let row = 0; row < fired.length; row++) {
    book.see(fired[row], bidQueues[row], askQueues[row], midChanges[row], spreads[row]);
    for (let k = 0; k < terms.length; k++) terms[k] += (book.termOf(CANCEL, k) + book.termOf(5 - CANCEL, k)) / sides;
  }
  return { leastSpread, logQueue, terms };
}
