/** Resting orders, by id and by price. docs/ted-conventions.md gives the rules for those that a feed does not show. */
import { ASK, BID, type Side } from "../tape/tape.ts";
import { Ladder, type Level, type Levels, tidy } from "./ladder.ts";
import { type Indexed, OrderIndex } from "./order-index.ts";

/** The known orders at one price, with the sums that the covariates need. */
export class Queue implements Level {
  readonly side: Side;
  readonly price: number;
  size = 0;
  orders = 0;
  modified = 0;
  /** The sum of the orders' times of birth. */
  births = 0;
  /** When the book first showed more here than the known orders add up to, or NaN. */
  unseenSince = Number.NaN;
  newest: RestingOrder | undefined = undefined;

  constructor(side: Side, price: number) {
    this.side = side;
    this.price = price;
  }
}

export interface RestingOrder extends Indexed<RestingOrder> {
  readonly queue: Queue;
  readonly born: number;
  size: number;
  modified: boolean;
  /** Executed volume that the feed has yet to take off the order. */
  filled: number;
  older: RestingOrder | undefined;
  newer: RestingOrder | undefined;
}

export class RestingOrders {
  readonly asks = new Ladder<Queue>(ASK);
  readonly bids = new Ladder<Queue>(BID);
  readonly byId = new OrderIndex<RestingOrder>();

  add(id: number, side: Side, price: number, size: number, born: number, modified: boolean): RestingOrder {
    const namesake = this.byId.get(id);
    if (namesake) this.take(namesake, namesake.size);
    const queue = this.#queueAt(side, price);
    const order: RestingOrder = {
      id,
      queue,
      born,
      size,
      modified,
      filled: 0,
      older: queue.newest,
      newer: undefined,
      nextInBucket: undefined,
    };
    if (queue.newest) queue.newest.newer = order;
    queue.newest = order;
    queue.size = tidy(queue.size + size);
    queue.orders++;
    queue.births += born;
    if (modified) queue.modified++;
    this.byId.add(order);
    return order;
  }

  /** Takes volume off an order, and the order off the book if none is left. */
  take(order: RestingOrder, size: number): void {
    const { queue, older, newer } = order;
    const taken = Math.min(size, order.size);
    order.size = tidy(order.size - taken);
    queue.size = tidy(queue.size - taken);
    if (order.size > 0) return;
    this.byId.delete(order);
    if (older) older.newer = newer;
    if (newer) newer.older = older;
    else queue.newest = older;
    queue.births -= order.born;
    if (order.modified) queue.modified--;
    if (--queue.orders > 0) return;
    this.#forget(queue);
    const ladder = this.#ladder(queue.side);
    if (Number.isNaN(queue.unseenSince)) ladder.remove(ladder.rankOf(queue.price));
  }

  markModified(order: RestingOrder): void {
    if (!order.modified) order.queue.modified++;
    order.modified = true;
  }

  /**
   * Makes the best queues of a side agree with the levels that the feed shows, one for one. `showsAll` says that the
   * feed has room for more levels, so that no price is out of its view.
   */
  reconcile(side: Side, shown: Levels, showsAll: boolean, now: number): void {
    const ladder = this.#ladder(side);
    for (let rank = 0; rank < shown.count; rank++) {
      const { price, size } = shown.at(rank);
      const queue = ladder.find(rank, price) ?? this.#bringTo(ladder, rank, price);
      // Some left while out of view, and nothing says which.
      if (queue.size > size) this.#forget(queue);
      if (queue.size === size) queue.unseenSince = Number.NaN;
      else if (Number.isNaN(queue.unseenSince)) queue.unseenSince = now;
    }
    while (showsAll && ladder.count > shown.count) this.#drop(ladder, shown.count);
  }

  clear(): void {
    for (const queue of this.#queues) this.#forget(queue);
    this.asks.clear();
    this.bids.clear();
  }

  /** Queue by queue, oldest first. */
  list(): RestingOrder[] {
    const orders: RestingOrder[] = [];
    for (const { newest } of this.#queues) for (let order = newest; order; order = order.older) orders.push(order);
    return orders.reverse();
  }

  /** For each queue its side, price, unseen time, sum of births and count, and then its orders, oldest first. */
  save(): Float64Array {
    const queues = this.#queues;
    const saved = new Float64Array(5 * (queues.length + this.byId.size));
    let at = 0;
    for (const { side, price, unseenSince, births, orders, newest } of queues) {
      saved.set([side, price, unseenSince, births, orders], at);
      for (let order = newest, place = orders; order; order = order.older, place--) {
        saved.set([order.id, order.size, order.born, Number(order.modified), order.filled], at + 5 * place);
      }
      at += 5 * (1 + orders);
    }
    return saved;
  }

  restore(saved: Float64Array): void {
    for (let at = 0; at < saved.length; ) {
      const [side, price, unseenSince, births, orders] = saved.subarray(at, at + 5);
      const end = at + 5 * (1 + orders);
      for (at += 5; at < end; at += 5) {
        this.add(saved[at], side as Side, price, saved[at + 1], saved[at + 2], saved[at + 3] === 1).filled =
          saved[at + 4];
      }
      Object.assign(this.#queueAt(side as Side, price), { unseenSince, births });
    }
  }

  get #queues(): Queue[] {
    return [...this.asks.levels, ...this.bids.levels];
  }

  #ladder(side: Side): Ladder<Queue> {
    return side === ASK ? this.asks : this.bids;
  }

  #queueAt(side: Side, price: number): Queue {
    const ladder = this.#ladder(side);
    const rank = ladder.rankOf(price);
    return ladder.find(rank, price) ?? ladder.insert(rank, new Queue(side, price));
  }

  /** The queue at `price` takes the rank, and those that stood before it are gone. */
  #bringTo(ladder: Ladder<Queue>, rank: number, price: number): Queue {
    const { side } = ladder;
    while (rank < ladder.count && side * (ladder.at(rank).price - price) > 0) this.#drop(ladder, rank);
    return ladder.find(rank, price) ?? ladder.insert(rank, new Queue(side, price));
  }

  #forget(queue: Queue): void {
    for (let order = queue.newest; order; order = order.older) this.byId.delete(order);
    queue.newest = undefined;
    queue.size = queue.orders = queue.modified = queue.births = 0;
  }

  #drop(ladder: Ladder<Queue>, rank: number): void {
    this.#forget(ladder.at(rank));
    ladder.remove(rank);
  }
}
