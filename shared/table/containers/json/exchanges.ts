/** What the messages of exchanges' and vendors' sockets say. */
import { levels, type MarketEvent, type Origin, order, quote, trade } from "./events.ts";
import { FixLine } from "./fix.ts";
import { isObject, type JsonObject, jsonIn } from "./values.ts";

/** Gives nothing for another's message, or for one that is no market event. */
type Dialect = (message: JsonObject) => MarketEvent[] | undefined;

const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const objectsOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? value : [value]).filter(isObject);
const wordOf = (value: unknown): string => (typeof value === "string" ? value : "");
const isBuy = (side: unknown): boolean => /^b/i.test(wordOf(side));
const before = (sequence: unknown): number | undefined => (typeof sequence === "number" ? sequence - 1 : undefined);

const binance: Dialect = (message) => {
  const data = objectOf(message.data ?? message.result ?? message);
  const [streamSymbol, stream] = wordOf(message.stream).split("@");
  const channel = stream ?? (wordOf(data.e) || undefined);
  const origin = { channel, timestamp: data.T ?? data.E, symbol: data.s ?? (streamSymbol.toUpperCase() || undefined) };
  if ("lastUpdateId" in data && "bids" in data) return [levels(origin, data.bids, data.asks, true, data.lastUpdateId)];
  if (data.e === "depthUpdate") {
    const isTopLevels = /^depth\d/.test(stream);
    return [
      { ...levels(origin, data.b, data.a, isTopLevels, data.u, data.pu ?? before(data.U)), first_sequence: data.U },
    ];
  }
  // m: the buyer is the maker.
  if (data.e === "trade" || data.e === "aggTrade") return [trade(origin, data.p, data.q, !data.m)];
  if (
    !("s" in data) ||
    [data.b, data.B, data.a, data.A].some((field) => field === undefined || typeof field === "object")
  )
    return undefined;
  // Gate spells a quote alike, but for its time.
  const quoted = { ...origin, channel: channel ?? "bookTicker", timestamp: origin.timestamp ?? data.t };
  return [quote(quoted, data.b, data.B, data.a, data.A)];
};

const bybit: Dialect = ({ topic, type, ts, cts, data }) => {
  const [name, depth] = wordOf(topic).split(".");
  if (name === "publicTrade")
    return objectsOf(data).map(({ T, s, p, v, S }) =>
      trade({ channel: name, timestamp: T, symbol: s }, p, v, isBuy(S)),
    );
  if (name !== "orderbook") return undefined;
  const { s, b, a, u } = objectOf(data);
  // An update numbered 1 follows a restart of the service, and is the whole book.
  return [
    levels({ channel: depth, timestamp: cts ?? ts, symbol: s }, b, a, type === "snapshot" || u === 1, u, before(u)),
  ];
};

const okx: Dialect = ({ arg, action, data }) => {
  if (!isObject(arg)) return undefined;
  return objectsOf(data).flatMap((item) => {
    const origin = { channel: wordOf(arg.channel), timestamp: item.ts, symbol: arg.instId };
    if ("bids" in item) return levels(origin, item.bids, item.asks, action !== "update", item.seqId, item.prevSeqId);
    if ("bidPx" in item) return quote(origin, item.bidPx, item.bidSz, item.askPx, item.askSz);
    return "tradeId" in item ? trade(origin, item.px ?? item.price, item.sz ?? item.size, isBuy(item.side)) : [];
  });
};

/** Changes of side, price and size, as the lists of bids and of asks. */
function sidesOf(changes: readonly unknown[][]): [unknown[], unknown[]] {
  const of = (isBid: boolean): unknown[] =>
    changes.filter(([side]) => isBuy(side) === isBid).map((change) => change.slice(1));
  return [of(true), of(false)];
}

/** The full channel. An order is on the book from when it is open, and a match takes its size off. */
function coinbaseOrder(origin: Origin, message: JsonObject): MarketEvent {
  const { type, order_id, sequence, old_size, new_size, new_price, old_price, price = new_price } = message;
  const told = (action: MarketEvent["action"], size?: unknown): MarketEvent =>
    order(origin, { action, order_id, side: isBuy(message.side) ? "buy" : "sell", price, size, sequence });
  // A market order has no price.
  if (type === "received" || price === undefined || price === null) return told("none");
  if (type !== "change") return type === "open" ? told("add", message.remaining_size) : told("delete");
  // One that is cut to prevent a self-trade may not be open yet, and must not be put on the book.
  const cut = new_price === old_price ? Number(old_size) - Number(new_size) : 0;
  return cut > 0 ? told("cancel", cut) : told("modify", new_size);
}

