/** One book as vendors and exchanges lay it out. Each layout stands for a way of misreading a file. */
import { states } from "./known-book.ts";
import { lines } from "./support.ts";

export const table = (header, rowsOf) => lines(...(header ? [header] : []), ...states.flatMap(rowsOf));
export const capture = (messagesOf) =>
  lines(
    ...states
      .flatMap(messagesOf)
      .filter(Boolean)
      .map((message) => JSON.stringify(message)),
  );

export const changed = ({ changes }, isBid) =>
  changes.filter((change) => change.isBid === isBid).map(({ price, size }) => [price, size]);
export const lastTrade = ({ k }) => states.findLast((state) => state.k <= k && (state.trade || state.k === 0));

/** Of the best ten levels. Those that only fall out of them are not deleted. */
function inScope({ k, ...state }, side) {
  const before = new Map(states[k - 1]?.[side].slice(0, 10));
  const gone = [...before.keys()].filter((price) => !state[side].some(([other]) => other === price));
  const fresh = state[side].slice(0, 10).filter(([price, size]) => before.get(price) !== size);
  return [...gone.map((price) => [price, 0]), ...fresh];
}

function coinbaseLevels({ k, iso: time, bids, asks, changes }) {
  if (k === 0) return { type: "snapshot", product_id: "Z", bids, asks };
  return {
    type: "l2update",
    product_id: "Z",
    time,
    changes: changes.map(({ isBid, price, size }) => [isBid ? "buy" : "sell", price, size]),
  };
}

export function bybitLevels(state, depth) {
  const { k, ms, bids, asks } = state;
  const [b, a] = depth === 1 ? [[bids[0]], [asks[0]]] : [changed(state, true), changed(state, false)];
  const type = k === 0 || depth === 1 ? "snapshot" : "delta";
  return { topic: `orderbook.${depth}.Z`, type, ts: ms, data: { s: "Z", b, a, u: 1000 * depth + k } };
}

