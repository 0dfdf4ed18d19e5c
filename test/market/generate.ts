/** A made-up trading day from a book kept in the plainest way, written in several vendors' formats. */
import alea from "seedrandom/lib/alea.js";

const [ASK, BID] = [-1, 1];
const OPEN = 34_200e9;
/** 2024-05-17, in ns since 1970. */
export const MIDNIGHT = 1_715_904_000_000_000_000n;

/** Yields `{ time, type, order, size, asks, bids }`: a message in LOBSTER's terms, and the levels after it. */
export function* randomEvents({ messages, seed = 1, seconds = 23_400, resting = 60 }) {
  const random = alea(`day ${seed}`);
  const below = (count) => Math.floor(random() * count);
  const orders = [];
  let [time, lastId, mid] = [OPEN, 0, 10_000];
  let book = { asks: [], bids: [] };

  function event(type, order, size) {
    if (type === 1) orders.push(order);
    else if (type < 5) order.size -= size;
    if (type < 5 && order.size === 0) orders.splice(orders.indexOf(order), 1);
    const levels = [];
    for (const { price, size } of orders
      .filter((o) => o.side === order.side)
      .sort((a, b) => order.side * (b.price - a.price))) {
      if (levels.at(-1)?.price !== price) levels.push({ price, size: 0, orders: 0 });
      levels.at(-1).size += size;
      levels.at(-1).orders++;
    }
    book = { ...book, [order.side === ASK ? "asks" : "bids"]: levels };
    if (book.asks[0] && book.bids[0]) mid = Math.round((book.asks[0].price + book.bids[0].price) / 2);
    return { time, type, order, size, ...book };
  }

  function add(side) {
    const opposite = (side === ASK ? book.bids : book.asks)[0]?.price ?? mid;
    const price = opposite - side * (1 + Math.floor(20 * Math.sqrt(random())));
    const order = { id: ++lastId, side, price, size: 10 * (2 + below(30)) };
    return event(1, order, order.size);
  }

  for (let made = 0; made < messages; made++) {
    if (random() > 0.07) time += 1 + Math.floor((-Math.log(1 - random()) * seconds * 1e9) / (0.9 * messages));
    const [draw, order] = [random(), orders[below(orders.length)]];
    if (random() * (resting + orders.length) < resting) yield add(random() < 0.5 ? ASK : BID);
    else if (draw < 0.2) {
      const { price } = (order.side === ASK ? book.asks : book.bids)[0];
      const first = orders.find((o) => o.side === order.side && o.price === price);
      yield event(4, first, random() < 0.7 ? first.size : Math.ceil(first.size / 2));
    } else if (draw < 0.25) yield event(5, { id: 0, side: order.side, price: mid }, 7);
    else if (draw < 0.35 && order.size > 1) yield event(2, order, Math.floor(order.size / 2));
    else {
      yield event(3, order, order.size);
      if (draw < 0.5 && ++made < messages) yield add(order.side);
    }
  }
}

export function lobsterDay({ levels = 10, ...day }) {
  const [messages, orderbook] = [[], []];
  for (const { time, type, order, size, asks, bids } of randomEvents(day)) {
    const seconds = `${Math.floor(time / 1e9)}.${String(time % 1e9).padStart(9, "0")}`;
    messages.push([seconds, type, order.id, size, 100 * order.price, order.side].join());
    const cells = [];
    for (let rank = 0; rank < levels; rank++) {
      const [ask, bid] = [asks[rank], bids[rank]];
      cells.push(
        ask ? 100 * ask.price : 9999999999,
        ask?.size ?? 0,
        bid ? 100 * bid.price : -9999999999,
        bid?.size ?? 0,
      );
    }
    orderbook.push(cells.join());
  }
  return { messages: `${messages.join("\n")}\n`, orderbook: `${orderbook.join("\n")}\n` };
}

export const MBO_HEADER = "ts_recv,ts_event,publisher_id,instrument_id,action,side,price,size,order_id,flags,symbol";

export function databentoDay(day) {
  const lines = [MBO_HEADER];
  for (const { time, type, order, size } of randomEvents(day)) {
    const stamp = MIDNIGHT + BigInt(time);
    const [resting, taking] = order.side === ASK ? "AB" : "BA";
    const row = (action, side, id, flags) =>
      lines.push([stamp + 900n, stamp, 2, 7, action, side, order.price * 1e7, size, id, flags, "ABC"].join());
    if (type === 4) row("T", taking, 0, 0);
    if (type === 4) row("F", resting, order.id, 0);
    if (type === 5) row("T", "N", 0, 128);
    else row(type === 1 ? "A" : "C", resting, order.id, 128);
  }
  return `${lines.join("\n")}\n`;
}

export function quotesDay(day) {
  const lines = ["time,bid,bidSize,ask,askSize"];
  for (const { time, asks, bids } of randomEvents(day)) {
    const side = ([best]) => (best ? [(best.price / 100).toFixed(2), best.size] : ["", ""]);
    const stamp = `${new Date(Number(MIDNIGHT / 1_000_000n) + time / 1e6).toISOString().slice(0, 19)}.${String(time % 1e9).padStart(9, "0")}Z`;
    lines.push([stamp, ...side(bids), ...side(asks)].join());
  }
  return `${lines.join("\n")}\n`;
}
