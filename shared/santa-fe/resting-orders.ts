/** The orders of a book, each as a record of integers: in a queue at its price, and in one list of them all. */

const PRICE = 0;
const SIZE = 1;
/** Its place in the list. */
const SLOT = 2;
const BEFORE = 3;
const AFTER = 4;
const FIELDS = 5;

/** With the room that growing leaves. */
export const ORDER_BYTES = 3 * (4 * FIELDS + 4 + 8);

/** An order is known by its record's number, which another takes once it is removed. */
export class RestingOrders {
  count = 0;
  /** The total size at each price. */
  readonly volumes: Float64Array;
  /** A queue is a ring through the record whose number is its price, so that no case is special. */
  private records: Int32Array;
  /** The resting orders, and after them the free records. */
  private list = new Int32Array(0);
  private ids = new Float64Array(0);
  private lastId = 0;

  constructor(prices: number) {
    this.volumes = new Float64Array(prices);
    this.records = new Int32Array(FIELDS * prices).map((_, at) => Math.floor(at / FIELDS));
  }

  inSlot(slot: number): number {
    return this.list[slot];
  }

  oldestAt(price: number): number {
    return this.records[FIELDS * price + AFTER];
  }

  priceOf(order: number): number {
    return this.records[FIELDS * order + PRICE];
  }

  sizeOf(order: number): number {
    return this.records[FIELDS * order + SIZE];
  }

  /** Counted from 1, in order of arrival. */
  idOf(order: number): number {
    return this.ids[order];
  }

  add(price: number, size: number): number {
    if (this.count === this.list.length) this.grow();
    const { records } = this;
    const order = this.list[this.count];
    const newest = records[FIELDS * price + BEFORE];
    records[FIELDS * order + PRICE] = price;
    records[FIELDS * order + SIZE] = size;
    records[FIELDS * order + SLOT] = this.count++;
    records[FIELDS * order + BEFORE] = newest;
    records[FIELDS * order + AFTER] = price;
    records[FIELDS * newest + AFTER] = order;
    records[FIELDS * price + BEFORE] = order;
    this.ids[order] = ++this.lastId;
    this.volumes[price] += size;
    return order;
  }

  /** Its record can still be read until the next `add`. */
  remove(order: number): void {
    const { records, list } = this;
    const slot = records[FIELDS * order + SLOT];
    const before = records[FIELDS * order + BEFORE];
    const after = records[FIELDS * order + AFTER];
    const last = list[--this.count];
    list[slot] = last;
    list[this.count] = order;
    records[FIELDS * last + SLOT] = slot;
    records[FIELDS * before + AFTER] = after;
    records[FIELDS * after + BEFORE] = before;
    this.volumes[this.priceOf(order)] -= this.sizeOf(order);
  }

  private grow(): void {
    const { records, list, ids } = this;
    const [prices, capacity] = [this.volumes.length, Math.ceil(1.5 * list.length) + 1000];
    this.list = new Int32Array(capacity).map((_, slot) => prices + slot);
    this.records = new Int32Array(FIELDS * (prices + capacity));
    this.ids = new Float64Array(prices + capacity);
    this.list.set(list);
    this.records.set(records);
    this.ids.set(ids);
  }
}