/** The file, the options that it needs, and whether it has trades. */
export const layouts = {
  "a clock of receipt before the exchange's": [
    table("received_time,origin_time,bid,bid_size,ask,ask_size", (s) =>
      [s.ms + 9 + (s.k % 13), s.ms, s.bids[0], s.asks[0]].join(),
    ),
  ],
  "a clock of receipt with a known name, and the exchange's with none": [
    table("local_timestamp,exch_ts,bid,bid_size,ask,ask_size", (s) =>
      [s.ms + 9 + (s.k % 13), s.ms, s.bids[0], s.asks[0]].join(),
    ),
  ],
  "a clock of receipt beside that of the last trade": [
    table("received_time,deal_time,bid,bid_size,ask,ask_size", (s) =>
      [s.ms, lastTrade(s).ms, s.bids[0], s.asks[0]].join(),
    ),
  ],
  "Coinbase's levels beside a ticker that shows only the trades' quotes": [
    capture((s) => [
      coinbaseLevels(s),
      s.trade && { type: "ticker", product_id: "Z", time: s.iso, best_bid: s.bid, best_ask: s.ask },
    ]),
  ],
  "Coinbase's Advanced Trade, which is sent later than it happens": [
    capture(({ k, ms, iso, changes, trade }) => [
      trade && {
        channel: "market_trades",
        events: [{ type: "update", trades: [{ product_id: "Z", time: iso, ...trade }] }],
      },
      {
        channel: "l2_data",
        timestamp: new Date(ms + (k % 11)).toISOString(),
        events: [
          {
            type: k ? "update" : "snapshot",
            product_id: "Z",
            updates: changes.map(({ isBid, price, size }) => ({
              side: isBid ? "bid" : "offer",
              event_time: iso,
              price_level: price,
              new_quantity: size,
            })),
          },
        ],
      },
    ]),
    {},
    true,
  ],
  "Kraken's ten levels, whose snapshot has no time": [
    capture((s) => {
      const [bids, asks] = ["bids", "asks"].map((side) => inScope(s, side).map(([price, qty]) => ({ price, qty })));
      const timestamp = s.k ? s.iso : undefined;
      return { channel: "book", type: s.k ? "update" : "snapshot", data: [{ symbol: "Z", bids, asks, timestamp }] };
    }),
  ],
  "Kraken's version 1": [
    capture((s) => {
      const time = (s.ms / 1000).toFixed(6);
      const [b, a] = ["bids", "asks"].map((side) => inScope(s, side).map((level) => [...level, time]));
      return [
        s.trade && [7, [[s.trade.price, s.trade.size, time, s.trade.isBuy ? "b" : "s"]], "trade", "Z"],
        a.length + b.length > 0 && [9, ...(s.k ? [{ a }, { b }] : [{ as: a, bs: b }]), "book-10", "Z"],
      ];
    }),
    {},
    true,
  ],
  "Kraken's futures, a level to a message": [
    capture(({ k, ms: timestamp, bids, asks, changes }) =>
      k === 0
        ? { feed: "book_snapshot", product_id: "Z", timestamp, bids, asks }
        : changes.map(({ isBid, price, size: qty }) => ({
            feed: "book",
            product_id: "Z",
            timestamp,
            side: isBid ? "buy" : "sell",
            price,
            qty,
          })),
    ),
  ],
  "Bybit's book at two depths, each the busier by turns": [
    capture((s) => [50, 1, s.k % 100 < 50 ? 50 : 1].map((depth) => bybitLevels(s, depth))),
  ],
  "BitMEX's levels among its trades": [
    capture(({ k, iso: timestamp, changes, trade }) => {
      const row = (isBuy, price, size) => ({ symbol: "Z", side: isBuy ? "Buy" : "Sell", price, size, timestamp });
      const levels = (action, own) => ({
        table: "orderBookL2",
        action,
        data: own.map(({ isBid, price, size }) => row(isBid, price, size || undefined)),
      });
      return [
        trade && { table: "trade", action: "insert", data: [row(trade.isBuy, trade.price, trade.size)] },
        ...(k
          ? changes.map((change) => levels(change.size ? "update" : "delete", [change]))
          : [levels("partial", changes)]),
      ];
    }),
    {},
    true,
  ],
  "Hyperliquid's best quotes and trades": [
    capture(({ ms: time, bids, asks, trade }) => [
      { channel: "bbo", data: { coin: "Z", time, bbo: [bids[0], asks[0]].map(([px, sz]) => ({ px, sz })) } },
      trade && {
        channel: "trades",
        data: [{ coin: "Z", time, side: trade.isBuy ? "B" : "A", px: trade.price, sz: trade.size }],
      },
    ]),
    {},
    true,
  ],
  "Gate's quotes, wrapped in whole seconds": [
    capture((s) => ({
      time: Math.floor(s.ms / 1000),
      result: { t: s.ms, s: "Z", b: s.bid, B: s.bidSize, a: s.ask, A: s.askSize },
    })),
  ],
  "OANDA's levels, with the size before the price": [
    capture((s) => ({
      asks: [{ liquidity: s.askSize, price: s.ask }],
      bids: [{ liquidity: s.bidSize, price: s.bid }],
      time: s.iso,
    })),
  ],
  "levels as Python prints them": [
    table("time,bids,asks", (s) => `${s.ms},"[('${s.bid}', ${s.bidSize})]","[('${s.ask}', ${s.askSize})]"`),
  ],
  "IEX's quotes, with the time of the last sale": [
    table("lastSaleTime,bidPrice,bidSize,askPrice,askSize,lastUpdated", (s) =>
      [lastTrade(s).ms, s.bids[0], s.asks[0], s.ms].join(),
    ),
  ],
  "IEX's levels and trade reports": [
    table("type,timestamp,side,size,price", ({ iso, changes, trade }) => [
      ...(trade ? [`trade_report,${iso},,${trade.size},${trade.price}`] : []),
      ...changes.map(({ isBid, price, size }) => `price_level_update,${iso},${isBid ? "B" : "S"},${size},${price}`),
    ]),
    {},
    true,
  ],
  "a row for each rank": [
    table("time,bid,bid_size,ask,ask_size", (s) =>
      s.bids.slice(0, 5).map((bid, rank) => [s.iso, bid, s.asks[rank]].join()),
    ),
  ],
  "CTP's empty levels, at the largest double": [
    table("time,BidPrice1,BidVolume1,AskPrice1,AskVolume1,BidPrice2,BidVolume2", (s) =>
      [s.iso, s.bids[0], s.asks[0], Number.MAX_VALUE, 0].join(),
    ),
  ],
  "LEAN's one side a row, with zeros for the other": [
    table("time,bid,bid_size,ask,ask_size", (s) => [`${s.iso},${s.bids[0]},0,0`, `${s.iso},0,0,${s.asks[0]}`]),
  ],
  "sides as FIX numbers them": [
    table("time,entry,price,size", (s) =>
      s.changes.map(({ isBid, price, size }) => [s.iso, isBid ? 0 : 1, price, size].join()),
    ),
    { columns: { side: "entry" } },
  ],
  "levels that also give their rank": [
    table("time,level,side,price,size", ({ iso, changes, bids, asks }) =>
      changes.map(({ isBid, price, size }) => {
        const better = isBid ? bids.filter(([other]) => other > price) : asks.filter(([other]) => other < price);
        return [iso, better.length, isBid ? "bid" : "ask", price, size].join();
      }),
    ),
  ],
  "trades and deletions, told in a column of any name": [
    table("time,op,side,price,size", ({ k, iso, changes, trade }) => [
      ...(trade ? [[iso, "trade", trade.isBuy ? "buy" : "sell", trade.price, trade.size].join()] : []),
      ...changes.map(({ isBid, price, size, before }) =>
        [iso, k ? (size ? "set" : "remove") : "snap", isBid ? "buy" : "sell", price, size || before].join(),
      ),
    ]),
    {},
    true,
  ],
  "levels as orders with no ids": [
    table("ts_event,action,side,price,size,order_id", (s) =>
      s.changes.map(({ isBid, price, size }) =>
        [s.iso, size ? "UPDATE" : "DELETE", isBid ? "BUY" : "SELL", price, size, 0].join(),
      ),
    ),
  ],
  "orders that are cancelled in part": [
    table("time,order_id,action,side,price,size", (s) =>
      s.changes.map(({ isBid, price, size, before }) => {
        const id = `${isBid}${price}-${states.findLast((state) => state.k <= s.k && state.changes.some((change) => change.price === price && !change.before)).k}`;
        const [action, amount] = size < before ? ["cancel", before - size] : [before ? "modify" : "add", size];
        return [s.iso, id, action, isBid ? "buy" : "sell", price, amount].join();
      }),
    ),
  ],
  "ThetaData's milliseconds of the day": [
    table("ms_of_day,bid,bid_size,ask,ask_size,date", (s) => [s.ms % 864e5, s.bids[0], s.asks[0], "20250318.0"].join()),
  ],
  "milliseconds after a colon": [
    table("time,bid,bid_size,ask,ask_size", (s) => [s.iso.slice(0, -1).replace(".", ":"), s.bids[0], s.asks[0]].join()),
  ],
  "dxFeed's digits with an offset, after each side's own time": [
    table("BidTime,AskTime,EventTime,bid,bid_size,ask,ask_size", (s) =>
      [
        s.ms - 1,
        lastTrade(s).ms,
        `${s.iso.slice(0, -1).replace(/[-:]/g, "").replace("T", "-")}+0000`,
        s.bids[0],
        s.asks[0],
      ].join(),
    ),
  ],
};
