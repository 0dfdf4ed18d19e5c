/**
 * What stood in the best queues, and what of it was cancelled. A feed gives a queue's volume, and not its orders. Where
 * every event is one whole order, as in the paper's book, they can be counted all the same. Elsewhere a cancellation
 * weighs its share of the volume, which is right whatever the sizes, but noisier.
 */
import { CANCEL, type Events, LIMIT, MARKET, RESUMED } from "../events/events.ts";

export interface Queues {
  /** The orders that stood in the two queues before each row, and those that it cancelled. Both are 0 after a pause. */
  readonly standing: Float32Array;
  readonly cancelled: Float32Array;
}

/** The bid and the ask. */
const SIDES = [-1, 1];
/** Orders are counted if they add up in this share of the queues that were seen from their first order to their last. */
const [LEAST_BALANCED, LEAST_SEEN_WHOLE] = [0.98, 10];

const volumesOf = (events: Events, side: number): Float32Array => (side < 0 ? events.bidQueues : events.askQueues);

/** 1 if the row has an event of this kind on this side, and otherwise 0. */
const eventsOf = (kind: number, { fired }: Events, row: number, side: number): number =>
  (fired[row] >> (side < 0 ? kind : 5 - kind)) & 1;

const netOrders = (events: Events, row: number, side: number): number =>
  eventsOf(LIMIT, events, row, side) - eventsOf(CANCEL, events, row, side) - eventsOf(MARKET, events, row, side);

/** The ticks by which a quote falls back: above 0 if its queue has emptied, and below 0 if an order has bettered it. */
const retreatOf = ({ fired, midChanges, spreads }: Events, row: number, side: number): number =>
  fired[row] & RESUMED ? Number.NaN : Math.round(side * midChanges[row] + (spreads[row] - spreads[row - 1]) / 2);

/** One queue's time at the best, from the row that brings it there to the row that ends that. */
interface Spell {
  readonly first: number;
  readonly last: number;
  /** The orders that joined it in between, less those that left. */
  readonly net: number;
  /** It began as one order inside the spread, and it ended empty. */
  readonly isNew: boolean;
  readonly isEmptied: boolean;
}

function* spellsOf(events: Events, side: number): Generator<Spell> {
  for (let row = 1, first = 0, net = 0, isNew = false; row < events.times.length; row++) {
    const retreat = retreatOf(events, row, side);
    if (retreat === 0 && row + 1 < events.times.length) net += netOrders(events, row, side);
    else {
      yield { first, last: row, net, isNew, isEmptied: retreat > 0 };
      [first, net, isNew] = [row, 0, retreat < 0];
    }
  }
}

function ordersAddUp(events: Events): boolean {
  let [seenWhole, balanced] = [0, 0];
  for (const side of SIDES) {
    for (const { net, isNew, isEmptied } of spellsOf(events, side)) {
      seenWhole += Number(isNew && isEmptied);
      balanced += Number(isNew && isEmptied && net === 0);
    }
  }
  return seenWhole >= LEAST_SEEN_WHOLE && balanced >= LEAST_BALANCED * seenWhole;
}

/** A queue begins or ends with one order. If it does neither, its last volume tells its orders without bias. */
function addOrders({ standing, cancelled }: Queues, events: Events, side: number): void {
  for (const { first, last, net, isNew, isEmptied } of spellsOf(events, side)) {
    let orders = isNew ? 1 : (isEmptied ? 1 : volumesOf(events, side)[last - 1]) - net;
    for (let row = first + 1; row <= last && !(events.fired[row] & RESUMED); row++) {
      standing[row] += Math.max(orders, 0);
      cancelled[row] += eventsOf(CANCEL, events, row, side);
      orders += netOrders(events, row, side);
    }
  }
}

/**
 * About the orders in a queue of this many mean sizes: a small one still holds an order, and a large one may hold a
 * large order. It only weighs the evidence. Whatever the sizes, a queue loses the share ν of itself in a unit of time.
 */
const ordersIn = (volume: number): number => (volume > 0 ? (1 + volume) / 2 : 0);

function addShares({ standing, cancelled }: Queues, events: Events, side: number): void {
  const volumes = volumesOf(events, side);
  for (let row = 1; row < volumes.length; row++) {
    if (events.fired[row] & RESUMED) continue;
    const orders = ordersIn(volumes[row - 1]);
    standing[row] += orders;
    if (!eventsOf(CANCEL, events, row, side)) continue;
    const lost = retreatOf(events, row, side) > 0 ? 1 : 1 - volumes[row] / volumes[row - 1];
    // Where other orders share the timestamp, the queue's change is not the cancellation's, which counts as one order.
    const isShared = eventsOf(LIMIT, events, row, side) || eventsOf(MARKET, events, row, side) || !(lost > 0);
    cancelled[row] += orders * (isShared ? 1 / Math.max(volumes[row - 1], 1) : lost);
  }
}

export function queuesOf(events: Events): Queues {
  const [standing, cancelled] = [0, 1].map(() => new Float32Array(events.times.length));
  const add = ordersAddUp(events) ? addOrders : addShares;
  for (const side of SIDES) add({ standing, cancelled }, events, side);
  return { standing, cancelled };
}