/** The answer to a request for the book at level 3, whose third value is an order's id. */
const coinbaseOrders: Dialect = ({ bids, asks, sequence, time: timestamp, product_id: symbol }) => {
  if (sequence === undefined || !wordOf(listOf(listOf(bids)[0])[2]).includes("-")) return undefined;
  const told = (fields: Parameters<typeof order>[1]): MarketEvent =>
    order({ timestamp, symbol }, { ...fields, sequence, is_snapshot: true });
  const of = (orders: unknown, side: "buy" | "sell"): MarketEvent[] =>
    listOf(orders)
      .map(listOf)
      .map(([price, size, order_id]) => told({ action: "add", order_id, side, price, size }));
  return [told({ action: "clear" }), ...of(bids, "buy"), ...of(asks, "sell")];
};

/** A match names the resting order's side. */
const coinbaseExchange: Dialect = (message) => {
  const { type, product_id: symbol, time: timestamp } = message;
  if (symbol === undefined) return undefined;
  const origin = { channel: wordOf(type), timestamp, symbol };
  if (type === "snapshot") return [levels({ timestamp, symbol }, message.bids, message.asks, true)];
  if (type === "l2update") return [levels(origin, ...sidesOf(listOf(message.changes).map(listOf)), false)];
  if (type === "ticker")
    return [quote(origin, message.best_bid, message.best_bid_size, message.best_ask, message.best_ask_size)];
  const { sequence, maker_order_id: order_id, price, size, side } = message;
  if (type === "match") return [{ ...trade(origin, price, size, !isBuy(side)), action: "match", order_id, sequence }];
  const isOrder = sequence !== undefined && /^(received|open|change|done)$/.test(origin.channel);
  return isOrder ? [coinbaseOrder({ ...origin, channel: "full" }, message)] : undefined;
};

/** A message's own time is when it was sent. A trade is signed by the quotes, since its side may be either party's. */
const coinbaseAdvanced: Dialect = ({ channel, timestamp, events }) => {
  if (channel !== "l2_data" && channel !== "market_trades") return undefined;
  return objectsOf(events).flatMap(({ type, product_id: symbol, updates, trades }) => {
    const isSnapshot = type === "snapshot";
    if (channel === "market_trades") {
      const made = isSnapshot ? [] : objectsOf(trades);
      return made.map(({ time, product_id, price, size }) =>
        trade({ channel, timestamp: time, symbol: product_id }, price, size),
      );
    }
    const changes = objectsOf(updates).map(({ side, price_level, new_quantity }) => [side, price_level, new_quantity]);
    const happened = isSnapshot ? undefined : objectsOf(updates).at(-1)?.event_time;
    return levels({ channel, timestamp: happened ?? timestamp, symbol }, ...sidesOf(changes), isSnapshot);
  });
};

const KRAKEN_DEPTHS = [10, 25, 100, 500, 1000];

function krakenLevels(origin: Origin, bids: unknown, asks: unknown, isSnapshot: boolean): MarketEvent {
  const shown = Math.max(listOf(bids).length, listOf(asks).length);
  const kept_levels = isSnapshot ? KRAKEN_DEPTHS.find((depth) => depth >= shown) : undefined;
  return { ...levels(origin, bids, asks, isSnapshot), kept_levels };
}

const kraken: Dialect = ({ channel, type, data }) => {
  if (typeof channel !== "string" || (type !== "snapshot" && type !== "update")) return undefined;
  return objectsOf(data).flatMap((item) => {
    const origin = { channel, timestamp: item.timestamp, symbol: item.symbol };
    if (channel === "book") return krakenLevels(origin, item.bids, item.asks, type === "snapshot");
    if (channel === "ticker") return quote(origin, item.bid, item.bid_qty, item.ask, item.ask_qty);
    // Its snapshot of trades is of those before the capture began.
    return channel === "trade" && type === "update" ? trade(origin, item.price, item.qty, isBuy(item.side)) : [];
  });
};

/** A list of the channel's number, its content, its name and the pair. Each level has the time of its last change. */
function krakenVersion1(message: readonly unknown[]): MarketEvent[] {
  const [channel, symbol] = message.slice(-2).map(wordOf);
  const at = (timestamp: unknown): Origin => ({ channel, timestamp, symbol });
  const content = listOf(message[1]);
  if (channel === "spread") return [quote(at(content[2]), content[0], content[3], content[1], content[4])];
  if (channel === "trade")
    return content.map(listOf).map(([price, size, time, side]) => trade(at(time), price, size, isBuy(side)));
  if (!/^book-\d+$/.test(channel)) return [];
  const { bs, as, b = bs, a = as }: JsonObject = { ...objectOf(message[1]), ...objectOf(message[2]) };
  const times = [...listOf(b), ...listOf(a)].map((level) => wordOf(listOf(level)[2]));
  return [krakenLevels(at(times.sort().at(-1)), b, a, bs !== undefined)];
}

