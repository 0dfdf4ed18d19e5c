/**
 * Orders by id, as a hash table whose chains run through the orders themselves. Nearly every message adds or deletes an
 * entry, and a `Map` rebuilds itself all the while to be rid of the deleted ones.
 */

export interface Indexed<Order> {
  readonly id: number;
  nextInBucket: Order | undefined;
}

const FIRST_BITS = 8;
/** 2³² over the golden ratio, which spreads neighbouring ids evenly. */
const FIBONACCI = 0x9e3779b1 | 0;

/** Of a whole number's two halves. */
const hashOf = (id: number): number => Math.imul(Math.imul(id * 2 ** -32, FIBONACCI) + (id | 0), FIBONACCI);

export class OrderIndex<Order extends Indexed<Order>> {
  size = 0;
  #bits = FIRST_BITS;
  #buckets: (Order | undefined)[] = Array(2 ** FIRST_BITS).fill(undefined);

  get(id: number): Order | undefined {
    let order = this.#buckets[this.#bucketOf(id)];
    while (order !== undefined && order.id !== id) order = order.nextInBucket;
    return order;
  }

  /** Its id must be new. */
  add(order: Order): void {
    if (2 * ++this.size > this.#buckets.length) this.#grow();
    this.#link(order);
  }

  /** It must have been added. */
  delete(order: Order): void {
    const bucket = this.#bucketOf(order.id);
    let before = this.#buckets[bucket] as Order;
    if (before === order) this.#buckets[bucket] = order.nextInBucket;
    else {
      while (before.nextInBucket !== order) before = before.nextInBucket as Order;
      before.nextInBucket = order.nextInBucket;
    }
    this.size--;
  }

  #bucketOf(id: number): number {
    return hashOf(id) >>> (32 - this.#bits);
  }

  #link(order: Order): void {
    const bucket = this.#bucketOf(order.id);
    order.nextInBucket = this.#buckets[bucket];
    this.#buckets[bucket] = order;
  }

  #grow(): void {
    const chains = this.#buckets;
    this.#buckets = Array(2 ** ++this.#bits).fill(undefined);
    for (let order of chains) {
      while (order !== undefined) {
        const next: Order | undefined = order.nextInBucket;
        this.#link(order);
        order = next;
      }
    }
  }
}
