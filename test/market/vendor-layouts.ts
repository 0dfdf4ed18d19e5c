/** One book as vendors and exchanges lay it out. Each layout stands for a way of misreading a file. */
import { states } from "./known-book.ts";
import { lines } from "./support.ts";
import {
  algoseek,
  bybitLevels,
  capture,
  changed,
  coinbaseBook,
  coinbaseFull,
  coinbaseLevels,
  fixBook,
  fixChanges,
  fixLine,
  gemini,
  inHalves,
  inScope,
  lastTrade,
  newBest,
  orderId,
  table,
} from "./vendor-rows.ts";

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
        const id = orderId(s, { isBid, price });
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
  "Coinbase's full channel": [
    lines(...[{ ...coinbaseBook(states[0], 0), time: states[0].iso }, ...coinbaseFull].map((m) => JSON.stringify(m))),
    {},
    true,
  ],
  "Gemini's version 1": [
    capture((s) =>
      gemini(
        s,
        s.changes.map(({ isBid, price, size }) => ({
          isBid,
          price,
          remaining: size,
          reason: s.k ? "place" : "initial",
        })),
      ),
    ),
    {},
    true,
  ],
  "Gemini's top of the book": [
    capture((s) => {
      // The opening has no time, so the second message restates it.
      const sides = newBest(s.k === 1 ? { ...s, k: 0 } : s);
      const reason = s.k ? "top-of-book" : "initial";
      return gemini(
        s,
        sides.map(({ isBid, level: [price, remaining] }) => ({ isBid, price, remaining, reason })),
      );
    }),
    {},
    true,
  ],
  "Gemini's version 2, with a recorder's time": [
    capture(({ k, ms, trade, ...s }) => [
      trade && {
        type: "trade",
        symbol: "Z",
        event_id: k,
        timestamp: ms,
        price: trade.price,
        quantity: trade.size,
        side: trade.isBuy ? "buy" : "sell",
      },
      {
        ...coinbaseLevels({ k: 1, changes: s.changes }),
        product_id: undefined,
        type: "l2_updates",
        symbol: "Z",
        trades: k ? undefined : [],
        time: ms,
      },
    ]),
    {},
    true,
  ],
  "AlgoSeek's national best among the venues' quotes": [algoseek, {}, true],
  "AlgoSeek's futures": [
    table("UTCDate,UTCTime,Ticker,Type,Price,Quantity", (s) =>
      [
        ...(s.trade ? [[`TRADE AGRESSOR ON ${s.trade.isBuy ? "BUY" : "SELL"}`, s.trade.price, s.trade.size]] : []),
        ...newBest(s).map(({ isBid, level }) => [isBid ? "QUOTE BID" : "QUOTE SELL", level]),
      ].map((cells) => [20250318, s.iso.slice(11).replace(/\D/g, ""), "ESH5", cells].join()),
    ),
    {},
    true,
  ],
  "Bloomberg's sides in a column of any name, with the venue that is at the best": [
    table("time,volume,typ,exch,value", (s) =>
      newBest(s).map(({ isBid, level: [price, size] }) =>
        [s.iso, size, isBid ? "BID" : "ASK", "NPQ"[s.k % 3], price].join(),
      ),
    ),
  ],
  "Kaiko's books, with initials for the sides": [
    table("date,type,price,amount", (s) =>
      ["bids", "asks"].flatMap((side) => s[side].slice(0, 4).map((level) => [s.ms, side[0], level].join())),
    ),
  ],
  "CoinAPI's sizes": [table("time_exchange,ask_px,ask_sx,bid_px,bid_sx", (s) => [s.iso, s.asks[0], s.bids[0]].join())],
  "ccxt's books from a venue that tells no time": [
    capture((s) => ({ bids: s.bids.slice(0, 2), asks: s.asks.slice(0, 2), timestamp: null, received: s.ms })),
  ],
  "cryptofeed's books and their changes": [
    capture((s) => ({
      symbol: "Z",
      receipt_timestamp: s.ms / 1000,
      ...(s.k % 100
        ? { delta: { bid: changed(s, true), ask: changed(s, false) } }
        : { book: { bid: Object.fromEntries(s.bids), ask: Object.fromEntries(s.asks) } }),
    })),
  ],
  "sizes keyed by price": [
    capture((s) => ({
      time: s.ms,
      bid: Object.fromEntries(s.bids.slice(0, 3)),
      ask: Object.fromEntries(s.asks.slice(0, 3)),
    })),
  ],
  "Zerodha's depth, after the time of the last trade": [
    capture((s) => {
      const [buy, sell] = [s.bids, s.asks].map((side) =>
        side.slice(0, 2).map(([price, quantity]) => ({ quantity, price })),
      );
      return { last_trade_time: lastTrade(s).iso, exchange_timestamp: s.iso, depth: { buy, sell } };
    }),
  ],
  "books that are listed order by order": [
    capture((s) => ({ time: s.ms, bids: inHalves(s.bids), asks: inHalves(s.asks) })),
  ],
  "books with a row for each order": [
    table("time,side,price,size", (s) =>
      ["bid", "ask"].flatMap((side) => inHalves(s[`${side}s`]).map((order) => [s.ms, side, order].join())),
    ),
  ],
  "levels that are deleted with the size that they had": [
    capture((s) => {
      const of = (side) =>
        s.changes
          .filter(({ isBid }) => isBid === side)
          .map(({ price, size, before }) => ({ action: size ? "set" : "delete", price, size: size || before }));
      return { time: s.ms, bids: of(true), asks: of(false) };
    }),
  ],
  "trades with zeros for the quote": [
    table("time,type,bid,bid_size,ask,ask_size,price,size", (s) => [
      [s.iso, "quote", s.bids[0], s.asks[0], 0, 0].join(),
      ...(s.k % 9 ? [] : [[s.iso, "trade", 0, 0, 0, 0, s.bid, 5].join()]),
    ]),
  ],
  "a column of types with whole books": [
    table("time,type,level,price,size", (s) =>
      ["bid", "ask"].flatMap((side) => s[`${side}s`].slice(0, 3).map((level, j) => [s.ms, side, j + 1, level].join())),
    ),
  ],
  "a column of types with updates": [
    table("time,type,price,size", (s) => s.changes.map((c) => [s.ms, c.isBid ? "bid" : "ask", c.price, c.size].join())),
  ],
  "initials for bids, asks and trades": [
    table("time,type,price,size", (s) => [
      ...(s.trade ? [[s.ms, "T", s.trade.price, s.trade.size].join()] : []),
      ...newBest(s).map(({ isBid, level }) => [s.ms, isBid ? "B" : "A", level].join()),
    ]),
    {},
    true,
  ],
  "flags for the side and for trades": [
    table("timestamp,is_trade,is_bid,price,size", ({ ms, changes, trade }) => [
      ...changes.map(({ isBid, price, size }) => [ms, "f", isBid ? "t" : "f", price, size].join()),
      ...(trade ? [[ms, "t", trade.isBuy ? "f" : "t", trade.price, trade.size].join()] : []),
    ]),
  ],
  "CoinAPI's levels, with no ids": [
    table("time_exchange,update_type,is_buy,entry_px,entry_sx,order_id", ({ k, iso, changes }) =>
      changes.map(({ isBid, price, size }) => [iso, k ? "SET" : "SNAPSHOT", Number(isBid), price, size, ""].join()),
    ),
  ],
  "Kaiko's lists, where a snapshot stands for an update": [
    capture((s) =>
      s.k === 0 || s.trade
        ? { timestamp: s.ms, type: "s", bids: s.bids, asks: s.asks }
        : { timestamp: s.ms, type: "u", bids: changed(s, true), asks: changed(s, false) },
    ),
  ],
  "FIX's whole books among heartbeats and statistics": [
    table("", (s) => [
      fixLine(s, "0", []) + fixLine(s, "W", fixBook(s, 3)),
      fixLine(s, "W", ["55=Z", "268=1", "269=7", "270=51"]),
    ]),
  ],
  "FIX's changes, after a logger's remarks": [
    table(
      "",
      (s) => `${s.iso} INFO [in] ${s.k ? fixLine(s, "X", fixChanges(s), "|") : fixLine(s, "W", fixBook(s, 25), "|")}`,
    ),
    {},
    true,
  ],
  Polymarket: [
    capture(({ k, ms, bids, asks, changes }) => {
      const own = { market: "0x1", timestamp: String(ms) };
      const of = (side) => side.toReversed().map(([price, size]) => ({ price, size }));
      if (k === 0) return { event_type: "book", asset_id: "7", ...own, bids: of(bids), asks: of(asks) };
      const told = changes.map(({ isBid, price, size }) => ({
        asset_id: "7",
        price,
        size,
        side: isBid ? "BUY" : "SELL",
      }));
      return { event_type: "price_change", ...own, price_changes: told };
    }),
  ],
  ...Object.fromEntries(
    [
      "EVT_QUOTE_BID_PRICE,EVT_QUOTE_BID_SIZE,EVT_QUOTE_ASK_PRICE,EVT_QUOTE_ASK_SIZE",
      "申买价一,申买量一,申卖价一,申卖量一",
      "b1,b1_v,a1,a1_v",
      "depth.buy.0.price,depth.buy.0.quantity,depth.sell.0.price,depth.sell.0.quantity",
    ].map((names) => [names, [table(`time,${names}`, (s) => [s.iso, s.bids[0], s.asks[0]].join())]]),
  ),
  "the sizes of whole sides beside the best": [
    table("time,buy_qty,sell_qty,buy_price,best_buy_qty,sell_price,best_sell_qty", (s) =>
      [s.iso, 9000, 8000, s.bids[0], s.asks[0]].join(),
    ),
  ],
  "a time that counts the rows": [
    table("t,when,bid,bid_size,ask,ask_size", (s) => [s.k, s.iso, s.bids[0], s.asks[0]].join()),
  ],
  ".NET's ticks": [
    table("timestamp,bid,bid_size,ask,ask_size", (s) =>
      [621_355_968_000_000_000n + 10_000n * BigInt(s.ms), s.bids[0], s.asks[0]].join(),
    ),
  ],
};
