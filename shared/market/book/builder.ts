/** Applies messages to resting orders. */
import { Kind, type Side, type TapeInfo } from "../tape/tape.ts";
import { type Filling, hasFilled, opensWhole, startFilling } from "./filling.ts";
import { tidy } from "./ladder.ts";
import type { RestingOrder, RestingOrders } from "./orders.ts";

export interface Message {
  readonly time: number;
  readonly id: number;
  kind: Kind;
  side: Side;
  price: number;
  size: number;
}

/** Follows the orders behind a feed that shows its own book. `replaces` marks an add that follows a delete at once. */
export function track(orders: RestingOrders, { time, id, kind, side, price, size }: Message, replaces: boolean): void {
  if (kind === Kind.Add) orders.add(id, side, price, size, time, replaces);
  if (kind < Kind.Reduce || kind > Kind.Execute) return;
  const order = orders.byId.get(id);
  if (!order || order.queue.price !== price || order.queue.side !== side) return;
  if (kind === Kind.Reduce) orders.markModified(order);
  orders.take(order, kind === Kind.Delete ? order.size : size);
}

export interface BuilderState {
  /** Messages about an order that was not on the book. */
  strays: number;
  /** The last few deleted ids, each with whether it had been on the book. */
  readonly deleted: Map<number, boolean>;
  /** The orders that a clearing took off at this time, since a snapshot may put them straight back. */
  cleared?: { readonly time: number; readonly orders: Map<number, [price: number, born: number, modified: boolean]> };
  /** Until the book has filled. */
  filling?: Filling;
}

const REMEMBERED_DELETES = 64;

/** Builds the book from a feed of orders, and restates each message by what it did, in LOBSTER's terms. */
export class BookBuilder {
  readonly state: BuilderState;
  readonly #orders: RestingOrders;
  readonly #info: TapeInfo;
  /** On a web socket an order's deletion can overtake its other events, which would leave it on the book for good. */
  readonly #mayArriveLate: boolean;
  readonly #announce: () => void;

  /** `announce` is called between the two halves of a replacement. */
  constructor(orders: RestingOrders, info: TapeInfo, announce: () => void, saved?: BuilderState) {
    this.state = saved ?? { strays: 0, deleted: new Map(), filling: startFilling() };
    this.#orders = orders;
    this.#info = info;
    this.#mayArriveLate = info.format === "order-events";
    this.#announce = announce;
  }

  apply(message: Message, replaces: boolean): void {
    const { time, id, kind, side, price, size } = message;
    const orders = this.#orders;
    if (this.state.cleared && this.state.cleared.time < time) this.state.cleared = undefined;
    if (this.#mayArriveLate && this.#isOvertaken(message)) {
      this.state.strays++;
      message.kind = Kind.Other;
    } else if (kind === Kind.Add && this.state.cleared) this.#putBack(message);
    else if (kind === Kind.Add) orders.add(id, side, price, size, time, replaces);
    else if (kind === Kind.Delete || kind >= Kind.Cancel) {
      message.kind = Kind.Other;
      if (kind === Kind.Clear) this.#clear(time);
      else this.#change(message, kind, orders.byId.get(id));
    }
    const { filling, strays } = this.state;
    if (filling && (opensWhole(time, kind, this.#info) || hasFilled(filling, message, strays, orders, this.#info))) {
      this.state.filling = undefined;
    }
  }

  #clear(time: number): void {
    this.state.cleared ??= { time, orders: new Map() };
    for (const { id, queue, born, modified } of this.#orders.list())
      this.state.cleared.orders.set(id, [queue.price, born, modified]);
    this.#orders.clear();
  }

  /** An order that a snapshot restates keeps its age, and is no new message. */
  #putBack(message: Message): void {
    const { time, id, side, price, size } = message;
    const [was, born = time, modified = false] = this.state.cleared?.orders.get(id) ?? [];
    if (was === price) message.kind = Kind.Other;
    this.#orders.add(id, side, price, size, was === price ? born : time, was === price && modified);
  }

  #isOvertaken({ kind, id }: Message): boolean {
    const { deleted } = this.state;
    const isResting = this.#orders.byId.get(id) !== undefined;
    // An id that was seen to come and go may be used again.
    if (kind !== Kind.Delete) return !isResting && (kind === Kind.Add ? deleted.get(id) === false : deleted.has(id));
    if (!deleted.has(id)) deleted.set(id, isResting);
    if (deleted.size > REMEMBERED_DELETES) deleted.delete(deleted.keys().next().value as number);
    return false;
  }

  #change(message: Message, kind: Kind, order?: RestingOrder): void {
    const { price, size } = message;
    const shrinks = order?.queue.price === price && size <= order.size;
    // The aggressor's own fill is reported too, and it was never on the book.
    if (!order && kind !== Kind.Fill) this.state.strays++;
    if (kind === Kind.Modify && size > 0 && !shrinks) this.#replace(message, order);
    else if (!order) return;
    else if (kind === Kind.Fill) order.filled += size;
    else if (kind === Kind.Cancel) this.#take(message, order, size);
    else this.#take(message, order, kind === Kind.Modify ? tidy(order.size - size) : order.size);
  }

  #replace(message: Message, order?: RestingOrder): void {
    const { time, id, side, price, size } = message;
    if (order) {
      this.#take(message, order, order.size);
      this.#announce();
    }
    message.kind = Kind.Add;
    message.side = side;
    message.price = price;
    message.size = size;
    this.#orders.add(id, side, price, size, time, true);
  }

  #take(message: Message, order: RestingOrder, size: number): void {
    const executed = order.filled > 0;
    order.filled = 0;
    if (size === 0) return;
    message.kind = executed ? Kind.Execute : size < order.size ? Kind.Reduce : Kind.Delete;
    message.side = order.queue.side;
    message.price = order.queue.price;
    message.size = Math.min(size, order.size);
    if (message.kind === Kind.Reduce) this.#orders.markModified(order);
    this.#orders.take(order, size);
  }
}
