/**
 * How many orders a best queue holds, and how old its price is. A feed of the best quotes shows only their volume, but a
 * cancellation takes one order, whatever its size. The count depends on what happened at that price, and so on the trend.
 */

/** How a queue behind the best quote changes, unseen. */
export interface Turnover {
  /** The rows for which an order rests. */
  readonly lifetime: number;
  /** The orders at a price whose arrivals and cancellations have come to balance. */
  readonly depth: number;
}

/** In rows. By then a price has long since filled up. */
export const OLD_AGE = 300;

/** A queue as it stood when the quote advanced past it. */
interface Covered {
  readonly price: number;
  readonly row: number;
  readonly volume: number;
  readonly orders: number;
  readonly isCounted: boolean;
}

export class BestQueue {
  /** In mean order sizes. */
  volume = Number.NaN;
  /** As far as the orders that came and went at its price tell, whatever its volume. */
  orders = 1;
  /** Whether each of them was seen to come, since it began inside the spread, so that the count is exact. */
  isCounted = false;
  readonly #turnover: Turnover;
  /** From the oldest. Prices count inwards, from wherever the quote first stood. */
  readonly #covered: Covered[] = [];
  #price = 0;
  #row = 0;

  constructor(turnover: Turnover) {
    this.#turnover = turnover;
  }

  /** The rows since its price came to be on this side. */
  get age(): number {
    const covered = this.#covered;
    return covered.length > 0 ? Math.min(this.#row - covered[covered.length - 1].row, OLD_AGE) : OLD_AGE;
  }

  /** A row moves the quote inwards by `move`, or else brings the queue this many orders, net. */
  see(volume: number, move: number, arrivals: number, isResumed: boolean): void {
    this.#row++;
    if (move > 0) this.#advance(move);
    else if (move < 0 || isResumed) this.#uncover(volume, move);
    else this.orders = Math.max(this.orders + arrivals, 1);
    this.volume = volume;
  }

  #advance(move: number): void {
    const { volume, orders, isCounted } = this;
    if (this.#covered.push({ price: this.#price, row: this.#row, volume, orders, isCounted }) > OLD_AGE)
      this.#covered.shift();
    this.#price += move;
    this.orders = 1;
    this.isCounted = true;
  }

  /** A queue whose volume is as it was left has the same orders. Any other has gone part of the way to the usual depth. */
  #uncover(volume: number, move: number): void {
    const covered = this.#covered;
    const slack = -move / 1000;
    const { lifetime, depth } = this.#turnover;
    this.#price += move;
    let left: Covered | undefined;
    while (covered.length > 0 && covered[covered.length - 1].price >= this.#price - slack) left = covered.pop();
    if (!left || left.price > this.#price + slack) {
      this.orders = Math.max(depth, 1);
      this.isCounted = false;
      return;
    }
    const survivors = volume === left.volume ? 1 : Math.exp((left.row - this.#row) / lifetime);
    this.orders = Math.max(survivors * left.orders + (1 - survivors) * depth, 1);
    this.isCounted = left.isCounted && volume === left.volume;
  }
}
