/**
 * What a book with no feedback still remembers. A price move leaves a new queue and a new spread, and these alone change
 * the rates: a wide spread has room for more orders, and a queue at a new price holds few, whatever their size. A model
 * without them takes that for an effect of the move itself.
 */
import { BestQueue, OLD_AGE, type Turnover } from "./best-queue.ts";
import { CANCEL, type Events, excerptOf, LIMIT, MARKET, RESUMED } from "./events.ts";

/**
 * For one side: ln of its queue; whether the spread is above its least, and ln of their ratio. For a queue that began
 * inside the spread, and whose orders have all been seen: 1, and ln of their count and of its size. For any other: ln of
 * its age, the square of that, its product with ln of the queue, and ln of the orders that its history leads one to expect.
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
  "orders",
] as const;

/** What the terms are measured from. None of it depends on the tick. */
export interface TypicalBook extends Turnover {
  readonly leastSpread: number;
  readonly logQueue: number;
  readonly terms: Float64Array;
}

export const UNIT_BOOK: TypicalBook = {
  leastSpread: 1,
  logQueue: 0,
  lifetime: 1,
  depth: 1,
  terms: new Float64Array(bookTerms.length),
};

const SLOTS = 1024;
/** In each slot, a number and its logarithm. */
const knownLogs = new Float64Array(2 * SLOTS).fill(Number.NaN);

/** A book's volumes, counts and spreads keep coming back to the same few values. */
function rememberedLog(x: number): number {
  const at = 2 * ((x * 40503.7) & (SLOTS - 1));
  if (knownLogs[at] !== x) {
    knownLogs[at] = x;
    knownLogs[at + 1] = Math.log(x);
  }
  return knownLogs[at + 1];
}

const LEAST_QUEUE = 1e-4;
const logOf = (queue: number): number => rememberedLog(Math.max(queue, LEAST_QUEUE));

/** In rows. */
const USUAL_AGE = 30;
const LOG_AGES = Float64Array.from({ length: OLD_AGE + 1 }, (_, rows) => Math.log((1 + rows) / (1 + USUAL_AGE)));

class Side {
  readonly #terms: Float64Array;
  readonly #queue: BestQueue;
  readonly #typical: TypicalBook;
  readonly #limit: number;
  readonly #cancel: number;
  readonly #market: number;

  constructor(typical: TypicalBook, typeOf: (kind: number) => number, terms: Float64Array) {
    this.#terms = terms;
    this.#queue = new BestQueue(typical);
    this.#typical = typical;
    this.#limit = typeOf(LIMIT);
    this.#cancel = typeOf(CANCEL);
    this.#market = typeOf(MARKET);
  }

  /** `inward` is the move of the mid-price away from this side. */
  see(fired: number, volume: number, inward: number, logSpread: number): void {
    const queue = this.#queue;
    const added = (fired >> this.#limit) & 1;
    const removed = ((fired >> this.#cancel) | (fired >> this.#market)) & 1;
    queue.see(volume, (inward > 0 ? added : removed) * inward, added - removed, (fired & RESUMED) !== 0);
    const logOrders = rememberedLog(queue.orders);
    const inside = Number(queue.isCounted);
    const age = (1 - inside) * LOG_AGES[queue.age];
    const terms = this.#terms;
    const means = this.#typical.terms;
    const logQueue = logOf(volume) - this.#typical.logQueue;
    terms[0] = logQueue - means[0];
    terms[2] = Number(logSpread > 1e-6) - means[1];
    terms[4] = logSpread - means[2];
    terms[6] = inside - means[3];
    terms[8] = inside * logOrders - means[4];
    terms[10] = inside * logQueue - means[5];
    terms[12] = age - means[6];
    terms[14] = age * age - means[7];
    terms[16] = age * logQueue - means[8];
    terms[18] = (1 - inside) * logOrders - means[9];
  }
}

export class BookState {
  readonly bid: Side;
  readonly ask: Side;
  readonly #terms: Float64Array;
  readonly #leastSpread: number;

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
    const logSpread = spread > 0 ? rememberedLog(spread / this.#leastSpread) : 0;
    this.bid.see(fired, bidQueue, midChange, logSpread);
    this.ask.see(fired, askQueue, -midChange, logSpread);
  }
}

const TYPICAL_ROWS = 50_000;

/** The means over a sample of the rows. The turnover behind the best quotes is taken to be like that at them. */
export function typicalBookOf(events: Events): TypicalBook {
  const { fired, bidQueues, askQueues, midChanges, spreads, counts, meanQueue } = excerptOf(events, TYPICAL_ROWS);
  let leastSpread = Infinity;
  for (let row = 0; row < events.spreads.length; row++)
    if (events.spreads[row] > 0 && events.spreads[row] < leastSpread) leastSpread = events.spreads[row];
  const sides = 2 * fired.length;
  let [logQueue, joins] = [0, 0];
  for (let row = 0; row < fired.length; row++) {
    logQueue += Math.log(Math.max(bidQueues[row], LEAST_QUEUE) * Math.max(askQueues[row], LEAST_QUEUE)) / sides;
    if (midChanges[row] === 0) joins += ((fired[row] >> LIMIT) & 1) + ((fired[row] >> (5 - LIMIT)) & 1);
  }
  const perCancellation = meanQueue / Math.max(counts[CANCEL] + counts[counts.length - 1 - CANCEL], 1);
  const scales = { leastSpread, logQueue, lifetime: sides * perCancellation, depth: joins * perCancellation };
  const book = new BookState({ ...UNIT_BOOK, ...scales });
  const terms = new Float64Array(bookTerms.length);
  for (let row = 0; row < fired.length; row++) {
    book.see(fired[row], bidQueues[row], askQueues[row], midChanges[row], spreads[row]);
    for (let k = 0; k < terms.length; k++) terms[k] += book.termOf(CANCEL, k) + book.termOf(5 - CANCEL, k);
  }
  return { ...scales, terms: terms.map((total) => total / sides) };
}