const krakenFutures: Dialect = (message) => {
  const { feed, product_id: symbol, timestamp, side, price, qty } = message;
  const origin = { channel: "book", timestamp, symbol };
  if (symbol === undefined) return undefined;
  if (feed === "book_snapshot") return [levels(origin, message.bids, message.asks, true)];
  if (feed === "book") return [levels(origin, ...sidesOf([[side, price, qty]]), false)];
  return feed === "trade"
    ? [trade({ channel: feed, timestamp: message.time, symbol }, price, qty, isBuy(side))]
    : undefined;
};

const deribit: Dialect = ({ method, params }) => {
  if (method !== "subscription") return undefined;
  const { channel, data } = objectOf(params);
  // A change of a level is its action, price and size.
  const pairs = (side: unknown): unknown[] => listOf(side).map((level) => listOf(level).slice(-2));
  return objectsOf(data).flatMap((item) => {
    const { timestamp, instrument_name: symbol } = item;
    const origin = { channel: wordOf(channel).replace(wordOf(symbol), ""), timestamp, symbol };
    if ("bids" in item)
      return levels(
        origin,
        pairs(item.bids),
        pairs(item.asks),
        !("prev_change_id" in item),
        item.change_id,
        item.prev_change_id,
      );
    if ("trade_id" in item) return trade(origin, item.price, item.amount, isBuy(item.direction));
    return "best_bid_price" in item
      ? quote(origin, item.best_bid_price, item.best_bid_amount, item.best_ask_price, item.best_ask_amount)
      : [];
  });
};

const hyperliquid: Dialect = ({ channel, data }) => {
  if (channel !== "l2Book" && channel !== "bbo" && channel !== "trades") return undefined;
  const items = objectsOf(data).filter((item) => "coin" in item);
  // After subscribing it sends the latest trades, which unlike a block's are of several times.
  if (items.some(({ time }) => time !== items[0].time)) return [];
  return items.map(({ coin, time, levels: sides, bbo, px, sz, side }) => {
    const origin = { channel, timestamp: time, symbol: coin };
    if (channel === "trades") return trade(origin, px, sz, isBuy(side));
    if (channel === "l2Book") return levels(origin, listOf(sides)[0], listOf(sides)[1], true);
    const [bid, ask] = [0, 1].map((place) => objectOf(listOf(bbo)[place]));
    return quote(origin, bid.px ?? null, bid.sz, ask.px ?? null, ask.sz);
  });
};

const bitmex: Dialect = ({ table, action, data }) => {
  if (typeof table !== "string" || action === undefined) return undefined;
  const channel = table;
  const items = objectsOf(data);
  const originOf = ({ timestamp, symbol }: JsonObject): Origin => ({ channel, timestamp, symbol });
  if (channel === "quote")
    return items.map((item) => quote(originOf(item), item.bidPrice, item.bidSize, item.askPrice, item.askSize));
  if (channel === "trade")
    return action === "insert"
      ? items.map((item) => trade(originOf(item), item.price, item.size, isBuy(item.side)))
      : [];
  if (!channel.startsWith("orderBookL2")) return undefined;
  const changes = new Map<unknown, unknown[][]>(items.map(({ symbol }) => [symbol, []]));
  for (const { symbol, side, price, size } of items)
    changes.get(symbol)?.push([side, price, action === "delete" ? 0 : size]);
  return [...changes].map(([symbol, own]) =>
    levels({ ...originOf(items[0]), symbol }, ...sidesOf(own), action === "partial"),
  );
};

/** Asked for the top of the book, it gives one level a side, and then each side's new best. */
const geminiVersion1: Dialect = ({ socket_sequence, timestampms: timestamp, events }) => {
  if (socket_sequence === undefined) return undefined;
  const bySymbol = new Map<unknown, JsonObject[]>(objectsOf(events).map(({ symbol }) => [symbol, []]));
  for (const event of objectsOf(events)) bySymbol.get(event.symbol)?.push(event);
  return [...bySymbol].flatMap(([symbol, own]) => {
    const origin = { channel: "", timestamp, symbol };
    const trades = own
      .filter(({ type }) => type === "trade")
      .map(({ price, amount, makerSide: side }) =>
        trade(origin, price, amount, side === "auction" ? undefined : side === "ask"),
      );
    const changes = own.filter((event) => "remaining" in event);
    if (changes.length === 0) return trades;
    const [{ type, reason }] = changes;
    const [bids, asks] = sidesOf(changes.map(({ side, price, remaining }) => [side, price, remaining]));
    const isTop = reason === "initial" ? bids.length < 2 && asks.length < 2 : [type, reason].includes("top-of-book");
    if (!isTop) return [...trades, levels(origin, bids, asks, reason === "initial")];
    const [bid, ask] = [bids, asks].map((side) => listOf(side.at(-1)));
    return [...trades, { ...quote(origin, bid[0], bid[1], ask[0], ask[1]), is_snapshot: reason === "initial" }];
  });
};

