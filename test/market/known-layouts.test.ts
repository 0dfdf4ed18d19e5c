/** One book as vendors and exchanges lay it out. Each layout stands for a way of misreading a file. */
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../shared/errors.ts";
import { localService } from "../datasets/local.ts";
import { droughts, states } from "./known-book.ts";
import { lines, refusal, tapeFrom, ted } from "./support.ts";

const table = (header, rowsOf) => lines(...(header ? [header] : []), ...states.flatMap(rowsOf));
const capture = (messagesOf) =>
  lines(
    ...states
      .flatMap(messagesOf)
      .filter(Boolean)
      .map((message) => JSON.stringify(message)),
  );

const changed = ({ changes }, isBid) =>
  changes.filter((change) => change.isBid === isBid).map(({ price, size }) => [price, size]);
const lastTrade = ({ k }) => states.findLast((state) => state.k <= k && (state.trade || state.k === 0));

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

function bybitLevels(state, depth) {
  const { k, ms, bids, asks } = state;
  const [b, a] = depth === 1 ? [[bids[0]], [asks[0]]] : [changed(state, true), changed(state, false)];
  const type = k === 0 || depth === 1 ? "snapshot" : "delta";
  return { topic: `orderbook.${depth}.Z`, type, ts: ms, data: { s: "Z", b, a, u: 1000 * depth + k } };
}

/** The file, the options that it needs, and whether it has trades. */
const layouts = {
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

const { ebb } = localService();

test.for(Object.entries(layouts))("%s, in one call and in parts", async ([_, [text, options, hasTrades]]) => {
  const expected = droughts.map(({ mobuy, ...drought }) => ({ ...drought, ...(hasTrades && { mobuy }) }));
  const sent = { quotes: new Blob([text]), ...options };
  const { id } = await ebb.uploadDataset(sent, { partBytes: Math.ceil(text.length / 6) });
  for (const day of [sent, { dataset: id }])
    expect((await ebb.ted({ ...day, threshold: 1, levels: 1 })).episodes).toMatchObject(expected);
});

test.each([
  ["QU_COND", "R", "N"],
  ["MODE", "12.0", "7.0"],
  ["QU_CANCEL", "", "B"],
])("TAQ's %s marks what is no quote", async (name, usual, odd) => {
  const quotes = lines(
    `TIME,BID,OFR,${name}`,
    ...[usual, odd, usual, usual].map((code, k) => `10:00:0${k},10,${code === odd ? 11 : 10.01},${code}`),
  );
  expect((await ted({ quotes }, { threshold: 1 })).summary).toMatchObject({ droughts: 0, observedMs: 2000 });
});

describe("the refusal names the cause", () => {
  const sided = (header, cells) =>
    table(header, (s) =>
      s.changes.map((change) => [s.iso, change.isBid ? "bid" : "ask", change.price, cells(change)].join()),
    );
  test.each([
    [
      "sizes that are signed changes",
      sided("time,side,price,size", ({ size, before }) => size - before),
      "If the sizes are changes",
    ],
    [
      "sizes that are added and subtracted",
      sided("time,side,price,size,type", ({ size, before }) => [
        Math.abs(size - before),
        size > before ? "ADD" : "SUB",
      ]),
      "If the sizes are changes",
    ],
    [
      "a time for each side",
      table("bid_time,ask_time,bid,ask", (s) => [s.ms, lastTrade(s).ms, s.bid, s.ask].join()),
      "later of the two",
    ],
    [
      "kdb+'s nested prices",
      table("time,bids,asks", (s) => `${s.iso},${s.bid} ${s.bids[1][0]},${s.ask} ${s.asks[1][0]}`),
      "a list of numbers",
    ],
    ["messages with no names", capture((s) => [[17, [s.bid, 1, s.bidSize]]]), "have no names"],
    [
      "updates that open with a deletion",
      capture((s) => s.trade && { time: s.ms, bids: changed(s, true), asks: changed(s, false) }),
      "no snapshot gives",
    ],
    [
      "books now and then, and their changes in another form",
      capture(({ k, ms: time, bids, asks, changes }) =>
        k % 50
          ? changes.map(({ isBid, price, size }) => ({ time, side: isBid ? "BUY" : "SELL", price, size }))
          : { time, bids, asks },
      ),
      "rows of their own",
    ],
    [
      "Interactive Brokers' levels, which replace those of their rank",
      table("time,position,side,price,size", (s) => [
        ...[s.asks, s.bids].flatMap((levels, side) =>
          levels
            .slice(0, 5)
            .flatMap((level, rank) =>
              String(level) === String(states[s.k - 1]?.[side ? "bids" : "asks"][rank])
                ? []
                : [s.iso, rank, side, level].join(),
            ),
        ),
        ...(s.k === 9 ? [[s.iso, 4, 1, s.bids[4][0], 0].join()] : []),
      ]),
      "by their rank",
    ],
    [
      "trades that name the resting order's side",
      table("time,bid,ask,price,size,side", ({ iso, bid, ask, trade }) => [
        ...(trade ? [`${iso},,,${trade.price},1,${trade.isBuy ? "sell" : "buy"}`] : []),
        `${iso},${bid},${ask},,,`,
      ]),
      "the resting order's",
    ],
    [
      "two instruments' books under any name",
      capture(({ ms: time, bids, asks }) => [
        { time, market: "near", bids, asks },
        { time, market: "far", bids: [[60, 1]], asks: [[61, 1]] },
      ]),
      "several symbols (far, near)",
    ],
    [
      "two instruments' updates under any name",
      table("time,market,side,price,size", ({ iso, changes }) =>
        [0, 10].flatMap((more) =>
          changes.map(({ isBid, price, size }) =>
            [iso, more, isBid ? "bid" : "ask", Number(price) + more, size].join(),
          ),
        ),
      ),
      "not one book",
    ],
    [
      "a subscription that gives way to another",
      lines(
        ...[bybitLevels(states[0], 50), bybitLevels(states[1], 50)].map((message) =>
          JSON.stringify({ ...message, pad: " ".repeat(2 ** 17) }),
        ),
      ) + `${JSON.stringify(bybitLevels(states[2], 1))}\n`.repeat(10_000),
      "have stopped",
    ],
  ])("%s", async (_, quotes, cause) => {
    expect((await refusal({ quotes })).detail).toContain(cause);
  });
});

test("a message with any value in any place is read or refused as input", async () => {
  const captures = Object.values(layouts).flatMap(([text]) =>
    /^[[{]/.test(text) ? [text.split("\n", 8).map((line) => JSON.parse(line))] : [],
  );
  const placesIn = (value) =>
    Object.keys(typeof value === "object" && value ? value : {}).flatMap((key) => [
      [value, key],
      ...placesIn(value[key]),
    ]);
  const edits = fc.array(
    fc.tuple(
      fc.noBias(fc.nat()),
      fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom([], {}, [[]], null, undefined, -1)),
    ),
    { minLength: 1, maxLength: 6 },
  );
  const survives = async (capture, edits) => {
    const messages = structuredClone(capture);
    const places = placesIn(messages);
    for (const [at, value] of edits) Reflect.set(...places[at % places.length], structuredClone(value));
    await tapeFrom({ quotes: lines(...messages.map((message) => JSON.stringify(message))) }).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
  };
  const numRuns = Number(process.env.EBB_FUZZ_RUNS ?? 80);
  await fc.assert(fc.asyncProperty(fc.noBias(fc.constantFrom(...captures)), edits, survives), { seed: 1, numRuns });
}, 300_000);