/** Its levels have no time. The first message is the book, and lists the latest trades too. */
const geminiVersion2: Dialect = (message) => {
  const { type, symbol, timestamp, changes } = message;
  const origin = { channel: wordOf(type), timestamp, symbol };
  if (type === "trade" && "event_id" in message)
    return [trade(origin, message.price, message.quantity, isBuy(message.side))];
  if (type !== "l2_updates" || !Array.isArray(changes)) return undefined;
  return [levels(origin, ...sidesOf(changes.map(listOf)), "trades" in message || "auction_events" in message)];
};

/** The recorder cryptofeed writes the whole book now and then, and its changes between. */
const cryptofeed: Dialect = ({ receipt_timestamp, timestamp, symbol, book, delta }) => {
  if (receipt_timestamp === undefined || !isObject(book ?? delta)) return undefined;
  const { bid, ask } = objectOf(book ?? delta);
  return [levels({ channel: "", timestamp: timestamp ?? receipt_timestamp, symbol }, bid, ask, isObject(book))];
};

/** A trade's side may be either party's, so the quotes sign it. */
const polymarket: Dialect = (message) => {
  const { event_type: type, timestamp, asset_id, bids = message.buys, asks = message.sells } = message;
  const of = (symbol = asset_id): Origin => ({ channel: "", timestamp, symbol });
  if (!("market" in message)) return undefined;
  if (type === "book") return [levels(of(), bids, asks, true)];
  if (type === "last_trade_price") return [trade(of(), message.price, message.size)];
  if (type !== "price_change") return undefined;
  return objectsOf(message.price_changes ?? message.changes).map(({ asset_id, side, price, size }) =>
    levels(of(asset_id), ...sidesOf([[side, price, size]]), false),
  );
};

/** Polygon's sockets, and Alpaca's sockets and pages, spell a quote alike. */
const polygonOrAlpaca: Dialect = (message) => {
  const origin = { channel: "", timestamp: message.t, symbol: message.sym ?? message.pair ?? message.S };
  if ("t" in message && "bp" in message && "ap" in message)
    return [quote(origin, message.bp, message.bs, message.ap, message.as)];
  return message.ev === "T" || message.ev === "XT" || message.T === "t"
    ? [trade(origin, message.p, message.s)]
    : undefined;
};

const dialects = [
  binance,
  bybit,
  okx,
  coinbaseOrders,
  coinbaseExchange,
  coinbaseAdvanced,
  kraken,
  krakenFutures,
  deribit,
  hyperliquid,
  bitmex,
  geminiVersion1,
  geminiVersion2,
  cryptofeed,
  polymarket,
  polygonOrAlpaca,
];

function eventsOf(message: unknown): MarketEvent[] {
  if (Array.isArray(message) && typeof message[0] === "number") return krakenVersion1(message);
  if (Array.isArray(message)) return message.filter(isObject).flatMap(eventsOf);
  if (!isObject(message)) return [];
  for (const dialect of dialects) {
    const events = dialect(message);
    if (events) return events;
  }
  return [];
}

/** A recorder may keep a message in a field of its own object, as it is or as text. */
function wrappedEvents(wrapping: JsonObject): MarketEvent[] {
  const found = Object.values(wrapping)
    .map((value) => eventsOf(typeof value === "string" ? jsonIn(value) : value))
    .filter(({ length }) => length > 0);
  return found.length === 1 ? found[0] : [];
}

const RECORDED_TIME = /^t$|time|stamp|recv|receiv|(^|_)ts($|_)/i;

export function eventsIn(message: unknown): MarketEvent[] {
  if (message instanceof FixLine) return message.events;
  const own = eventsOf(message);
  if (!isObject(message)) return own;
  const events = own.length > 0 ? own : wrappedEvents(message);
  for (const event of events) {
    event.symbol ??= message.symbol;
    event.timestamp ??= Object.entries(message).find(([key]) => RECORDED_TIME.test(key))?.[1];
  }
  return events;
}

/** Databento's JSON nests its header and levels, which its CSV names `ts_event` and `bid_px_00`. */
export function withLevelsNamed(message: unknown): unknown {
  if (!isObject(message) || !isObject(message.hd) || !Array.isArray(message.levels)) return message;
  const { levels: ranks, ...record } = message;
  for (const [rank, level] of objectsOf(ranks).entries())
    for (const key in level) record[`${key}_0${rank}`] = level[key];
  return record;
}
